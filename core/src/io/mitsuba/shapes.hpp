// Mitsuba's shapes, with their groups and instances.
#pragma once

#include "io/mitsuba/bsdfs.hpp"

namespace raydial::io::mitsuba {

class Shapes {
 public:
  Shapes(const Document& document, Assembly& assembly, Bsdfs& bsdfs)
      : document_(document), assembly_(assembly), bsdfs_(bsdfs) {}

  void add(const Element& shape);

 private:
  const std::vector<Model::Part>& parts_of_group(const Element& group);
  Surface surface_of(const Element& shape);
  std::optional<Model::Part> read(const Element& shape, const std::optional<Vec3>& eye);
  std::shared_ptr<const Mesh> read_file(const Element& shape, Treatment treatment);

  const Document& document_;
  Assembly& assembly_;
  Bsdfs& bsdfs_;
  std::map<const Element*, std::vector<Model::Part>> groups_;
};

}  // namespace raydial::io::mitsuba
