// The names of a batch's files, from a pattern such as "out/{name}-{look}-{view}.png".
#pragma once

#include <array>
#include <filesystem>
#include <set>
#include <span>
#include <string>
#include <vector>

namespace raydial::exporting {

/// What a pattern may hold in braces.
enum class Field { name, look, variant, view };

std::string_view field_text(Field field);
bool has_field(const std::filesystem::path& pattern, Field field);
bool has_fields(const std::filesystem::path& pattern);

/// Each as one part of a path on any system, and no two alike even where case does not count. A name that is safe
/// already stays as it is.
std::vector<std::string> safe_names(std::span<const std::string> names);

/// Fills in patterns, and never gives the same file twice.
class OutputNames {
 public:
  /// `values` are safe names, in the order of the fields.
  std::filesystem::path take(const std::filesystem::path& pattern, const std::array<std::string, 4>& values);

 private:
  std::set<std::string> taken_;
};

}  // namespace raydial::exporting
