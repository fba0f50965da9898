#include "analysis/compare.hpp"

#include <fmt/format.h>

#include "analysis/leftovers.hpp"
#include "analysis/search.hpp"
#include "base/text.hpp"
#include "io/disk.hpp"
#include "io/pictures.hpp"
#include "render/draw.hpp"

namespace raydial {
namespace {

/// Rounded down, so that 99% is never shown for less.
std::string percent(double share) { return fmt::format("{:g}%", std::floor(1000 * share + 1e-6) / 10); }

/// Soft shadows, textures and indirect light are only right with all the scene's samples.
Image draw_in_full(Engine& engine, const PreparedScene& prepared, Size size,
                   const std::function<void(double)>& progress) {
  auto scene = std::make_shared<Scene>(*prepared.scene);
  scene->render.size = size;
  IndirectLight indirect;
  return draw_image(engine, indirect, prepare(std::move(scene), &prepared), {.progress = progress});
}

void look_for_causes(Engine& engine, Studio& studio, const Picture& picture, Comparison& result) {
  const Lattice whole(picture.image.size, std::numeric_limits<int>::max());
  const bool speckled = !picture.lossy && is_speckled(picture.image);
  const Image cleaned = speckled ? without_specks(picture.image) : Image();
  Hypothesis best =
      find_causes(engine, studio, speckled ? cleaned : picture.image, level_tolerance * (picture.lossy ? 3 : 1));

  const Image ours = studio.draw(best, whole);
  const Image theirs = studio.undo_flips(picture.image, best, whole);
  const Likeness alike = likeness(engine, ours, theirs, picture.lossy);
  bool acne = false;
  if (speckled && alike.matching < 0.996) {
    Image unlit;
    studio.draw(best, whole, RenderView::ambient, &unlit, nullptr);
    acne = has_shadow_acne(ours, unlit, theirs, alike);
  }
  result.unrelated = !acne && !related(ours, theirs, alike);
  if (result.unrelated) return;
  result.findings = studio.findings(best);
  result.best_matching_pixels = alike.matching;
  if (acne) result.findings.push_back({"your surfaces are speckled with shadow acne", {}, "shadow_acne"});
  if (alike.matching >= matching_share) return;
  result.leftovers = find_leftovers(engine, studio, best, ours, theirs, alike);
  if (!best.has(Cause::mirrored)) return;
  // The settings mirror our picture too, and its pixels with it.
  const glm::bvec2 flips = studio.mirror_axes();
  for (Leftover& leftover : result.leftovers) {
    leftover.pixel =
        glm::mix(leftover.pixel, glm::ivec2(ours.size.width - 1, ours.size.height - 1) - leftover.pixel, flips);
  }
}

}  // namespace

Picture load_picture(const fs::path& file) {
  const std::string bytes = read_bytes(file);
  Picture picture{decode_image(bytes, file.string()), bytes.starts_with("\xFF\xD8")};
  for (Pixel& pixel : picture.image.pixels) pixel.a = 255;
  return picture;
}

std::vector<std::string> Comparison::settings() const {
  std::vector<std::string> all;
  for (const Finding& finding : findings) all.insert(all.end(), finding.settings.begin(), finding.settings.end());
  return all;
}

std::vector<std::string> Comparison::faults() const {
  std::vector<std::string> all;
  if (unrelated) all.emplace_back("unrelated");
  for (const Finding& finding : findings) {
    if (!finding.fault.empty()) all.push_back(finding.fault);
  }
  return all;
}

Comparison compare(Engine& engine, const std::shared_ptr<const PreparedScene>& prepared,
                   const std::optional<RtSettings>& rt, const Picture& picture,
                   const std::function<void(double)>& progress) {
  const Size size = picture.image.size;
  Studio studio(engine, prepared, rt);
  Comparison result{.ours = studio.draw({}, Lattice(size, std::numeric_limits<int>::max()))};
  Likeness alike = likeness(engine, result.ours, picture.image, picture.lossy);
  if (alike.matching < matching_share && (!rt || prepared->scene->render.indirect != Indirect::none)) {
    result.ours = draw_in_full(engine, *prepared, size, [&](double share) { progress(0.7 * share); });
    alike = likeness(engine, result.ours, picture.image, picture.lossy);
  }
  result.matching_pixels = result.best_matching_pixels = alike.matching;
  result.match = alike.matching >= matching_share;
  result.difference = difference_picture(result.ours, picture.image, alike);
  // How many pictures the search will draw is not known, so the share only nears the end.
  studio.before_drawing = [&progress, left = 0.3]() mutable { progress(1 - (left *= 0.98)); };
  if (!result.match) look_for_causes(engine, studio, picture, result);
  return result;
}

std::string verdict(const Comparison& comparison) {
  const std::string share = percent(comparison.matching_pixels);
  if (comparison.match) return fmt::format("The pictures match: {} of pixels agree.", share);
  if (comparison.unrelated) {
    return fmt::format("This picture seems unrelated to the scene: {} of pixels match, and no convention explains it.",
                       share);
  }
  if (comparison.findings.empty()) {
    return fmt::format("The pictures differ: {} of pixels match. None of the usual causes explains it.", share);
  }
  std::string text;
  const std::size_t count = comparison.findings.size();
  for (std::size_t i = 0; i < count; ++i) {
    text += (i == 0 ? "" : i + 1 == count ? ", and " : ", ") + comparison.findings[i].words;
  }
  text = capitalised(text);
  const std::vector<std::string> faults = comparison.faults();
  const auto has = [&](const char* fault) { return std::ranges::count(faults, fault) > 0; };
  text += has("shadow_acne")
              ? fmt::format(". With the specks still counted, {} of pixels match.",
                            percent(comparison.best_matching_pixels))
              : fmt::format(". With that, {} of pixels match.", percent(comparison.best_matching_pixels));
  if (has("upside_down")) text += " Rows run from the top down on a screen, but from the bottom up in a BMP file.";
  if (has("swapped_channels")) text += " A BMP file holds each pixel as blue, green, red.";
  if (has("shadow_beyond_light")) text += " A shadow ray must stop at the light.";
  if (has("shadow_acne")) text += " Start each shadow ray a little off the surface, along the normal.";
  return text;
}

std::string describe(const Leftover& leftover) {
  const std::string share = percent(std::max(leftover.share, 0.001));
  if (leftover.object.empty()) {
    return fmt::format("{} of pixels: something else where there should be background", share);
  }
  const std::string place =
      leftover.line > 0 ? fmt::format("{} (line {})", leftover.object, leftover.line) : leftover.object;
  return fmt::format("{} of pixels: the {} {} {}", share, leftover.kind, leftover.kind == "shadow" ? "on" : "of",
                     place);
}

Image side_by_side(const Comparison& comparison, const Image& picture) {
  const auto [width, height] = picture.size;
  Image sheet({3 * width, height});
  int left = 0;
  for (const Image* part : {&comparison.ours, &picture, &comparison.difference}) {
    for (int y = 0; y < height; ++y) std::copy_n(&part->at(0, y), width, &sheet.at(left, y));
    left += width;
  }
  return sheet;
}

}  // namespace raydial
