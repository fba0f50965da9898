#include "trace/mesh_tree.hpp"

#if RAYDIAL_EMBREE_MAJOR >= 4
#include <embree4/rtcore.h>
#else
#include <embree3/rtcore.h>
#endif

#include <raydial/error.hpp>
#include <raydial/scene.hpp>

namespace raydial {
namespace {

template <auto release>
struct Release {
  void operator()(auto* handle) const { release(handle); }
};

/// One for the process: a device is slow to make, and meshes may outlive any renderer.
RTCDevice device() {
  static RTCDevice shared = rtcNewDevice(nullptr);
  return shared;
}

template <class Element>
void copy_buffer(RTCGeometry geometry, RTCBufferType type, RTCFormat format, const std::vector<Element>& elements) {
  // Embree's own buffers have the padding that its loads need.
  void* buffer = rtcSetNewGeometryBuffer(geometry, type, 0, format, sizeof(Element), elements.size());
  if (buffer == nullptr) throw std::bad_alloc();
  std::ranges::copy(elements, static_cast<Element*>(buffer));
}

/// Embree 3 and 4 take the same things in a different order.
template <class Rays, class Call>
void call(Call function, bool coherent, RTCScene scene, void* rays, auto... active) {
#if RAYDIAL_EMBREE_MAJOR >= 4
  const auto flags = coherent ? RTC_RAY_QUERY_FLAG_COHERENT : RTC_RAY_QUERY_FLAG_INCOHERENT;
  if constexpr (std::is_invocable_v<Call, decltype(active)..., RTCScene, Rays*, RTCIntersectArguments*>) {
    RTCIntersectArguments arguments;
    rtcInitIntersectArguments(&arguments);
    arguments.flags = flags;
    function(active..., scene, static_cast<Rays*>(rays), &arguments);
  } else {
    RTCOccludedArguments arguments;
    rtcInitOccludedArguments(&arguments);
    arguments.flags = flags;
    function(active..., scene, static_cast<Rays*>(rays), &arguments);
  }
#else
  RTCIntersectContext context;
  rtcInitIntersectContext(&context);
  context.flags = coherent ? RTC_INTERSECT_CONTEXT_FLAG_COHERENT : RTC_INTERSECT_CONTEXT_FLAG_INCOHERENT;
  function(active..., scene, &context, static_cast<Rays*>(rays));
#endif
}

}  // namespace

struct MeshTree::Handles {
  std::unique_ptr<RTCSceneTy, Release<rtcReleaseScene>> scene{rtcNewScene(device())};
};

MeshTree::MeshTree(const Mesh& mesh) : handles_(std::make_unique<Handles>()) {
  RTCScene scene = handles_->scene.get();
  const std::unique_ptr<RTCGeometryTy, Release<rtcReleaseGeometry>> geometry(
      rtcNewGeometry(device(), RTC_GEOMETRY_TYPE_TRIANGLE));
  copy_buffer(geometry.get(), RTC_BUFFER_TYPE_VERTEX, RTC_FORMAT_FLOAT3, mesh.points);
  copy_buffer(geometry.get(), RTC_BUFFER_TYPE_INDEX, RTC_FORMAT_UINT3, mesh.faces);
  rtcCommitGeometry(geometry.get());
  rtcAttachGeometry(scene, geometry.get());
  rtcSetSceneFlags(scene, RTC_SCENE_FLAG_ROBUST);

  rtcCommitScene(scene);
  if (rtcGetDeviceError(device()) != RTC_ERROR_NONE) throw Error("there is not enough memory for a mesh's tree");
}

MeshTree::~MeshTree() = default;

template <int width>
void MeshTree::trace(Query query, bool coherent, const std::int32_t* active, MeshRays<width>& rays) const {
  const auto run = [&]<class RayHit, class Ray>(auto intersect, auto occluded, auto... mask) {
    static_assert(sizeof(rays) >= sizeof(RayHit) && offsetof(MeshRays<width>, normal_x) == sizeof(Ray));
    if (query == Query::nearest) {
      call<RayHit>(intersect, coherent, handles_->scene.get(), &rays, mask...);
    } else {
      call<Ray>(occluded, coherent, handles_->scene.get(), &rays, mask...);
    }
  };
  if constexpr (width == 1) run.template operator()<RTCRayHit, RTCRay>(rtcIntersect1, rtcOccluded1);
  if constexpr (width == 4) run.template operator()<RTCRayHit4, RTCRay4>(rtcIntersect4, rtcOccluded4, active);
  if constexpr (width == 8) run.template operator()<RTCRayHit8, RTCRay8>(rtcIntersect8, rtcOccluded8, active);
  if constexpr (width == 16) run.template operator()<RTCRayHit16, RTCRay16>(rtcIntersect16, rtcOccluded16, active);
}

template void MeshTree::trace(Query, bool, const std::int32_t*, MeshRays<1>&) const;
template void MeshTree::trace(Query, bool, const std::int32_t*, MeshRays<4>&) const;
template void MeshTree::trace(Query, bool, const std::int32_t*, MeshRays<8>&) const;
template void MeshTree::trace(Query, bool, const std::int32_t*, MeshRays<16>&) const;

}  // namespace raydial
