#include "render/light_passes.hpp"

#include <fmt/format.h>

#include "render/denoise.hpp"
#include "render/tile_pixels.hpp"
#include "scene/names.hpp"

namespace raydial::render {
namespace {

struct LightPass {
  std::string name;
  LinearRgbaImage light;
};

/// A dot would start another layer, and a channel's name has at most 255 bytes.
std::string layer_name(std::string name) {
  constexpr std::size_t longest = 200;
  std::ranges::replace_if(
      name, [](char c) { return c == '.' || static_cast<unsigned char>(c) < ' '; }, '_');
  return name.substr(0, longest);
}

/// One share's means, as a film of one sample with the picture's alpha. With no index, it is what all of them leave.
ExposedFilm film_of_share(const ExposedFilm& whole, std::span<const TileShares> shares,
                          std::optional<std::size_t> index) {
  ExposedFilm film{Film(shares.size())};
  const float each = 1 / static_cast<float>(whole.samples);
  for (std::size_t tile = 0; tile < shares.size(); ++tile) {
    const TileShares& own = shares[tile];
    const float each_own = 1 / static_cast<float>(own.samples);
    for (int slot = 0; slot < tile_pixels; ++slot) {
      Float3 light = index ? own.lights[*index].at(slot) * each_own : whole.sums[tile].at(slot) * each;
      for (std::size_t i = 0; i < own.lights.size() && !index; ++i) light = light - own.lights[i].at(slot) * each_own;
      film.sums[tile].set(slot, max(light, Float3()));
      film.sums[tile].alpha[slot] = whole.sums[tile].alpha[slot] * each;
    }
  }
  return film;
}

/// A denoiser does not keep a sum, so each pixel's passes are scaled to the picture. Otherwise this only mends
/// rounding.
void fit_to_picture(std::vector<LightPass>& passes, const LinearRgbaImage& picture) {
  for (std::size_t i = 0; i < picture.pixels.size(); ++i) {
    glm::vec4 sum(0);
    for (const LightPass& pass : passes) sum += pass.light.pixels[i];
    for (int c = 0; c < 3; ++c) {
      for (LightPass& pass : passes) pass.light.pixels[i][c] *= sum[c] > 0 ? picture.pixels[i][c] / sum[c] : 0;
      if (!(sum[c] > 0)) passes.back().light.pixels[i][c] = picture.pixels[i][c];
    }
  }
}

/// Takes what lies on surfaces out of the last pass.
LinearRgbaImage split_off_indirect(LinearRgbaImage& rest, const LinearRgbaImage& coverage) {
  LinearRgbaImage indirect(rest.size);
  for (std::size_t i = 0; i < rest.pixels.size(); ++i) {
    indirect.pixels[i] = rest.pixels[i] * coverage.pixels[i].a;
    rest.pixels[i] -= indirect.pixels[i];
  }
  return indirect;
}

/// The background's comes last.
std::vector<LightPass> passes_of_lights(Engine& engine, const Shot& shot, const ExposedFilm& film,
                                        std::span<const TileShares> shares) {
  const auto light_of = [&](std::optional<std::size_t> index) {
    const ExposedFilm own = denoised_if_wanted(engine, shot, film_of_share(film, shares, index));
    return mean_of(shot, own.sums, own.samples);
  };
  UniqueNames names;
  for (const char* reserved : {"emission", "indirect", "background"}) names.take(reserved);
  std::vector<LightPass> passes;
  for (const std::string& name : light_names(*shot.prepared->scene)) {
    passes.push_back({names.take(layer_name(name)), light_of(passes.size())});
  }
  passes.push_back({"emission", light_of(passes.size())});
  LinearRgbaImage rest = light_of(std::nullopt);
  if (uses_radiosity(*shot.prepared) || uses_photons(*shot.prepared)) {
    const LinearRgbaImage coverage = mean_of_samples(engine, surface_shot(shot, Pass::albedo), film.samples);
    passes.push_back({"indirect", split_off_indirect(rest, coverage)});
  }
  passes.push_back({"background", std::move(rest)});
  return passes;
}

LinearRgbaImage shadow_on_floor(const Shot& shot, std::span<const TileShares> shares) {
  LinearRgbaImage shadow(shot.region.size);
  for (int tile = 0; tile < shot.tile_count(); ++tile) {
    for_each_pixel(shot, shot.job(tile), [&](int x, int y, int slot) {
      shadow.at(x, y).x = shares[tile].floor_shadow[slot] / static_cast<float>(shares[tile].samples);
    });
  }
  return shadow;
}

/// From the direct light with shadows and without.
LinearRgbaImage shadow_on_surfaces(Easel& easel, const RenderOptions& options) {
  constexpr int most_samples = 64;
  Scene scene = *easel.prepared->scene;
  scene.world.background = Background::transparent;
  scene.render.samples = std::min(easel.samples_taken, most_samples);
  scene.render.denoise = scene.render.wireframe = false;
  scene.render.view = RenderView::shaded;
  scene.render.bounces = 0;
  const auto direct_light = [&](Indirect indirect, bool shadows) {
    scene.render.indirect = indirect;
    scene.render.shadows = shadows;
    IndirectLight none;
    return draw_linear(easel.engine, none, prepare_on(easel.engine, scene, easel.prepared.get()),
                       {.camera = options.camera, .region = options.region});
  };
  LinearRgbaImage shadow = direct_light(std::min(scene.render.indirect, Indirect::occlusion), scene.render.shadows);
  const LinearRgbaImage open = direct_light(Indirect::none, false);
  for (std::size_t i = 0; i < shadow.pixels.size(); ++i) {
    const float whole = glm::dot(open.pixels[i], {1, 1, 1, 0});
    const float lacking = whole > 0 ? 1 - glm::dot(shadow.pixels[i], {1, 1, 1, 0}) / whole : 0;
    shadow.pixels[i].x = std::clamp(lacking, 0.0F, 1.0F) * open.pixels[i].a;
  }
  return shadow;
}

}  // namespace

void add_light_passes(Easel& easel, const PassChoice& choice, const RenderOptions& options, image::Layers& layers) {
  constexpr std::size_t most_lights = 64;  // Each takes as much memory as the picture does, three times over.
  const Scene& scene = *easel.prepared->scene;
  const bool by_light = choice.contains(PassKind::light);
  if (by_light && scene.lights.size() > most_lights) {
    throw UsageError(
        fmt::format("only {} lights can have passes, and the scene has {}", most_lights, scene.lights.size()), {}, 0,
        "leave 'light' out of the list of passes");
  }
  Shot shot = linear_shot(easel.engine, easel.prepared, options);
  if (by_light) shot.flat.method.learns = false;  // The radiance cache mixes the lights.
  std::vector<TileShares> shares(shot.tile_count(), {std::vector<TileColors>(by_light ? scene.lights.size() + 1 : 0)});
  ExposedFilm film = expose(easel.engine, easel.indirect, shot, options, &easel.samples_taken, shares);
  std::vector<LightPass> passes;
  if (by_light) passes = passes_of_lights(easel.engine, shot, film, shares);
  film = denoised_if_wanted(easel.engine, shot, std::move(film));
  LinearRgbaImage picture = mean_of(shot, film.sums, film.samples);
  if (by_light) fit_to_picture(passes, picture);

  const auto add = [&](const std::string& prefix, std::string_view letters, LinearRgbaImage image) {
    add_channels(layers, prefix, letters, cut_to(options.region, std::move(image)));
  };
  add("", "RGBA", std::move(picture));
  for (LightPass& pass : passes) add("light." + pass.name + ".", "RGB", std::move(pass.light));
  if (choice.contains(PassKind::shadow)) {
    add("shadow.", "Y",
        scene.world.floor == Floor::shadow ? shadow_on_floor(shot, shares) : shadow_on_surfaces(easel, options));
  }
}

}  // namespace raydial::render
