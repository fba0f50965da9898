#include "dialogs/dialogs.hpp"

namespace raydial::ui {

bool Dialogs::draw(const Input& input) {
  const auto wanted = std::exchange(session_.modes.wanted_dialog, {});
  if (wanted == Dialog::help) help_.open();
  if (wanted == Dialog::export_) {
    export_.open(source_.path.stem().string(), session_.view.turntable_pivot(), session_.playback);
  }
  const bool other_open = browser_.is_open() || help_.is_open() || export_.is_open();
  const bool any_open = other_open || !session_.messages.questions.empty();
  if (input.was_pressed(Key::escape)) browser_.close();
  help_.draw(input);
  export_.draw(input);
  session_.modes.export_size = export_.is_open() ? std::optional(export_.picture_size()) : std::nullopt;
  if (auto request = std::exchange(session_.messages.file_request, {})) browser_.open(std::move(*request));
  if (auto chosen = browser_.draw()) session_.editor.later(std::move(chosen));
  question_.draw(input, !other_open && !browser_.is_open());
  return any_open;
}

}  // namespace raydial::ui
