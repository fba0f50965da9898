// Makes a material of a folder of pictures that are named as ambientCG, Poly Haven and Poliigon name them.
#pragma once

#include <filesystem>
#include <functional>
#include <raydial/scene.hpp>
#include <span>

namespace raydial {

struct MapSet {
  std::string name;  ///< What the files' names share.
  Material material;
};

/// The fullest set in the folder, or up to two folders below it. Nothing if there is none. It reads only names.
std::optional<MapSet> find_map_set(const std::filesystem::path& folder);

/// The same among these files, whose names must be absolute.
std::optional<MapSet> find_map_set(std::span<const std::filesystem::path> files);

/// Gives a material the maps of that set in place of its own, with the factors that let them show as they are. Throws
/// `Error` if there is none.
MapSet take_map_set(Material& material, const std::filesystem::path& folder);

/// Changes how each map that the material has lies.
void change_mappings(Material& material, const std::function<void(Mapping&)>& change);

}  // namespace raydial
