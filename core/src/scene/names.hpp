// What things are called. One with no name goes by its kind and its count among that kind, as in "sphere-3".
#pragma once

#include <functional>
#include <raydial/scene.hpp>
#include <set>

namespace raydial {

std::vector<std::string> object_names(const Scene& scene);
std::vector<std::string> light_names(const Scene& scene);
std::vector<std::string> view_names(const Scene& scene);

/// The name of one object or, for a mesh with no name, of one of its faces: those count as triangles.
std::string object_name(const Scene& scene, int object, int face);

/// The stem, or else the first of "stem-2", "stem-3" and so on that is free.
std::string unused_name(const std::string& stem, const std::function<bool(const std::string&)>& is_taken);

/// Gives out names by the same rule, in a time that does not grow with how many share a stem.
class UniqueNames {
 public:
  std::string take(std::string_view stem);

 private:
  std::set<std::string> taken_;
  std::map<std::string, int> last_numbers_;
};

}  // namespace raydial
