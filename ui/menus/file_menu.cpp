#include "menus/menus.hpp"

#include <raydial/files.hpp>

#include "edits/adding.hpp"
#include "session/user_state.hpp"

namespace raydial::ui {
namespace {

/// An example that cannot be read says why when it is opened.
std::string description_of(const fs::path& file) {
  try {
    return load_scene(file).scene.description;
  } catch (const Error&) {
    return {};
  }
}

}  // namespace

std::vector<Action> Menus::file_actions() {
  const auto recent = [this] {
    std::vector<Action> all;
    for (const fs::path& path : recent_files()) {
      all.push_back({.label = path.filename().string(),
                     .run = [this, path] { files_.opener.open(path); },
                     .help = [path] { return path.string(); }});
    }
    return all;
  };
  const auto openers = [this](std::span<const Example> scenes) {
    std::vector<Action> all;
    for (const Example& example : scenes) {
      all.push_back({.label = example.title,
                     .run = [this, &example] { files_.opener.open(example.file); },
                     .help = [&example] { return description_of(example.file); }});
    }
    return all;
  };
  const auto examples = [this, openers] {
    std::vector<Action> all = openers(files_.examples.own());
    for (const Course& book : files_.examples.books()) {
      all.push_back({.label = book.title, .choices = [openers, &book] { return openers(book.scenes); }});
      all.back().starts_group = &book == files_.examples.books().data();
    }
    return all;
  };
  const auto step_to_example = [this](const char* label, char letter, int offset) {
    const auto open = [this, offset] {
      if (const Example* example = files_.examples.at(offset)) files_.opener.open(example->file);
    };
    return Action{label, {{key(letter)}}, open}.only_if(
        [this, offset] { return files_.examples.at(offset) != nullptr; });
  };
  const auto step_in_folder = [this](const char* label, Key stroke, int offset) {
    return Action{label, {{stroke}}, [this, offset] { files_.folder.step(offset); }}.only_if(
        [this] { return !files_.folder.files().empty(); });
  };
  return {
      Action{"New",
             {ctrl('n')},
             [this] { files_.saver.after_saving([this] { files_.loader.open_untitled(new_scene()); }); }},
      Action{"Open…", {ctrl('o')}, [this] { files_.opener.choose_scene(); }},
      Action{"Open a folder…", {}, [this] { files_.opener.choose_folder(); }},
      Action{.label = "Recent", .choices = recent},
      Action{.label = "Examples", .choices = examples},
      step_to_example("Next example", 'n', 1),
      step_to_example("Previous example", 'b', -1),
      step_in_folder("Next file", Key::page_down, 1),
      step_in_folder("Previous file", Key::page_up, -1),
      Action{"Save", {ctrl('s')}, [this] { files_.saver.save(); }}.after_line(),
      Action{"Save as…", {ctrl_shift('s')}, [this] { files_.saver.save_as(); }},
      Action{"Pack for sending…", {}, [this] { files_.packer.ask_for_name(); }}.only_if(
          [this] { return session_.document.has_scene() && !files_.packer.running(); }),
      Action{"Screenshot", {{Key::f12}, {key('p')}}, [this] { files_.take_screenshot(); }}.after_line(),
      Action{"Export a picture or a video…", {ctrl('e')}, [this] { session_.modes.wanted_dialog = Dialog::export_; }},
      Action{"Compare with a picture…", {}, [this] { files_.opener.choose_comparison(); }},
      Action{"Quit", {ctrl('q')}, [this] { files_.ask_to_quit(); }}.after_line(),
  };
}

}  // namespace raydial::ui
