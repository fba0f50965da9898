// The named values of one thing in another renderer's scene. They remember which of them were asked for, so that the
// rest can be warned of.
#pragma once

#include <span>
#include <string_view>

#include "scene/transform.hpp"

namespace raydial::io::foreign {

struct Place {
  std::string_view file;
  int line = 0;

  [[noreturn]] void fail(const std::string& cause, const std::string& hint = {}) const;
};

struct Parameter {
  std::string name;
  std::string type;  ///< As the file has it.
  std::vector<double> numbers;
  std::vector<std::string> words;
  Place place;
  mutable bool is_used = false;

  /// These throw unless it holds such a value.
  [[nodiscard]] double number() const;
  [[nodiscard]] Vec3 vector() const;  ///< One number stands for all three.
  [[nodiscard]] const std::string& word() const;
};

class Parameters {
 public:
  void add(Parameter parameter);
  [[nodiscard]] std::span<const Parameter> all() const { return all_; }

  /// The last of this name, or null.
  [[nodiscard]] const Parameter* find(std::string_view name) const;

  [[nodiscard]] double number(std::string_view name, double otherwise) const;
  /// Throws unless it lies from `least` to `most`.
  [[nodiscard]] int integer(std::string_view name, int otherwise, int least, int most) const;
  [[nodiscard]] bool flag(std::string_view name, bool otherwise) const;
  [[nodiscard]] std::string text(std::string_view name, std::string_view otherwise = {}) const;
  [[nodiscard]] Vec3 vector(std::string_view name, const Vec3& otherwise) const;
  /// Empty if there is none. Throws unless they come in whole groups of `width`.
  [[nodiscard]] std::span<const double> numbers(std::string_view name, std::size_t width) const;

  /// For those that make no difference to the converged picture. The names are parted by spaces.
  void ignore(std::string_view names) const;

 private:
  std::vector<Parameter> all_;
};

/// While one lives, a texture or a material counts as being worked out. It refuses those that name each other.
class Nesting {
 public:
  Nesting(std::size_t& depth, const Place& place);
  Nesting(const Nesting&) = delete;
  Nesting& operator=(const Nesting&) = delete;
  ~Nesting() { --depth_; }

 private:
  std::size_t& depth_;
};

/// From a camera's or a light's own space, whose z looks at the target and whose x is `up` × z. Throws if there is
/// none.
Mat4 looking_at(const Vec3& origin, const Vec3& target, const Vec3& up, const Place& place);

/// Some direction that does not lie along this one.
Vec3 any_up_for(const Vec3& direction);

Mat4 turning(const Vec3& axis, double degrees, const Place& place);
Mat4 moving(const Vec3& step);
Mat4 scaling(const Vec3& factors);

}  // namespace raydial::io::foreign
