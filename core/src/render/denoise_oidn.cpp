// Intel Open Image Denoise, used when the build finds it.
#include <OpenImageDenoise/oidn.hpp>

#include "render/denoise.hpp"

namespace raydial {

bool denoise(Engine& engine, LinearImage& image, const Guides& guides, const Stop& stop) {
  oidn::DeviceRef device = oidn::newDevice(oidn::DeviceType::CPU);
  device.set("numThreads", engine.hardware().threads);
  device.set("setAffinity", false);
  device.commit();
  oidn::FilterRef filter = device.newFilter("RT");
  const auto attach = [&](const char* name, const LinearImage& picture) {
    // The library takes its inputs by plain pointer, and does not write to them.
    filter.setImage(name, const_cast<glm::vec3*>(picture.pixels.data()), oidn::Format::Float3, picture.size.width,
                    picture.size.height);
  };
  attach("color", image);
  attach("albedo", guides.albedo);
  attach("normal", guides.normal);
  attach("output", image);
  filter.set("hdr", true);
  Stop asked = stop;
  if (asked) {
    filter.setProgressMonitorFunction([](void* ask, double /*share*/) { return !(*static_cast<Stop*>(ask))(); },
                                      &asked);
  }
  filter.commit();
  filter.execute();
  const char* message = nullptr;
  const oidn::Error error = device.getError(message);
  if (error != oidn::Error::None && error != oidn::Error::Cancelled) {
    throw Error(std::string("cannot denoise: ") + message);
  }
  return error == oidn::Error::None;
}

std::string_view denoiser_name() { return "Open Image Denoise"; }

}  // namespace raydial
