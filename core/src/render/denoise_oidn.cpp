// Intel Open Image Denoise, used when the build finds it.
#include <OpenImageDenoise/oidn.hpp>

#include "render/guides.hpp"

namespace raydial::render {

bool denoise(Engine& engine, const Shot& shot, const Film& film, int samples, const Stop& stop, const TileSink& sink) {
  // The library looks far around each pixel, so it gets the whole picture as one block.
  std::optional<GuidedBlock> block;
  engine.for_each(1, {}, [&](Tracer& tracer, int /*only*/) {
    block.emplace(tracer, shot, film, samples, Region{0, 0, {shot.columns, shot.rows}});
  });
  const auto interleaved = [&](const auto& planes) {
    LinearImage picture({block->width, block->height});
    for (std::size_t i = 0; i < picture.pixels.size(); ++i) {
      picture.pixels[i] = {planes[0][i], planes[1][i], planes[2][i]};
    }
    return picture;
  };
  LinearImage image = interleaved(block->light);
  const LinearImage albedo = interleaved(block->albedo);
  const LinearImage normal = interleaved(block->normal);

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
  attach("albedo", albedo);
  attach("normal", normal);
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
  if (error != oidn::Error::None) return false;
  for (std::size_t i = 0; i < image.pixels.size(); ++i) {
    for (int c = 0; c < 3; ++c) block->light[c][i] = image.pixels[i][c];
  }
  block->deliver(0, sink);
  return true;
}

std::string_view denoiser_name() { return "Open Image Denoise"; }

}  // namespace raydial::render
