#include "files/packer.hpp"

#include <fmt/format.h>

#include "facade/files.hpp"

namespace raydial::ui {

void Packer::ask_for_name() {
  const fs::path folder = source_.is_example() ? fs::current_path() : io::outer_file(source_.path).parent_path();
  session_.messages.file_request = {"Pack the scene with all its files",
                                    free_name(folder / (source_.path.stem().string() + ".zip")),
                                    {".zip"},
                                    true,
                                    [this](const fs::path& file) { take_name(whole_name(file)); }};
}

void Packer::take_name(const fs::path& file) {
  if (!platform::file_stamp(file)) return start(file);
  const fs::path beside = free_name(file);
  session_.messages.questions.push_back({"That name is taken",
                                         fmt::format("{} is there already. To keep both, the new one is called {}.",
                                                     file.filename().string(), beside.filename().string()),
                                         {{"Keep both", [this, beside] { start(beside); }},
                                          {"Replace it", [this, file] { start(file); }},
                                          {"Cancel", {}}}});
}

void Packer::start(const fs::path& file) {
  packing_.start([scene = session_.document.snapshot(), source = source_.path, file,
                  is_home = session_.view.is_home()](const Progress& progress) {
    std::string text = "Packed " + file.string();
    for (const Diagnostic& note : io::convert_scene(*scene, source, file, progress)) text += "\n" + short_text(note);
    return is_home ? text : text + "\nThe scene has its own camera still. Keep this view changes that.";
  });
}

void Packer::tick() {
  if (const auto text = packing_.take()) session_.messages.notify(*text, 8);
}

}  // namespace raydial::ui
