#include "io/helper/helpers.hpp"

#include <fmt/format.h>

#include "animation/rig.hpp"
#include "io/helper/model_message.hpp"
#include "platform/disk.hpp"
#include "platform/helper_process.hpp"
#include "platform/process.hpp"

namespace raydial::io {
namespace {

constexpr int reply_descriptor = 3;  // Libraries print to the standard ones.
/// A file that a helper lengthens as it gets on. It is done when that has so many bytes.
constexpr int progress_descriptor = 4;
constexpr double progress_steps = 1000;
constexpr int status_of_other_version = 2;
constexpr int status_of_missing_library = 127;  // The dynamic linker's.

/// A helper's command line. The folders that the model may read follow.
enum Argument { program_name, version, model_file, reported_name, rig_switch, first_allowed };

ModelMessage answer(const std::vector<std::string>& arguments, const std::function<void(ModelBuilder&)>& read) {
  Report report(arguments[reported_name]);
  const platform::Descriptor meter(progress_descriptor);
  report.on_progress = [&meter, told = std::size_t{0}](double share) mutable {
    const auto steps = static_cast<std::size_t>(share * progress_steps);
    if (steps > told && meter.write_all(std::string(steps - told, '.'))) told = steps;
  };
  try {
    ModelBuilder builder(arguments[model_file], report, {arguments.begin() + first_allowed, arguments.end()});
    if (arguments[rig_switch] == "rig") builder.rig = std::make_shared<animation::Rig>();
    read(builder);
    return {std::move(builder.model), report.take(), builder.rig, std::nullopt, std::move(builder.references)};
  } catch (const RefusedFile& error) {
    return {.diagnostics = error.diagnostics(), .refused_folder = error.folder};
  } catch (const Error& error) {
    return {std::nullopt, error.diagnostics()};
  } catch (const std::bad_alloc&) {
    return {std::nullopt, platform::out_of_memory(report.file()).diagnostics()};
  }
}

std::pair<std::string, platform::ChildProcess::Ending> ask(const fs::path& helper, const ModelBuilder& builder) {
  std::vector<std::string> arguments{helper, RAYDIAL_VERSION, builder.file(), builder.report.file(),
                                     builder.rig ? "rig" : "no-rig"};
  arguments.insert(arguments.end(), builder.model.allowed.begin(), builder.model.allowed.end());
  try {
    const platform::Descriptor meter = platform::unnamed_file();
    const auto waiting = [&] {
      std::error_code error;
      const auto steps = static_cast<double>(fs::file_size(platform::descriptor_path(meter.get()), error));
      builder.report.progress(error ? 0 : std::min(steps / progress_steps, 1.0));
    };
    platform::Channel channel;
    platform::ChildProcess child(std::move(arguments),
                                 {{reply_descriptor, channel.theirs}, {progress_descriptor, meter}});
    channel.theirs.close();
    std::string reply = channel.receive_all(waiting);
    return {std::move(reply), child.wait(waiting)};
  } catch (const std::system_error& error) {
    throw Error(fmt::format("cannot start {} to read it: {}", helper.string(), error.code().message()));
  }
}

}  // namespace

ModelMessage ask_helper(const std::string& name, const ModelBuilder& builder) {
  const auto helper = platform::find_helper(name);
  if (!helper) {
    throw Error(fmt::format("this type of file is read by the program {}, which is missing", name), {}, 0,
                "install Raydial again, or put that program beside this one");
  }
  auto [reply, ending] = ask(*helper, builder);
  if (ending.status == status_of_other_version) {
    throw Error(fmt::format("{} is not of Raydial {}, as this program is", helper->string(), RAYDIAL_VERSION), {}, 0,
                "build or install the two together");
  }
  if (ending.status == status_of_missing_library) {
    throw Error(fmt::format("{} lacks a library that it needs", helper->string()), {}, 0, "run it to see which");
  }
  if (platform::Allowance::ends_with(ending.signal)) {
    throw Error("the model is damaged or cut short: reading it comes to no end");
  }
  auto message = unpack(std::move(reply));
  if (!message) throw Error("the model is damaged or cut short: the model library fails on it");
  if (message->refused_folder) throw RefusedFile(message->diagnostics.at(0), *message->refused_folder);
  if (!message->model) throw Error(std::move(message->diagnostics));
  return std::move(*message);
}

void take_answer(ModelMessage message, ModelBuilder& builder) {
  for (Diagnostic& warning : message.diagnostics) builder.report.add(std::move(warning));
  builder.model = std::move(*message.model);
  if (message.rig) builder.rig = std::move(message.rig);
  builder.references = std::move(message.references);
}

int serve_as_helper(const std::vector<std::string>& arguments, const std::function<void(ModelBuilder&)>& read) {
  if (arguments.size() < first_allowed || arguments[version] != RAYDIAL_VERSION) {
    fmt::print(stderr, "This is a part of Raydial {}, which starts it when it is needed.\n", RAYDIAL_VERSION);
    return status_of_other_version;
  }
  platform::become_helper();
  return platform::Descriptor(reply_descriptor).write_all(pack(answer(arguments, read))) ? 0 : 1;
}

namespace assimp {
void read_file(ModelBuilder& builder) { take_answer(ask_helper("raydial-assimp", builder), builder); }
}  // namespace assimp

}  // namespace raydial::io
