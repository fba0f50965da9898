// What follows a keyword in an MTL file: numbers, or a picture's name among its options.
#pragma once

#include "io/model/model_builder.hpp"

namespace raydial::io::obj {

/// Takes up to three numbers off the text.
std::vector<double> take_numbers(std::string_view& text);

struct MtlMap {
  std::string name;     ///< As the file has it.
  std::string picture;  ///< What that leads to, once it has been looked for.
  Mapping mapping;
  double multiplier = 1;
  Remapping levels;  ///< From `-imfchan` and `-mm`.
  bool is_linear = false;
};

/// Warns of options that are not drawn.
MtlMap parse_map(std::string_view text, ModelBuilder& builder);

}  // namespace raydial::io::obj
