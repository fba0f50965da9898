// A file with several scenes is read as one model, which is then taken apart.
#pragma once

#include "io/model/model_builder.hpp"

namespace raydial::io {

/// Makes a model of each of the builder's scenes that has parts, and leaves the builder's own that of the default one.
/// It keeps the materials and pictures of all. Each model goes through `finish`, with the number of its scene.
void split_scenes(ModelBuilder& builder, const std::function<void(Model&, std::size_t)>& finish);

/// The items at these places.
template <class Item>
std::vector<Item> picked(const std::vector<Item>& all, const std::vector<std::size_t>& places) {
  std::vector<Item> some;
  some.reserve(places.size());
  for (const std::size_t place : places) some.push_back(all[place]);
  return some;
}

}  // namespace raydial::io
