// Times OSPRay's path tracer on the faces that cornell_raydial prints. It is a program of its own because OSPRay brings
// another version of Embree.
#include <ospray/ospray_util.h>

#include <array>
#include <iostream>

#include "convergence.hpp"

namespace {

using convergence::side;

template <class Handle>
Handle committed(Handle handle) {
  ospCommit(handle);
  return handle;
}

OSPData copy_of(const void* items, OSPDataType type, std::size_t count) {
  OSPData data = ospNewData1D(type, count);
  ospCopyData1D(ospNewSharedData1D(items, type, count), data, 0);
  return committed(data);
}

OSPWorld read_world() {
  std::vector<OSPGeometricModel> models;
  for (std::array<float, 18> face{};
       std::ranges::all_of(face, [](float& number) { return bool(std::cin >> number); });) {
    constexpr std::array<unsigned, 4> corners{0, 1, 2, 3};
    OSPGeometry quad = ospNewGeometry("mesh");
    ospSetObject(quad, "vertex.position", copy_of(face.data(), OSP_VEC3F, 4));
    ospSetObject(quad, "index", copy_of(corners.data(), OSP_VEC4UI, 1));
    const bool glows = face[15] > 0;
    OSPMaterial material = ospNewMaterial(glows ? "luminous" : "obj");
    ospSetParam(material, glows ? "color" : "kd", OSP_VEC3F, &face[glows ? 15 : 12]);
    OSPGeometricModel model = ospNewGeometricModel(committed(quad));
    ospSetObject(model, "material", committed(material));
    models.push_back(committed(model));
  }
  OSPGroup group = ospNewGroup();
  ospSetObject(group, "geometry", copy_of(models.data(), OSP_GEOMETRIC_MODEL, models.size()));
  OSPWorld world = ospNewWorld();
  ospSetObjectAsData(world, "instance", OSP_INSTANCE, committed(ospNewInstance(committed(group))));
  return committed(world);
}

/// Appends the rows from `top` on.
void draw(OSPWorld world, int samples, int top, int height, convergence::Strips& values) {
  OSPCamera camera = ospNewCamera("perspective");
  ospSetVec3f(camera, "position", 278, 273, -800);
  ospSetVec3f(camera, "direction", 0, 0, 1);
  ospSetFloat(camera, "fovy", 39.3F);
  ospSetVec2f(camera, "imageStart", 0, 1 - static_cast<float>(top + height) / side);
  ospSetVec2f(camera, "imageEnd", 1, 1 - static_cast<float>(top) / side);
  OSPRenderer renderer = ospNewRenderer("pathtracer");
  ospSetInt(renderer, "pixelSamples", samples);
  ospSetInt(renderer, "maxPathLength", 8);
  ospSetUInt(renderer, "pixelFilter", OSP_PIXELFILTER_BOX);
  OSPFrameBuffer film = ospNewFrameBuffer(side, height, OSP_FB_RGBA32F, OSP_FB_COLOR);
  ospRenderFrameBlocking(film, committed(renderer), committed(camera), world);
  const auto* rgba = static_cast<const float*>(ospMapFrameBuffer(film, OSP_FB_COLOR));
  for (int pixel = 0; pixel < side * height; ++pixel, rgba += 4) values.insert(values.end(), rgba, rgba + 3);
}

}  // namespace

int main(int argc, const char** argv) {
  if (ospInit(&argc, argv) != OSP_NO_ERROR) return 1;
  OSPWorld world = read_world();
  const auto strips_with = [&](int samples) {
    convergence::Strips values;
    for (int strip = 0; strip < convergence::strips; ++strip) {
      draw(world, samples, convergence::strip_top(strip), convergence::strip_height, values);
    }
    return values;
  };
  convergence::report("OSPRay", strips_with(2048), strips_with, [&](int samples) {
    convergence::Strips unused;
    draw(world, samples, 0, side, unused);
  });
}
