// The objects of an FBX file and their connections, binary or text. Assimp keeps to itself much that they say, such as
// which nodes are hidden. Arrays are passed over: meshes and keys are Assimp's job.
#pragma once

#include <cstdint>
#include <optional>
#include <raydial/scene.hpp>
#include <string_view>
#include <unordered_map>
#include <variant>
#include <vector>

namespace raydial::io::assimp {

/// Its text points into the file's bytes.
struct FbxRecord {
  std::string_view name;
  std::vector<std::variant<std::int64_t, double, std::string_view>> values;
  std::vector<FbxRecord> children;

  /// These give something empty if there is no such thing.
  [[nodiscard]] const FbxRecord& child(std::string_view wanted) const;
  [[nodiscard]] std::string_view text(std::size_t index = 0) const;
  [[nodiscard]] std::optional<double> number(std::size_t index = 0) const;
};

struct FbxObject {
  struct Input {
    const FbxObject* object;
    std::string_view slot;  ///< The property that it is plugged into, if any.
  };

  const FbxRecord* record = nullptr;
  std::vector<Input> inputs;  ///< In the file's order.

  [[nodiscard]] std::string_view name() const;
  [[nodiscard]] std::string_view subtype() const { return record->text(2); }
  [[nodiscard]] bool is(std::string_view type) const { return record->name == type; }

  /// The inputs of a type, such as "Model", that are plugged into no property.
  [[nodiscard]] std::vector<const FbxObject*> parts(std::string_view type) const;

  /// The values of its properties.
  [[nodiscard]] std::optional<double> number(std::string_view property, std::size_t component = 0) const;
  [[nodiscard]] std::string_view text(std::string_view property) const;
};

class FbxDocument {
 public:
  /// The bytes must outlive it. It keeps what comes before any damage, which is Assimp's to report.
  explicit FbxDocument(std::string_view bytes);
  FbxDocument(const FbxDocument&) = delete;
  FbxDocument& operator=(const FbxDocument&) = delete;

  bool is_binary;
  double version = 0;  ///< 7400 for 7.4, and 0 if it names none.

  [[nodiscard]] const FbxObject& root() const { return objects_.at(0); }

 private:
  FbxRecord top_;
  std::unordered_map<std::int64_t, FbxObject> objects_;
};

}  // namespace raydial::io::assimp
