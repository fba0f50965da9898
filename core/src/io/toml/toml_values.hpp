// The value of one key, in the form that its property takes.
#pragma once

#include <toml++/toml.h>

#include "io/toml/long_lists.hpp"
#include "scene/schema/property.hpp"

namespace raydial::io {

using LongLists = std::span<const LongList>;

/// A number, or a flat list of them; empty if it is anything else.
std::vector<double> toml_numbers(const toml::node* node);

/// Nothing if the node has another form.
std::optional<schema::Value> toml_value(schema::Kind kind, const toml::node& node, LongLists lifted);

}  // namespace raydial::io
