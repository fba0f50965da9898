// What the window has to tell or ask the user.
#pragma once

#include <deque>
#include <filesystem>
#include <functional>
#include <optional>
#include <raydial/error.hpp>

#include <span>

#include "facade/basics.hpp"

namespace raydial::ui {

/// With the file's name alone, since the window has no room for its folder.
inline std::string short_text(Diagnostic diagnostic) {
  diagnostic.file = std::filesystem::path(diagnostic.file).filename().string();
  return to_string(diagnostic);
}

struct Question {
  struct Answer {
    std::string label;
    std::function<void()> action;
  };

  std::string title;
  std::string text;
  std::vector<Answer> answers;  ///< Enter picks the first, and Esc the last.
};

using FileChosen = std::function<void(const std::filesystem::path&)>;

/// Asks for a file to open, or for a name to save under.
struct FileRequest {
  std::string title;
  std::filesystem::path start;          ///< A file, or a folder with a slash at its end.
  std::vector<std::string> extensions;  ///< To list. When saving, the first is added to a name that has none of them.
  bool saving = false;
  FileChosen chosen;
  bool takes_folder = false;  ///< With no name typed, the choice is the folder on show.
};

struct Messages {
  /// Shown over the picture for a while.
  void notify(std::string text, double seconds = 4) {
    notice = std::move(text);
    notice_seconds = seconds;
    notice_age = {};
  }

  /// Shows the first, if there are any.
  void warn(std::span<const Diagnostic> warnings) {
    const std::string more = warnings.size() > 1 ? "\nThe status line lists all the warnings." : "";
    notify(warnings.empty() ? "" : short_text(warnings.front()) + more, 8);
  }

  /// For the error that is on show.
  void offer_to_allow(const std::filesystem::path& folder, std::function<void()> action) {
    remedy = {error, {"Allow " + folder.string(), std::move(action)}};
  }

  void show(const Error& failure) {
    const std::size_t more = failure.diagnostics().size() - 1;
    error = failure.what() + (more > 0 ? "\n(and " + std::to_string(more) + " more)" : "");
  }

  /// Runs an action of the user's, and shows its error instead of letting it end the program.
  void guard(const std::function<void()>& action) {
    try {
      action();
    } catch (const Error& failure) {
      show(failure);
    } catch (const std::bad_alloc&) {
      error = "There is not enough memory.";
    } catch (const std::exception& failure) {
      error = failure.what();
    }
  }

  std::string notice;
  double notice_seconds = 0;
  Stopwatch notice_age;
  std::string error;  ///< Stays until it is dismissed or mended.

  std::pair<std::string, Question::Answer> remedy;  ///< An error, and a button to show with it.
  std::deque<Question> questions;
  std::optional<FileRequest> file_request;
};

}  // namespace raydial::ui
