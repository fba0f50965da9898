#include "io/mitsuba/document.hpp"

#include <fmt/format.h>

#include <charconv>
#include <glm/gtc/type_ptr.hpp>
#include <pugixml.hpp>

#include "base/text.hpp"
#include "base/words.hpp"
#include "image/srgb.hpp"
#include "platform/disk.hpp"

namespace raydial::io::mitsuba {
namespace {

/// "intIOR" becomes "int_ior".
std::string snake_case(std::string_view name) {
  std::string words;
  for (std::size_t i = 0; i < name.size(); ++i) {
    if (i > 0 && name[i] >= 'A' && name[i] <= 'Z' && name[i - 1] >= 'a' && name[i - 1] <= 'z') words += '_';
    words += name[i];
  }
  return lower_case(words);
}

bool is_among(std::string_view word, std::initializer_list<std::string_view> words) {
  return std::ranges::count(words, word) > 0;
}

/// One XML file, which knows the lines of its nodes.
class XmlFile {
 public:
  explicit XmlFile(const Assembly::Reading& reading) : file_(reading.file) {
    platform::for_each_line(reading.text, [&](std::string_view line, int /*number*/) {
      line_starts_.push_back(line.data() - reading.text.data());
    });
    const pugi::xml_parse_result result =
        xml.load_buffer(reading.text.data(), reading.text.size(), pugi::parse_default, pugi::encoding_utf8);
    if (!result) place_at(result.offset).fail("the XML is damaged: " + lower_case(result.description()));
  }

  [[nodiscard]] Place place_of(pugi::xml_node node) const { return place_at(node.offset_debug()); }

  pugi::xml_document xml;

 private:
  [[nodiscard]] Place place_at(std::ptrdiff_t offset) const {
    return {file_, static_cast<int>(std::ranges::upper_bound(line_starts_, offset) - line_starts_.begin())};
  }

  std::string_view file_;
  std::vector<std::ptrdiff_t> line_starts_;
};

class DocumentReader {
 public:
  explicit DocumentReader(Assembly& assembly) : assembly_(assembly) {}

  Document read() && {
    include(assembly_.builder.file(), {}, found_.elements.emplace_back(Element{.tag = "scene"}));
    for (const Reference& reference : references_) {
      const auto target = ids_.find(reference.id);
      if (target == ids_.end()) reference.place.fail("nothing has the id " + in_quotes(reference.id));
      reference.owner->children[reference.index].element = target->second;
    }
    return std::move(found_);
  }

 private:
  struct Tag {
    pugi::xml_node node;
    const XmlFile& file;
    Place place = file.place_of(node);
  };

  struct Reference {
    Element* owner;
    std::size_t index;
    std::string id;
    Place place;
  };

  void include(const fs::path& path, const Place& from, Element& owner) {
    const Assembly::Reading reading(assembly_, path, from);
    const XmlFile file(reading);
    const Tag root{file.xml.document_element(), file};
    if (std::string_view(root.node.name()) != "scene") return add(root, owner);
    if (owner.place.line == 0) {
      owner.place = root.place;
      found_.is_version_0 = text(root, "version").starts_with('0');
    }
    add_children(root, owner);
  }

  void add_children(const Tag& parent, Element& owner) {
    for (const pugi::xml_node node : parent.node.children()) {
      if (node.type() == pugi::node_element) add({node, parent.file}, owner);
    }
  }

  /// Of an attribute, with the defaults put in for their names.
  std::string text(const Tag& tag, const char* attribute) {
    constexpr std::size_t longest = 1 << 16;
    std::string_view rest = tag.node.attribute(attribute).value();
    std::string text;
    for (std::size_t mark = rest.find('$'); mark != std::string_view::npos; mark = rest.find('$')) {
      text += rest.substr(0, mark);
      rest.remove_prefix(mark + 1);
      std::size_t length = std::min(rest.size(), longest_default_);
      while (length > 0 && !defaults_.contains(rest.substr(0, length))) --length;
      if (length == 0) {
        tag.place.fail(in_quotes("$" + std::string(rest)) + " has no value",
                       "give it one with <default name=... value=.../>");
      }
      text += defaults_.find(rest.substr(0, length))->second;
      rest.remove_prefix(length);
      if (text.size() > longest) tag.place.fail("a value grows too long as its defaults are put in");
    }
    return text += rest;
  }

  double number(const Tag& tag, const char* attribute, double otherwise) {
    const std::vector<double> numbers = numbers_in(text(tag, attribute), tag.place);
    if (numbers.size() > 1) tag.place.fail(fmt::format("'{}' must be one number", attribute));
    return numbers.empty() ? otherwise : numbers[0];
  }

  Vec3 vector(const Tag& tag, const char* attribute) {
    return Parameter{.name = attribute, .numbers = numbers_in(text(tag, attribute), tag.place), .place = tag.place}
        .vector();
  }

  /// As one value, or as x, y and z.
  Vec3 vector_or_parts(const Tag& tag, double otherwise) {
    if (tag.node.attribute("value")) return vector(tag, "value");
    return {number(tag, "x", otherwise), number(tag, "y", otherwise), number(tag, "z", otherwise)};
  }

  Mat4 step_of(const Tag& tag) {
    const std::string kind = lower_case(tag.node.name());
    if (kind == "translate") return moving(vector_or_parts(tag, 0));
    if (kind == "scale") return scaling(vector_or_parts(tag, 1));
    if (kind == "rotate") return turning(vector_or_parts(tag, 0), number(tag, "angle", 0), tag.place);
    if (kind == "lookat") {
      const Vec3 origin = vector(tag, "origin");
      const Vec3 target = vector(tag, "target");
      return looking_at(origin, target, tag.node.attribute("up") ? vector(tag, "up") : any_up_for(target - origin),
                        tag.place);
    }
    if (kind != "matrix") tag.place.fail(in_quotes(kind) + " is no step of a transform");
    const std::vector<double> numbers = numbers_in(text(tag, "value"), tag.place);
    if (numbers.size() == 9) return Mat4(glm::transpose(glm::make_mat3(numbers.data())));
    if (numbers.size() != 16) tag.place.fail("a matrix must be 9 or 16 numbers");
    return glm::transpose(glm::make_mat4(numbers.data()));
  }

  std::vector<double> transform_numbers(const Tag& tag) {
    Mat4 matrix(1);
    for (const pugi::xml_node node : tag.node.children()) {
      if (node.type() == pugi::node_element) matrix = step_of({node, tag.file}) * matrix;
    }
    return {glm::value_ptr(matrix), glm::value_ptr(matrix) + 16};
  }

  std::vector<double> color_numbers(const Tag& tag, bool is_srgb) {
    const std::string value(trim(text(tag, "value")));
    Color color(0);
    unsigned levels = 0;
    if (value.size() == 7 && value[0] == '#' && std::from_chars(&value[1], &value[7], levels, 16).ptr == &value[7]) {
      color = Color(levels >> 16, levels >> 8 & 255, levels & 255) / 255.0;
    } else {
      color = vector(tag, "value");
    }
    if (is_srgb) color = image::srgb_to_linear(color);
    return {color.r, color.g, color.b};
  }

  /// Nothing if the tag is no plain value.
  std::optional<Parameter> value_of(const Tag& tag, std::string_view kind) {
    Parameter value{.name = snake_case(text(tag, "name")), .type = std::string(kind), .place = tag.place};
    if (kind == "float" || kind == "integer") {
      value.numbers = numbers_in(text(tag, "value"), tag.place);
    } else if (kind == "string" || kind == "boolean") {
      value.words = {text(tag, "value")};
    } else if (kind == "point" || kind == "vector") {
      const Vec3 own = vector_or_parts(tag, 0);
      value.numbers = {own.x, own.y, own.z};
    } else if (kind == "rgb" || kind == "srgb") {
      value.numbers = color_numbers(tag, kind == "srgb");
    } else if (kind == "spectrum" && !tag.node.attribute("type")) {
      if (tag.node.attribute("filename")) value.words = {text(tag, "filename")};
      value.numbers = numbers_in(text(tag, "value"), tag.place);
      // Version 0.6 also takes one number for each of its channels.
      if (value.numbers.size() == 3) value.type = "rgb";
    } else if (kind == "blackbody") {
      std::string kelvin = text(tag, "temperature");
      std::erase_if(kelvin, [](char c) { return c == 'K' || c == 'k'; });
      value.numbers = numbers_in(kelvin, tag.place);
      value.numbers = {value.number(), number(tag, "scale", 1)};
    } else if (kind == "transform") {
      value.numbers = transform_numbers(tag);
    } else if (kind == "animation") {
      assembly_.drop(tag.place, "motion blur");
      value.numbers = transform_numbers({tag.node.child("transform"), tag.file});
    } else {
      return std::nullopt;
    }
    return value;
  }

  void add(const Tag& tag, Element& owner) {
    const Nesting nesting(depth_, tag.place);
    assembly_.builder.report.keep_going(++tags_);
    const std::string_view kind = tag.node.name();
    if (auto value = value_of(tag, kind)) {
      owner.parameters.add(std::move(*value));
    } else if (kind == "default") {
      constexpr std::size_t longest_name = 256;
      const std::string name = text(tag, "name").substr(0, longest_name);
      longest_default_ = std::max(longest_default_, name.size());
      if (!defaults_.contains(name)) defaults_.emplace(name, text(tag, "value"));
    } else if (kind == "include") {
      include(assembly_.need_file(text(tag, "filename"), "is a part of the scene", tag.place), tag.place, owner);
    } else if (kind == "path") {
      constexpr std::size_t most_folders = 16;
      if (assembly_.search_folders.size() < most_folders) assembly_.search_folders.push_back(text(tag, "value"));
    } else if (kind == "alias") {
      if (const auto known = ids_.find(text(tag, "id")); known != ids_.end()) ids_[text(tag, "as")] = known->second;
    } else if (kind == "ref") {
      references_.push_back({&owner, owner.children.size(), text(tag, "id"), tag.place});
      owner.children.push_back({snake_case(text(tag, "name"))});
    } else if (is_among(kind, {"shape", "bsdf", "emitter", "sensor", "film", "sampler", "rfilter", "integrator",
                               "texture", "spectrum", "medium", "phase", "volume", "subsurface"})) {
      check_part_count(found_.elements.size() / 4);
      Element& own = found_.elements.emplace_back(
          Element{.tag = std::string(kind), .type = text(tag, "type"), .id = text(tag, "id"), .place = tag.place});
      if (!own.id.empty()) ids_[own.id] = &own;
      owner.children.push_back({snake_case(text(tag, "name")), &own});
      add_children(tag, own);
    } else if (kind != "null") {
      assembly_.drop(tag.place, "the tag " + in_quotes(kind));
    }
  }

  Assembly& assembly_;
  Document found_;
  std::map<std::string, std::string, std::less<>> defaults_;
  std::size_t longest_default_ = 0;
  std::map<std::string, const Element*> ids_;
  std::vector<Reference> references_;
  std::size_t depth_ = 0;
  std::size_t tags_ = 0;
};

}  // namespace

std::vector<double> numbers_in(std::string text, const Place& place) {
  std::ranges::replace_if(
      text, [](char c) { return c == ',' || c == ':'; }, ' ');
  std::vector<double> numbers;
  std::string_view rest = text;
  for (std::string_view word = take_word(rest); !word.empty(); word = take_word(rest)) {
    const auto number = parse_number(word);
    if (!number) place.fail(in_quotes(word) + " is not a number");
    numbers.push_back(*number);
  }
  return numbers;
}

const Element* Element::child(std::string_view wanted_tag) const {
  const auto found = std::ranges::find_if(children, [&](const Child& own) { return own.element->tag == wanted_tag; });
  return found != children.end() ? found->element : nullptr;
}

const Element* Element::child_named(std::string_view name) const {
  const auto found = std::ranges::find(children, name, &Child::name);
  return found != children.end() ? found->element : nullptr;
}

std::vector<const Element*> Element::all(std::string_view wanted_tag) const {
  std::vector<const Element*> found;
  for (const Child& own : children) {
    if (own.element->tag == wanted_tag) found.push_back(own.element);
  }
  return found;
}

Mat4 Element::transform(std::string_view name) const {
  const std::span<const double> numbers = parameters.numbers(name, 16);
  return numbers.empty() ? Mat4(1) : glm::make_mat4(numbers.data());
}

std::string Element::label() const { return fmt::format("the {} {}", tag == "bsdf" ? "BSDF" : tag, in_quotes(type)); }

Document read_document(Assembly& assembly) { return DocumentReader(assembly).read(); }

}  // namespace raydial::io::mitsuba
