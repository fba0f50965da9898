// Blender's files. Assimp reads those up to 3.0. Only Blender itself can read later ones, and hands them on as glTF.
#include <fmt/format.h>

#include <cstdlib>
#include <fstream>

#include "base/text.hpp"
#include "io/blend/export_script.hpp"
#include "io/formats.hpp"
#include "io/model/model_builder.hpp"
#include "platform/disk.hpp"
#include "platform/process.hpp"
#include "platform/scratch_folder.hpp"

namespace raydial::io::blend {
namespace {

constexpr int conversation_descriptor = 3;

bool needs_blender(const fs::path& file) {
  constexpr std::string_view newest_for_assimp = "300";  // Later ones store no normals, which it demands.
  std::string start(12, '\0');
  std::ifstream(file, std::ios::binary).read(start.data(), std::ssize(start));
  const bool is_packed_by_zstd = start.starts_with("\x28\xB5\x2F\xFD");
  const bool has_long_header = start[7] != '_' && start[7] != '-';
  return is_packed_by_zstd ||
         (start.starts_with("BLENDER") && (has_long_header || start.substr(9) > newest_for_assimp));
}

std::string find_blender() {
  if (const char* chosen = std::getenv("RAYDIAL_BLENDER"); chosen != nullptr && *chosen != '\0') return chosen;
  if (platform::is_on_path("blender")) return "blender";
  throw Error("the file is from a Blender newer than 3.0, which only Blender can read, and none is installed", {}, 0,
              "install Blender, or set RAYDIAL_BLENDER to its program, or ask for the model as glTF");
}

std::string linked_file(ModelBuilder& builder, const std::string& name, const fs::path& from) {
  const Lookup found = builder.look_up(name, Referent::data, from);
  if (found.is_refused) {
    builder.report.add(refusal_of("file", name, "what it holds is left out"));
  } else if (!found.file) {
    builder.drop(fmt::format("what {} holds, which cannot be found", in_quotes(fs::path(name).filename().string())));
  }
  return found.file.value_or("").string();
}

/// Returns once the script has written its file.
void answer_script(const platform::Channel& channel, ModelBuilder& builder) {
  const auto next_word = [&] {
    auto word = channel.receive_until('\0', [&] { builder.report.keep_going(); });
    if (!word) {
      throw Error("Blender fails on the file: it is damaged, or from a later Blender than the one that is installed");
    }
    return *word;
  };
  for (;;) {
    const std::string kind = next_word();
    const std::string text = next_word();
    const std::string folder = next_word();
    if (kind == "done") return;
    if (kind == "error") throw Error(text);
    if (kind == "drop") {
      builder.drop(text);
    } else {
      const std::string path = kind == "picture" ? builder.find_map(text, folder) : linked_file(builder, text, folder);
      std::ignore = channel.send(std::as_bytes(std::span(path.c_str(), path.size() + 1)));  // The next word tells.
    }
  }
}

void export_as_gltf(ModelBuilder& builder, const fs::path& output) {
  const std::string blender = find_blender();
  try {
    platform::Channel channel;
    // Neither the file's scripts and drivers nor the user's add-ons run.
    platform::ChildProcess child({blender, "--background", "--factory-startup", "--disable-autoexec", "-noaudio",
                                  "--python-expr", std::string(export_script), "--", builder.file(), output},
                                 {{conversation_descriptor, channel.theirs}});
    channel.theirs.close();
    answer_script(channel, builder);
    child.wait([&] { builder.report.keep_going(); });
  } catch (const std::system_error& error) {
    throw Error(fmt::format("cannot start Blender as {}: {}", blender, lower_case(error.code().message())));
  }
}

}  // namespace

void read_file(ModelBuilder& builder) {
  if (!needs_blender(builder.file())) return format_to_read({}).read_model(builder);
  const platform::ScratchFolder scratch;
  const fs::path exported = scratch.path() / "model.glb";
  export_as_gltf(builder, exported);
  std::set<std::string> refused_folders = std::move(builder.model.refused_folders);
  builder.read_through(exported, builder.report, format_to_read(exported).read_model);
  // The pictures are inside the glTF file by now, so only this list says that a change of one matters.
  for (const Reference& reference : builder.references) {
    if (!reference.file.empty()) builder.model.files.push_back(reference.file);
  }
  builder.model.refused_folders = std::move(refused_folders);
}

}  // namespace raydial::io::blend
