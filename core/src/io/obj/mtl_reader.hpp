// MTL, the materials of an OBJ file.
#pragma once

#include "io/model/model_builder.hpp"

namespace raydial::io::obj {

/// A material's statements are only read once a face uses it.
class MtlLibrary {
 public:
  struct Statement {
    std::string value;
    int line = 0;
  };

  struct Entry {
    std::string name;
    std::filesystem::path file;
    std::map<std::string, Statement, std::less<>> statements;  ///< By their keyword in lower case.
  };

  /// Throws `Error` if the file cannot be read.
  void add(const std::filesystem::path& file);

  /// By the name as it stands or, failing that, without its comment or in another letter case. Null if there is none.
  [[nodiscard]] const Entry* find(std::string_view name) const;

  [[nodiscard]] bool empty() const { return entries_.empty(); }

 private:
  std::map<std::string, Entry, std::less<>> entries_;
  std::map<std::string, const Entry*> by_loose_name_;
};

/// `bump_height` is left as the file's multiplier, since MTL gives bumps no unit.
Material convert_material(const MtlLibrary::Entry& entry, ModelBuilder& builder);

}  // namespace raydial::io::obj
