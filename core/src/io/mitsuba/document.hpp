// The XML of a Mitsuba scene as a tree of plug-ins, with its includes, defaults and references worked out. The names
// of version 0.6 are spelt as those of version 3.
#pragma once

#include <deque>

#include "io/foreign/assembly.hpp"

namespace raydial::io::mitsuba {

using namespace foreign;

struct Element {
  struct Child {
    std::string name;
    const Element* element = nullptr;
  };

  std::string tag;
  std::string type;
  std::string id;
  Parameters parameters;
  std::vector<Child> children;
  Place place;

  /// The first, or null.
  [[nodiscard]] const Element* child(std::string_view wanted_tag) const;
  [[nodiscard]] const Element* child_named(std::string_view name) const;
  [[nodiscard]] std::vector<const Element*> all(std::string_view wanted_tag) const;
  [[nodiscard]] Mat4 transform(std::string_view name = "to_world") const;
  /// As in "the shape 'disk'".
  [[nodiscard]] std::string label() const;
};

struct Document {
  std::deque<Element> elements;  ///< The scene comes first.
  bool is_version_0 = false;
};

Document read_document(Assembly& assembly);

/// They are parted by blanks, commas or colons.
std::vector<double> numbers_in(std::string text, const Place& place);

}  // namespace raydial::io::mitsuba
