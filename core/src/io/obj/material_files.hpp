// Finds and reads the MTL files that an OBJ names.
#pragma once

#include "io/obj/mtl_reader.hpp"
#include "io/obj/obj_parser.hpp"

namespace raydial::io::obj {

class MaterialFiles {
 public:
  MaterialFiles(const ObjFile& obj, ModelBuilder& builder);

  /// Null stands for the plain material.
  const MtlLibrary::Entry* material(const ObjFile::Name& use);

 private:
  Lookup look_up(std::string_view name);
  std::optional<std::filesystem::path> find(std::string_view name) { return look_up(name).file; }
  void add_named(const ObjFile::Name& names);
  void add(const std::filesystem::path& file, int line);

  ModelBuilder& builder_;
  MtlLibrary library_;
  std::set<std::string> asked_;
  std::set<std::filesystem::path> files_;
  std::vector<ObjFile::Name> missing_;
  bool has_warned_ = false;  ///< A warning has said why there are no materials.
};

}  // namespace raydial::io::obj
