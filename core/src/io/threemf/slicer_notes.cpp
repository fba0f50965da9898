#include "io/threemf/slicer_notes.hpp"

#include <pugixml.hpp>

namespace raydial::io::threemf {

SlicerNotes::SlicerNotes(Package& package) {
  for (const char* name : {"Metadata/model_settings.config", "Metadata/Slic3r_PE_model.config"}) {
    pugi::xml_document xml;
    xml.load_string(package.read(name).value_or("").c_str());
    for (const pugi::xpath_node found : xml.select_nodes("/config/object/part[@subtype != 'normal_part']")) {
      components_.emplace(found.node().parent().attribute("id").value(), found.node().attribute("id").value());
    }
    for (const pugi::xpath_node found :
         xml.select_nodes("/config/object/volume[metadata[@key = 'volume_type' and @value != 'ModelPart']]")) {
      const pugi::xml_node volume = found.node();
      runs_[volume.parent().attribute("id").value()][volume.attribute("lastid").as_ullong()] =
          volume.attribute("firstid").as_ullong();
    }
    for (const pugi::xpath_node found :
         xml.select_nodes("/config/object//metadata[@key = 'extruder' and @value > 0]")) {
      filaments_.emplace(found.node().attribute("value").value());
    }
  }
}

bool SlicerNotes::is_aid(std::string_view object, std::string_view component) const {
  return components_.contains({std::string(object), std::string(component)});
}

bool SlicerNotes::is_aid(std::string_view object, std::size_t triangle) const {
  const auto runs = runs_.find(object);
  if (runs == runs_.end()) return false;
  const auto run = runs->second.lower_bound(triangle);
  return run != runs->second.end() && run->second <= triangle;
}

}  // namespace raydial::io::threemf
