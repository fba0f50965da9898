#include "io/threemf/xml.hpp"

#include <fmt/format.h>

#include <charconv>
#include <raydial/error.hpp>

#include "base/text.hpp"
#include "base/words.hpp"
#include "image/srgb.hpp"

namespace raydial::io::threemf {

std::string_view local_name(std::string_view name) { return name.substr(name.find(':') + 1); }

std::vector<Node> children(Node parent, std::string_view name) {
  std::vector<Node> found;
  for (const Node child : parent.children()) {
    if (local_name(child.name()) == name) found.push_back(child);
  }
  return found;
}

Node child(Node parent, std::string_view name) {
  return parent.find_child([&](Node node) { return local_name(node.name()) == name; });
}

std::string_view text_of(Node node, std::string_view name) {
  return node.find_attribute([&](pugi::xml_attribute a) { return local_name(a.name()) == name; }).value();
}

void fail(Node node, std::string_view name, std::string_view cause) {
  throw Error(fmt::format("the model is damaged: {} of <{}> is {}, which {}", name, node.name(),
                          in_quotes(text_of(node, name)), cause));
}

double number_of(Node node, std::string_view name) {
  const auto number = parse_number(trim(text_of(node, name)));
  if (!number) fail(node, name, "is not a number");
  return *number;
}

unsigned index_of(Node node, std::string_view name, std::size_t count) {
  const double index = number_of(node, name);
  if (!(index >= 0 && index < static_cast<double>(count))) fail(node, name, "is out of range");
  return static_cast<unsigned>(index);
}

double number_of(Node node, std::string_view name, double otherwise) {
  return text_of(node, name).empty() ? otherwise : number_of(node, name);
}

std::vector<double> numbers_of(Node node, std::string_view name) {
  std::vector<double> numbers;
  std::string_view text = text_of(node, name);
  for (std::string_view word = take_word(text); !word.empty(); word = take_word(text)) {
    const auto number = parse_number(word);
    if (!number) fail(node, name, "is not numbers");
    numbers.push_back(*number);
  }
  return numbers;
}

Node resource(const Resources& resources, Node node, std::string_view name) {
  const auto found = resources.find(text_of(node, name));
  if (found == resources.end()) fail(node, name, "names nothing");
  return found->second;
}

Mat4 transform_of(Node node) {
  const std::vector<double> numbers = numbers_of(node, "transform");
  Mat4 matrix(1);
  if (numbers.empty()) return matrix;
  if (numbers.size() < 12) fail(node, "transform", "is not twelve numbers");
  for (int i = 0; i < 12; ++i) matrix[i / 3][i % 3] = numbers[i];
  return matrix;
}

glm::dvec4 color_of(Node node, std::string_view name) {
  const std::string_view text = trim(text_of(node, name));
  glm::ivec4 levels(255);
  if (text.size() != 7 && text.size() != 9) fail(node, name, "is not a colour");
  for (std::size_t at = 1; at < text.size(); at += 2) {
    if (std::from_chars(&text[at], &text[at] + 2, levels[static_cast<int>(at / 2)], 16).ptr != &text[at] + 2) {
      fail(node, name, "is not a colour");
    }
  }
  return {image::srgb_to_linear(Color(levels) / 255.0), levels.a / 255.0};
}

Color color_of(Node node, std::string_view name, const Color& otherwise) {
  return text_of(node, name).empty() ? otherwise : Color(color_of(node, name));
}

}  // namespace raydial::io::threemf
