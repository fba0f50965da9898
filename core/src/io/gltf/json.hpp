// A place in a JSON document. It knows its path, so whatever is wrong with a value is said with where it is.
#pragma once

#include <glm/glm.hpp>
#include <memory>
#include <nlohmann/json_fwd.hpp>
#include <string>
#include <vector>

namespace raydial::io::gltf {

/// A place may hold nothing. Asking a value for a type that it lacks throws `Error`, with no file name.
class Json {
 public:
  /// Places in the document are good for as long as the root that this returns.
  static Json parse(std::string_view text);

  explicit operator bool() const { return value_ != nullptr; }

  [[nodiscard]] bool is_number() const;

  Json operator[](std::string_view key) const;
  [[nodiscard]] Json at(std::size_t index) const;
  [[nodiscard]] Json extension(std::string_view name) const { return (*this)["extensions"][name]; }

  /// Of a list. Nothing counts as an empty one.
  [[nodiscard]] std::size_t size() const;
  [[nodiscard]] std::vector<Json> items() const;

  /// This value as an index into a list, and the item there.
  [[nodiscard]] std::size_t index_in(const Json& list) const;
  [[nodiscard]] Json item_of(const Json& list) const { return list.at(index_in(list)); }

  /// A whole number from 0, and below 2^40: the product of one with a stride cannot overflow.
  [[nodiscard]] std::size_t count() const;
  [[nodiscard]] std::size_t count(std::size_t otherwise) const { return *this ? count() : otherwise; }
  [[nodiscard]] double number() const;
  [[nodiscard]] double number(double otherwise) const { return *this ? number() : otherwise; }
  [[nodiscard]] bool flag(bool otherwise) const;
  [[nodiscard]] std::string_view text(std::string_view otherwise = {}) const;

  template <int length>
  [[nodiscard]] glm::vec<length, double> vector(glm::vec<length, double> otherwise) const {
    for (int i = 0; *this && i < length; ++i) otherwise[i] = at(i).number();
    return otherwise;
  }

  /// Throws, as in "meshes[0].primitives must be a list".
  [[noreturn]] void fail(std::string_view cause) const;

 private:
  std::shared_ptr<const nlohmann::json> document_;
  const nlohmann::json* value_ = nullptr;
  std::string path_;
};

}  // namespace raydial::io::gltf
