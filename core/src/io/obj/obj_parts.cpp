#include "io/obj/obj_parts.hpp"

#include <algorithm>

#include "base/utf8.hpp"
#include "mesh/mesh_tools.hpp"
#include "scene/parts.hpp"

namespace raydial::io::obj {
namespace {

/// Some exporters start a group for every face.
constexpr std::size_t most_groups = 10'000;

bool groups_touch(const Run& run) {
  const std::vector<unsigned> places = mesh::first_points_in_place(run.mesh);
  std::vector<int> owners(places.size(), -1);
  for (std::size_t i = 0; i < run.groups.size(); ++i) {
    for (int corner = 0; corner < 3; ++corner) {
      int& owner = owners[places[run.mesh.faces[i][corner]]];
      if (owner >= 0 && owner != run.groups[i]) return true;
      owner = run.groups[i];
    }
  }
  return false;
}

/// By group. Empty if the run is to stay whole, as a body of glass must: it needs a closed mesh of its own.
std::map<int, std::vector<glm::uvec3>> pieces_of(const Run& run, const Material& material) {
  std::map<int, std::vector<glm::uvec3>> pieces;
  const bool has_several = std::ranges::adjacent_find(run.groups, std::not_equal_to()) != run.groups.end();
  if (!has_several || (material.transmission > 0 && groups_touch(run))) return pieces;
  for (std::size_t i = 0; i < run.groups.size(); ++i) pieces[run.groups[i]].push_back(run.mesh.faces[i]);
  return pieces;
}

}  // namespace

void add_parts(ModelBuilder& builder, std::vector<Run> runs, std::span<const std::string> group_names,
               const Mat4& transform) {
  const bool has_groups = group_names.size() > 1 && group_names.size() <= most_groups;
  // Saved scenes may know each run as one part.
  Model former;
  for (const Run& run : runs) former.parts.push_back({.material = run.material, .name = as_utf8(run.object)});
  name_parts(former);
  const auto name_of = [&](int group) { return group == 0 ? "default" : group_names[group]; };

  for (std::size_t i = 0; i < runs.size(); ++i) {
    Run& run = runs[i];
    Model::Part part{.transform = transform, .material = run.material, .name = run.object};
    std::map<int, std::vector<glm::uvec3>> pieces;
    if (has_groups && !run.groups.empty()) {
      part.former_name = former.parts[i].name;
      if (run.object.empty()) part.name = name_of(run.groups.front());
      pieces = pieces_of(run, builder.model.materials.at(run.material));
    }
    for (const auto& [group, faces] : pieces) {
      part.mesh = std::make_shared<Mesh>(mesh::part_of(run.mesh, faces));
      part.name = (run.object.empty() ? "" : run.object + "/") + name_of(group);
      builder.add_part(part);
      part.shares_former_name = true;
    }
    if (!pieces.empty()) continue;
    part.mesh = std::make_shared<Mesh>(std::move(run.mesh));
    builder.add_part(std::move(part));
  }
}

}  // namespace raydial::io::obj
