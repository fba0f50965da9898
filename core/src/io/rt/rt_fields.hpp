// Reads the fields that an element's grammar asks for.
#pragma once

#include "io/rt/rt_grammar.hpp"
#include "io/rt/rt_line.hpp"
#include "scene/schema/property.hpp"

namespace raydial::io {

/// A line's numbers: the triples in order, and the single numbers in order.
struct RtFields {
  std::array<Vec3, 4> triples{Vec3(255), Vec3(255), Vec3(255), Vec3(255)};
  std::array<double, 2> numbers{};
  std::string_view extras;   ///< The rest of the line.
  bool lacks_color = false;  ///< It is white then.
  bool lacks_fov = false;
  bool odd_separators = false;  ///< Spaces stood for commas, or commas for spaces.
};

/// `bare_numbers` is how many numbers are known to follow the last field.
std::variant<RtFields, schema::Complaint> read_fields(const Grammar& grammar, const RtLine& line,
                                                      std::size_t bare_numbers);

/// The fields as the subject would write them.
std::string tidy_line(const Grammar& grammar, const RtFields& fields);

}  // namespace raydial::io
