#include "io/gltf/draco.hpp"

#include <draco/compression/decode.h>

namespace raydial::io::gltf {

Unpacked unpack_draco(Document& document, const Json& primitive, const std::vector<std::string>& names) {
  const Json packing = primitive.extension(draco_extension);
  const std::string_view bytes = document.view(packing["bufferView"]);
  draco::DecoderBuffer buffer;
  buffer.Init(bytes.data(), bytes.size());
  auto result = draco::Decoder().DecodePointCloudFromBuffer(&buffer);  // A mesh is a cloud with faces.
  if (!result.ok()) packing.fail("cannot be unpacked: " + result.status().error_msg_string());
  const std::unique_ptr<draco::PointCloud> cloud = std::move(result).value();

  Unpacked unpacked;
  if (const auto* mesh = dynamic_cast<const draco::Mesh*>(cloud.get())) {
    for (draco::FaceIndex face(0); face < mesh->num_faces(); ++face) {
      for (const draco::PointIndex& corner : mesh->face(face)) unpacked.indices.push_back(corner.value());
    }
  }
  for (const std::string& name : names) {
    const Json id = packing["attributes"][name];
    if (!id || !primitive["attributes"][name]) continue;
    const int place = cloud->GetAttributeIdByUniqueId(static_cast<std::uint32_t>(id.count()));
    if (place < 0) id.fail("is not in the packed data");
    draco::PointAttribute& from = *cloud->attribute(place);
    from.set_normalized(accessor_at(document, primitive["attributes"][name])["normalized"].flag(false));
    if (from.num_components() < 1 || from.num_components() > 4) id.fail("must have one to four components");
    Numbers& to = unpacked.attributes[name] = {from.num_components(), {}};
    to.values.resize(to.width * cloud->num_points());
    for (draco::PointIndex point(0); point < cloud->num_points(); ++point) {
      const draco::AttributeValueIndex value = from.mapped_index(point);
      if (value.value() >= from.size() || !from.ConvertValue(value, &to.values[to.width * point.value()])) {
        id.fail("cannot be unpacked");
      }
    }
  }
  return unpacked;
}

}  // namespace raydial::io::gltf
