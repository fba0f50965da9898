// A comparison in words.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "base/text.hpp"
#include "compare/hypotheses/hypotheses.hpp"
#include "image/pictures.hpp"
#include "platform/disk.hpp"

namespace raydial::compare {
namespace {

/// Rounded down, so that 99% is never shown for less.
std::string percent(double share) { return fmt::format("{:g}%", std::floor(1000 * share + 1e-6) / 10); }

std::string listed(std::span<const Finding> findings) {
  std::string text;
  for (std::size_t i = 0; i < findings.size(); ++i) {
    text += (i == 0 ? "" : i + 1 == findings.size() ? ", and " : ", ") + findings[i].words;
  }
  return capitalised(text);
}

}  // namespace

Picture load_picture(const fs::path& file) {
  const std::string bytes = platform::read_bytes(file);
  Picture picture{image::decode_image(bytes, file.string()), bytes.starts_with("\xFF\xD8")};
  picture.in_srgb = image::converted_to_srgb(picture.image, bytes);
  return picture;
}

std::vector<std::string> settings_of(std::span<const Finding> findings) {
  std::vector<std::string> all;
  for (const Finding& finding : findings) {
    for (const std::string& setting : finding.settings) {
      if (std::ranges::count(all, setting) == 0) all.push_back(setting);
    }
  }
  return all;
}

std::vector<std::string> Comparison::faults() const {
  std::vector<std::string> all;
  if (unrelated) all.emplace_back("unrelated");
  for (const Finding& finding : findings) {
    // Scripts know these three by their settings alone.
    const auto is_known = [&](std::string_view start) { return finding.settings[0].starts_with(start); };
    if (finding.settings.empty() ||
        (finding.kind == Finding::Kind::bug &&
         std::ranges::none_of(std::array{"rt.", "render.shadows", "render.transfer"}, is_known))) {
      all.push_back(finding.name);
    }
  }
  return all;
}

std::string verdict(const Comparison& comparison) {
  return (comparison.findings.empty() ? "" : listed(comparison.findings) + ". ") + outcome(comparison);
}

std::string outcome(const Comparison& comparison) {
  constexpr double explained_share = 0.95;
  const std::string share = percent(comparison.matching_pixels);
  const std::string_view noise = comparison.in_noise ? ", within their noise" : "";
  if (comparison.match) return fmt::format("The pictures match: {} of pixels agree{}.", share, noise);
  if (comparison.unrelated) return "This picture seems unrelated to the scene: its outlines fit no view of it.";
  std::string text = fmt::format("The pictures differ: {} of pixels match{}.", share, noise);
  if (!comparison.findings.empty()) {
    const bool is_speckled = !comparison.in_noise && is_named(comparison.findings.back(), Cause::speckled);
    text = fmt::format("{}, {} of pixels match{}.", is_speckled ? "With the specks still counted" : "With that",
                       percent(comparison.best_matching_pixels), noise);
    if (is_speckled || comparison.best_matching_pixels >= explained_share) return text;
  }
  if (!comparison.outlines_fit) return text + " It seems to be this scene, but some of its outlines lie elsewhere.";
  return text + (comparison.findings.empty()
                     ? " The outlines fit, but no usual cause explains the shading."
                     : " The outlines fit, but no usual cause explains the rest of the shading.");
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

std::string describe(const Region& crop) {
  return fmt::format("The picture is the {}x{} pixels at {},{} of this screenshot.", crop.size.width, crop.size.height,
                     crop.x, crop.y);
}

std::string_view name_of(Finding::Kind kind) { return kind == Finding::Kind::bug ? "bug" : "choice"; }

Image side_by_side(const Comparison& comparison) {
  const auto [width, height] = comparison.theirs.size;
  Image sheet({3 * width, height});
  int left = 0;
  for (const Image* part : {&comparison.ours, &comparison.theirs, &comparison.difference}) {
    for (int y = 0; y < height; ++y) std::copy_n(&part->at(0, y), width, &sheet.at(left, y));
    left += width;
  }
  return sheet;
}

}  // namespace raydial::compare
