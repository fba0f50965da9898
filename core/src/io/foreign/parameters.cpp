#include "io/foreign/parameters.hpp"

#include <fmt/format.h>

#include <raydial/error.hpp>

#include "base/text.hpp"

namespace raydial::io::foreign {

void Place::fail(const std::string& cause, const std::string& hint) const {
  throw Error(cause, std::string(file), line, hint);
}

double Parameter::number() const {
  if (numbers.size() != 1) place.fail(in_quotes(name) + " must be one number");
  return numbers[0];
}

Vec3 Parameter::vector() const {
  if (numbers.size() == 1) return Vec3(numbers[0]);
  if (numbers.size() != 3) place.fail(in_quotes(name) + " must be three numbers");
  return {numbers[0], numbers[1], numbers[2]};
}

const std::string& Parameter::word() const {
  if (words.size() != 1) place.fail(in_quotes(name) + " must be one piece of text");
  return words[0];
}

void Parameters::add(Parameter parameter) {
  constexpr std::size_t most = 256;
  if (all_.size() == most) parameter.place.fail(fmt::format("one thing has more than {} parameters", most));
  all_.push_back(std::move(parameter));
}

const Parameter* Parameters::find(std::string_view name) const {
  const Parameter* found = nullptr;
  for (const Parameter& parameter : all_) {
    if (parameter.name == name) (found = &parameter)->is_used = true;
  }
  return found;
}

double Parameters::number(std::string_view name, double otherwise) const {
  const Parameter* found = find(name);
  return found != nullptr ? found->number() : otherwise;
}

int Parameters::integer(std::string_view name, int otherwise, int least, int most) const {
  const Parameter* found = find(name);
  if (found == nullptr) return otherwise;
  const double value = found->number();
  if (value < least || value > most) {
    found->place.fail(fmt::format("{} must be from {} to {}, not {}", in_quotes(name), least, most, value));
  }
  return static_cast<int>(value);
}

bool Parameters::flag(std::string_view name, bool otherwise) const {
  const Parameter* found = find(name);
  if (found == nullptr) return otherwise;
  const std::string word = found->words.size() == 1 ? lower_case(trim(found->words[0])) : "";
  if (word != "true" && word != "false") found->place.fail(in_quotes(name) + " must be true or false");
  return word == "true";
}

std::string Parameters::text(std::string_view name, std::string_view otherwise) const {
  const Parameter* found = find(name);
  return found != nullptr ? found->word() : std::string(otherwise);
}

Vec3 Parameters::vector(std::string_view name, const Vec3& otherwise) const {
  const Parameter* found = find(name);
  return found != nullptr ? found->vector() : otherwise;
}

std::span<const double> Parameters::numbers(std::string_view name, std::size_t width) const {
  const Parameter* found = find(name);
  if (found == nullptr) return {};
  if (!found->words.empty() || found->numbers.size() % width != 0) {
    found->place.fail(fmt::format("{} must be numbers, in groups of {}", in_quotes(name), width));
  }
  return found->numbers;
}

void Parameters::ignore(std::string_view names) const {
  if (all_.empty()) return;
  for (const std::string_view name : split(names, ' ')) static_cast<void>(find(name));
}

Nesting::Nesting(std::size_t& depth, const Place& place) : depth_(depth) {
  constexpr std::size_t deepest = 32;
  if (depth == deepest) place.fail(fmt::format("it is made of itself, or of others more than {} deep", deepest));
  ++depth;
}

Mat4 looking_at(const Vec3& origin, const Vec3& target, const Vec3& up, const Place& place) {
  const Vec3 across = glm::cross(up, target - origin);
  if (!std::isnormal(glm::length(across))) {
    place.fail(target == origin ? "it looks at its own position" : "it looks along its own up direction");
  }
  const Vec3 forward = unit_vector(target - origin);
  return {{unit_vector(across), 0}, {glm::cross(forward, unit_vector(across)), 0}, {forward, 0}, {origin, 1}};
}

Vec3 any_up_for(const Vec3& direction) {
  return std::abs(direction.y) > std::abs(direction.x) ? Vec3(1, 0, 0) : Vec3(0, 1, 0);
}

Mat4 turning(const Vec3& axis, double degrees, const Place& place) {
  if (degrees == 0) return Mat4(1);
  if (axis == Vec3(0)) place.fail("the axis of a rotation has no length");
  return Mat4(rotation_matrix(AxisAngle{axis, degrees}, Up::y));
}

Mat4 moving(const Vec3& step) {
  Mat4 matrix(1);
  matrix[3] = {step, 1};
  return matrix;
}

Mat4 scaling(const Vec3& factors) {
  Mat4 matrix(1);
  for (int i = 0; i < 3; ++i) matrix[i][i] = factors[i];
  return matrix;
}

}  // namespace raydial::io::foreign
