// embree_rays MODEL...: the time for a bounced ray in Raydial's traversal and in Embree's, on one thread. Both get the
// same rays, which leave what the camera sees in all directions. Embree gets all the triangles in one BVH.
#if RAYDIAL_EMBREE_MAJOR >= 4
#include <embree4/rtcore.h>
#else
#include <embree3/rtcore.h>
#endif
#include <fmt/format.h>

#include <raydial/files.hpp>

#include "base/stopwatch.hpp"
#include "render/prepare.hpp"
#include "scene/camera.hpp"
#include "simd/sequence.hpp"

namespace raydial {
namespace {

RTCScene embree_scene(const Geometry& geometry) {
  RTCDevice device = rtcNewDevice(nullptr);
  RTCScene scene = rtcNewScene(device);
  for (const Primitive& primitive : geometry.flat.primitives) {
    const Mesh& mesh = *primitive.mesh->source;
    const Float3x3& axes = primitive.mesh->columns;
    RTCGeometry part = rtcNewGeometry(device, RTC_GEOMETRY_TYPE_TRIANGLE);
    void* points = rtcSetNewGeometryBuffer(part, RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3, 12, mesh.points.size());
    void* faces = rtcSetNewGeometryBuffer(part, RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT3, 12, mesh.faces.size());
    std::ranges::transform(mesh.points, static_cast<Float3*>(points), [&](const glm::vec3& point) {
      return primitive.center + axes[0] * point.x + axes[1] * point.y + axes[2] * point.z;
    });
    std::ranges::copy(mesh.faces, static_cast<glm::uvec3*>(faces));
    rtcCommitGeometry(part);
    rtcAttachGeometry(scene, part);
  }
  rtcCommitScene(scene);
  return scene;
}

std::vector<LooseRay> bounced_rays(Tracer& tracer, const PreparedScene& prepared) {
  constexpr int tiles = 48;
  const Projector view(prepared.scene->camera, prepared.scene->world, {tiles * tile_side, tiles * tile_side});
  std::vector<LooseRay> bounced;
  for (int tile = 0; tile < tiles * tiles; ++tile) {
    std::array<LooseRay, tile_pixels> rays;
    std::array<ShadedHit, tile_pixels> found;
    for (int slot = 0; slot < tile_pixels; ++slot) {
      const glm::ivec2 pixel(tile % tiles * tile_side + tile_x(slot), tile / tiles * tile_side + tile_y(slot));
      const Ray ray = view.ray(pixel);
      rays[slot] = {to_float3(ray.origin - prepared.geometry->origin), to_float3(ray.direction)};
    }
    tracer.survey(prepared.flat, Survey::surfaces, rays, 0, found);
    for (const ShadedHit& hit : found) {
      const auto [height, turn] = sobol_fractions(hash(static_cast<std::uint32_t>(bounced.size())), 0);
      if (hit.primitive != no_primitive) {
        bounced.push_back({hit.point, direction_around(hit.normal, std::sqrt(height), turn)});
      }
    }
  }
  bounced.resize(bounced.size() / tile_pixels * tile_pixels);
  return bounced;
}

void trace_with_embree(RTCScene scene, Query query, const LooseRay& ray) {
  const auto& [origin, direction] = std::tie(ray.origin, ray.direction);
  RTCRayHit own{{origin.x, origin.y, origin.z, 0, direction.x, direction.y, direction.z, 0, infinity, ~0U}};
#if RAYDIAL_EMBREE_MAJOR >= 4
  query == Query::any ? rtcOccluded1(scene, &own.ray) : rtcIntersect1(scene, &own);
#else
  RTCIntersectContext context;
  rtcInitIntersectContext(&context);
  query == Query::any ? rtcOccluded1(scene, &context, &own.ray) : rtcIntersect1(scene, &context, &own);
#endif
}

void race(const std::filesystem::path& model) {
  Engine engine;
  const auto prepared = render::prepare_on(engine, load_scene(model).scene);
  const auto tracer = engine.kernels().make_tracer();
  const std::vector<LooseRay> rays = bounced_rays(*tracer, *prepared);
  RTCScene scene = embree_scene(*prepared->geometry);
  fmt::print("| {} |", model.stem().string());
  for (const Query query : {Query::nearest, Query::any}) {
    double ours = infinity;
    double embree = infinity;
    for (int round = 0; round < 7; ++round) {
      const Stopwatch first;
      std::array<Intersection, tile_pixels> found;
      for (std::size_t i = 0; i < rays.size(); i += tile_pixels) {
        tracer->intersect(prepared->geometry->flat, query, Coherence::scattered, {&rays[i], tile_pixels}, found);
      }
      ours = std::min(ours, first.milliseconds());
      const Stopwatch second;
      for (const LooseRay& ray : rays) trace_with_embree(scene, query, ray);
      embree = std::min(embree, second.milliseconds());
    }
    const double to_nanoseconds = 1e6 / static_cast<double>(rays.size());
    fmt::print(" {:.0f} | {:.0f} |", embree * to_nanoseconds, ours * to_nanoseconds);
  }
  fmt::print("\n");
  rtcReleaseScene(scene);
}

}  // namespace
}  // namespace raydial

int main(int count, char** arguments) {
  fmt::print("| model | nearest: Embree ns | Raydial ns | any: Embree ns | Raydial ns |\n|---|---|---|---|---|\n");
  for (const char* model : std::span(arguments + 1, count - 1)) raydial::race(model);
}
