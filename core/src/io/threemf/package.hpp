// The zip file that holds the parts of a 3MF model.
#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

struct zip;

namespace raydial::io::threemf {

class Package {
 public:
  /// Throws `Error` unless it is a zip file.
  explicit Package(const std::filesystem::path& file);

  /// By a name like "/3D/3dmodel.model", in any letter case. Nothing if there is no such part.
  std::optional<std::string> read(std::string_view name);

  [[nodiscard]] std::vector<std::string> names() const;

 private:
  std::unique_ptr<zip, void (*)(zip*)> zip_;
  std::size_t unpacked_ = 0;
};

}  // namespace raydial::io::threemf
