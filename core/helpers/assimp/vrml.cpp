#include "vrml.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <raydial/error.hpp>

#include "base/limits.hpp"
#include "base/text.hpp"
#include "base/words.hpp"

namespace raydial::io::assimp {
namespace {

class VrmlParser {
 public:
  VrmlParser(std::string_view text, const std::string& file) : text_(text), rest_(text), file_(file) { advance(); }

  void read_scene(pugi::xml_node scene) {
    while (!token_.empty()) read_node(scene, 0);
  }

 private:
  [[noreturn]] void refuse(std::string_view cause) const {
    const auto line = 1 + std::count(text_.data(), token_.data(), '\n');
    throw Error(fmt::format("the model is damaged: {}", cause), file_, static_cast<int>(line));
  }

  /// A token is a bracket, a string with its quotes, or a word. It is empty at the end.
  void advance() {
    while (!rest_.empty() && (is_blank(rest_[0]) || rest_[0] == ',' || rest_[0] == '#')) {
      rest_.remove_prefix(rest_[0] == '#' ? std::min(rest_.find_first_of("\r\n"), rest_.size()) : 1);
    }
    std::size_t size = 1;
    if (rest_.starts_with('"')) {
      while (size < rest_.size() && rest_[size] != '"') size += rest_[size] == '\\' ? 2 : 1;
      ++size;
    } else {
      size = std::max(size, rest_.find_first_of(" \t\r\n,#\"[]{}"));
    }
    token_ = rest_.substr(0, size);
    rest_.remove_prefix(token_.size());
  }

  std::string take() {
    if (token_.empty()) refuse("it ends in the middle of a node");
    std::string taken(token_);
    advance();
    return taken;
  }

  bool take_if(std::string_view wanted) {
    if (token_ != wanted) return false;
    advance();
    return true;
  }

  /// Passes over one token, or all that a bracket holds.
  void skip(int items) {
    for (int depth = 0; items > 0; items -= depth == 0 ? 1 : 0) {
      const char mark = take()[0];
      depth += mark == '[' || mark == '{' ? 1 : mark == ']' || mark == '}' ? -1 : 0;
    }
  }

  /// Routes and prototypes may stand wherever a node or a field may.
  bool skip_statement() {
    if (token_ != "ROUTE" && token_ != "PROTO" && token_ != "EXTERNPROTO") return false;
    skip(4);
    return true;
  }

  [[nodiscard]] bool is_at_value() const {
    return token_ == "TRUE" || token_ == "FALSE" || token_.find_first_of("\"+-.0123456789") == 0;
  }

  void read_node(pugi::xml_node parent, std::size_t depth) {
    if (depth > limits::nesting) refuse(fmt::format("nodes nest more than {} deep", limits::nesting));
    if (skip_statement() || take_if("NULL")) return;
    if (take_if("USE")) {
      parent.append_child("Group").append_attribute("USE") = take().c_str();
      return;
    }
    const std::string name = take_if("DEF") ? take() : "";
    const std::string type = take();
    if (token_ != "{") refuse(fmt::format("expected '{{' after {}", in_quotes(type)));
    pugi::xml_node node = parent.append_child(type.c_str());
    if (!name.empty()) node.append_attribute("DEF") = name.c_str();
    if (type == "Script") return skip(1);  // It declares fields of its own.
    advance();
    while (!take_if("}")) {
      if (!skip_statement()) read_field(node, depth);
    }
  }

  void read_field(pugi::xml_node node, std::size_t depth) {
    const std::string field = take();
    const bool is_list = take_if("[");
    std::string values;
    while (is_at_value()) values.append(token_ == "TRUE" || token_ == "FALSE" ? lower_case(take()) : take()) += ' ';
    if (!values.empty()) node.append_attribute(field.c_str()) = values.substr(0, values.size() - 1).c_str();
    if (!is_list && values.empty()) read_node(node, depth + 1);
    while (is_list && !take_if("]")) read_node(node, depth + 1);
    if (field == "proxy") node.last_child().append_attribute("containerField") = "proxy";
  }

  std::string_view text_;
  std::string_view rest_;
  std::string_view token_;
  const std::string& file_;
};

}  // namespace

void translate_vrml(std::string_view text, const std::string& file, pugi::xml_node scene) {
  if (text.starts_with("#VRML V1")) {
    throw Error("the file is VRML 1, which is too old to be read", file, 1, "export it again as VRML 97, or as glTF");
  }
  VrmlParser(text, file).read_scene(scene);
}

}  // namespace raydial::io::assimp
