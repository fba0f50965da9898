#include "render/denoising/oidn.hpp"

#include <cstdlib>
#include <raydial/error.hpp>

#include "base/parallel.hpp"
#include "platform/shared_library.hpp"

namespace raydial::render::denoising {
namespace {

/// The part of the C interface of version 2 that is used. Debian has no header for it.
struct Oidn {
  struct Device;
  struct Filter;
  static constexpr int cpu_device = 1;
  static constexpr int three_floats = 3;
  static constexpr int cancelled = 6;

  platform::SharedLibrary library;
  Device* (*new_device)(int type) = library["oidnNewDevice"];
  void (*set_device_int)(Device*, const char* name, int value) = library["oidnSetDeviceInt"];
  void (*set_device_bool)(Device*, const char* name, bool value) = library["oidnSetDeviceBool"];
  void (*commit_device)(Device*) = library["oidnCommitDevice"];
  int (*get_device_error)(Device*, const char** message) = library["oidnGetDeviceError"];
  void (*release_device)(Device*) = library["oidnReleaseDevice"];
  Filter* (*new_filter)(Device*, const char* type) = library["oidnNewFilter"];
  void (*set_image)(Filter*, const char* name, void* pixels, int format, std::size_t width, std::size_t height,
                    std::size_t offset, std::size_t pixel_bytes,
                    std::size_t row_bytes) = library["oidnSetSharedFilterImage"];
  void (*set_filter_bool)(Filter*, const char* name, bool value) = library["oidnSetFilterBool"];
  void (*set_filter_int)(Filter*, const char* name, int value) = library["oidnSetFilterInt"];
  void (*set_monitor)(Filter*, bool (*goes_on)(void*, double),
                      void* argument) = library["oidnSetFilterProgressMonitorFunction"];
  void (*commit_filter)(Filter*) = library["oidnCommitFilter"];
  void (*execute_filter)(Filter*) = library["oidnExecuteFilter"];
  void (*release_filter)(Filter*) = library["oidnReleaseFilter"];
  int (*count_devices)() = library["oidnGetNumPhysicalDevices"];
};

std::optional<Oidn> load_oidn() {
  const char* variable = std::getenv("RAYDIAL_OIDN");
  const std::string named = variable != nullptr ? variable : "";
  if (named == "none") return {};
  try {
    const Oidn oidn{platform::SharedLibrary(named.empty() ? "libOpenImageDenoise.so.2" : named)};
    if (oidn.count_devices() == 0) throw Error("it does not run on this machine");
    return oidn;
  } catch (const Error& error) {
    if (named.empty()) return {};
    throw Error(std::string("RAYDIAL_OIDN does not name a usable Open Image Denoise 2: ") + error.what());
  }
}

const std::optional<Oidn>& loaded_oidn() {
  static const std::optional<Oidn> oidn = load_oidn();
  return oidn;
}

struct OidnPixel {
  Float3 light, albedo, normal;
};

/// Calls `visit(tile, slot, pixel)` for all of the picture, in parallel.
void for_each_oidn_pixel(const NoisyPicture& picture, std::span<OidnPixel> pixels, const auto& visit) {
  const std::size_t columns = picture.columns;
  parallel_for(picture.film.size(), [&](std::size_t tile) {
    OidnPixel* corner = &pixels[tile / columns * columns * tile_pixels + tile % columns * tile_side];
    for (int slot = 0; slot < tile_pixels; ++slot) {
      visit(tile, slot, corner[tile_y(slot) * columns * tile_side + tile_x(slot)]);
    }
  });
}

}  // namespace

bool has_oidn() { return loaded_oidn().has_value(); }

bool denoise_with_oidn(const NoisyPicture& picture, int threads, const Stop& stop, std::span<TileColors> smooth) {
  constexpr int most_megabytes = 1024;  // It works on a larger picture in parts.
  std::vector<OidnPixel> pixels(picture.film.size() * tile_pixels);
  for_each_oidn_pixel(picture, pixels, [&](std::size_t tile, int slot, OidnPixel& pixel) {
    const TileGuides& guides = picture.guides[tile];
    const float each = 1 / static_cast<float>(guides.samples);
    pixel = {picture.film[tile].at(slot) * (1 / static_cast<float>(picture.samples)), guides.albedo.at(slot) * each,
             guides.normal.at(slot) * each};
  });

  const Oidn& oidn = *loaded_oidn();
  const std::unique_ptr<Oidn::Device, void (*)(Oidn::Device*)> device(oidn.new_device(Oidn::cpu_device),
                                                                      oidn.release_device);
  oidn.set_device_int(device.get(), "numThreads", threads);
  oidn.set_device_bool(device.get(), "setAffinity", false);
  oidn.commit_device(device.get());
  const std::unique_ptr<Oidn::Filter, void (*)(Oidn::Filter*)> filter(oidn.new_filter(device.get(), "RT"),
                                                                      oidn.release_filter);
  const auto attach = [&](const char* name, std::size_t offset) {
    const std::size_t width = std::size_t{tile_side} * picture.columns;
    oidn.set_image(filter.get(), name, pixels.data(), Oidn::three_floats, width, pixels.size() / width, offset,
                   sizeof(OidnPixel), width * sizeof(OidnPixel));
  };
  attach("color", offsetof(OidnPixel, light));
  attach("albedo", offsetof(OidnPixel, albedo));
  attach("normal", offsetof(OidnPixel, normal));
  attach("output", offsetof(OidnPixel, light));
  oidn.set_filter_bool(filter.get(), "hdr", true);
  oidn.set_filter_int(filter.get(), "maxMemoryMB", most_megabytes);
  Stop asked = stop;
  if (asked) {
    oidn.set_monitor(
        filter.get(), [](void* ask, double /*share*/) { return !(*static_cast<Stop*>(ask))(); }, &asked);
  }
  oidn.commit_filter(filter.get());
  oidn.execute_filter(filter.get());
  const char* message = nullptr;
  const int error = oidn.get_device_error(device.get(), &message);
  if (error == Oidn::cancelled) return false;
  if (error != 0) throw Error(std::string("cannot denoise: ") + (message != nullptr ? message : "no reason is given"));

  for_each_oidn_pixel(picture, pixels,
                      [&](std::size_t tile, int slot, const OidnPixel& pixel) { smooth[tile].set(slot, pixel.light); });
  return true;
}

}  // namespace raydial::render::denoising
