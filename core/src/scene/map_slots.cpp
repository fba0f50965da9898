#include "scene/map_slots.hpp"

#include "scene/schema/property.hpp"

namespace raydial {
namespace {

const std::vector<MapSlot>& listed_map_slots() {
  static const std::vector<MapSlot> slots = [] {
    std::vector<MapSlot> all;
    for (const schema::Property<Material>& row : schema::properties<Material>()) {
      if (row.kind == schema::Kind::file) all.push_back({row.key, row.text, row.encoding});
    }
    return all;
  }();
  return slots;
}

}  // namespace

const MapSlot* MapSlots::begin() { return listed_map_slots().data(); }

const MapSlot* MapSlots::end() { return begin() + listed_map_slots().size(); }

}  // namespace raydial
