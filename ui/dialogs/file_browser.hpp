// A dialog for choosing a file to open, or a name to save under.
#pragma once

#include "session/messages.hpp"

namespace raydial::ui {

class FileBrowser {
 public:
  void open(FileRequest request);
  [[nodiscard]] bool is_open() const { return request_.has_value(); }
  void close() { request_.reset(); }

  /// Returns what to do about the user's choice, once there is one.
  std::function<void()> draw();

 private:
  struct Entry {
    std::string name;
    bool is_folder = false;
  };

  void enter(const std::filesystem::path& folder);
  [[nodiscard]] bool is_listed_type(const std::filesystem::path& file) const;
  bool draw_entries();
  std::function<void()> accept();

  std::optional<FileRequest> request_;
  std::filesystem::path folder_;
  std::filesystem::path next_folder_;  ///< To enter once the list has been drawn.
  std::vector<Entry> entries_;
  std::string name_;
  std::string problem_;
  bool lists_all_ = false;
  bool wants_focus_ = false;
};

}  // namespace raydial::ui
