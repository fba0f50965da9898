// Decides which file a name in a model means, and whether the model may read it. Models come from strangers, and one
// that could name any path could put a private picture into a render.
#pragma once

#include <memory>
#include <raydial/error.hpp>
#include <set>
#include <span>

#include "io/references/file_finder.hpp"

namespace raydial::io {

class LooseSearch;

/// What a name is wanted for. Only pictures may come from the texture folders beside the model's own.
enum class Referent { picture, data };

struct Lookup {
  std::optional<std::filesystem::path> file;  ///< Absolute. It is there, and may be read.
  /// The name leads where the model may not read. This is so whether or not a file is there, so it is safe to print.
  bool is_refused = false;
  std::string refused_folder;  ///< The folder to allow, if a file is there. For the user's eyes only.
};

/// A name that a model was looked up for.
struct Reference {
  std::string name;
  std::string from;  ///< The folder of the file that holds it, or empty for the model's.
  std::string file;  ///< Empty if it led to none that may be read.
  Referent referent = Referent::picture;
};

/// A model cannot do without a file that it may not read.
class RefusedFile : public Error {
 public:
  RefusedFile(Diagnostic why, std::string place) : Error(std::vector{std::move(why)}), folder(std::move(place)) {}

  std::string folder;  ///< As `Lookup::refused_folder`.
};

/// A model may read its own folder and below, pictures in the texture folders beside it, and the folders that the user
/// allows. One that came in an archive may read all of that. Links are resolved first.
class References {
 public:
  using Path = std::filesystem::path;

  /// `model` is absolute.
  References(const Path& model, const std::set<std::string>& allow);

  /// `from` is the folder of the file that holds the name, or empty for the model's.
  Lookup find(const std::string& name, Referent referent, const Path& from = {});

  /// The name of the one file with this extension beside the model, unless it may be another model's.
  std::optional<std::string> only_file_of_type(std::string_view extension);

 private:
  [[nodiscard]] bool permits(const Path& file, Referent referent) const;
  std::optional<Path> by_tail(const Path& name, std::size_t fewest_parts, std::span<const Path> places,
                              const FileFinder::Test& takes);
  std::optional<Path> elsewhere(const Path& name, const Path& from, const FileFinder::Test& takes);
  const std::set<std::string>& model_stems(const Path& folder);
  bool holds_model(const Path& folder, int depth);
  bool holds_other_model(const Path& folder);
  [[nodiscard]] bool is_named_for_model(const Path& folder) const;

  Path named_folder_;  ///< Where the model was opened.
  Path home_;          ///< The same, unless the model is a link: then where that leads.
  Path real_home_;
  Path model_;
  Path archive_root_;  ///< Empty unless the model came in an archive.
  std::shared_ptr<LooseSearch> loose_search_;
  std::string stem_;  ///< The model's, in lower case.
  std::vector<Path> allowed_;
  FileFinder finder_;
  std::map<Path, std::set<std::string>> model_stems_;  ///< By folder.
};

}  // namespace raydial::io
