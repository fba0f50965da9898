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

std::string place_of(const Leftover& leftover) {
  if (leftover.object.empty()) return "the background";
  const std::string_view preposition = leftover.kind == "reflection"                               ? "in"
                                       : leftover.kind == "shadow" || leftover.kind == "highlight" ? "on"
                                                                                                   : "of";
  return fmt::format("the {} {} {}", leftover.kind, preposition, object_words(leftover.object, leftover.line));
}

}  // namespace

std::string listed(std::span<const Finding> findings) {
  std::string text;
  for (std::size_t i = 0; i < findings.size(); ++i) {
    text += (i == 0 ? "" : i + 1 == findings.size() ? ", and " : ", ") + findings[i].words;
  }
  return text;
}

std::string object_words(std::string_view name, int line) {
  return line > 0 ? fmt::format("{} (line {})", name, line) : std::string(name);
}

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
  if (verdict == Verdict::unrelated) all.emplace_back("unrelated");
  for (const Finding& finding : findings) {
    // Scripts know these three by their settings alone.
    const auto is_known = [&](std::string_view start) { return finding.settings[0].starts_with(start); };
    if (finding.settings.empty() ||
        (finding.kind != Finding::Kind::choice &&
         std::ranges::none_of(std::array{"rt.", "render.shadows", "render.transfer"}, is_known))) {
      all.push_back(finding.name);
    }
  }
  return all;
}

std::string verdict(const Comparison& comparison) {
  return (comparison.findings.empty() ? "" : capitalised(listed(comparison.findings)) + ". ") + outcome(comparison);
}

std::string outcome(const Comparison& comparison) {
  const std::string share = percent(comparison.matching_pixels);
  const std::string_view noise = comparison.in_noise ? ", within their noise" : "";
  const auto has = [&](Cause cause) {
    return std::ranges::any_of(comparison.findings, [&](const Finding& finding) { return is_named(finding, cause); });
  };
  if (comparison.verdict == Verdict::match) {
    return fmt::format("The pictures match: {} of pixels agree{}.", share, noise);
  }
  if (comparison.verdict == Verdict::unrelated) {
    return "This picture seems unrelated to the scene: its outlines fit no view of it.";
  }
  if (has(Cause::blank)) return "It shows nothing of the scene, so there is nothing to fit.";
  const bool is_speckled = !comparison.in_noise && has(Cause::speckled);
  const std::string text =
      comparison.findings.empty()
          ? fmt::format("The pictures differ: {} of pixels match{}.", share, noise)
          : fmt::format("{}, {} of pixels match{}.", is_speckled ? "With the specks still counted" : "With that",
                        percent(comparison.best_matching_pixels), noise);
  if (is_speckled) return text;
  if (comparison.best_matching_pixels >= matching_share) {
    if (!comparison.leftovers.empty()) {
      return fmt::format("{} I cannot tell why there is a difference in {}.", text, place_of(comparison.leftovers[0]));
    }
    return text + (comparison.verdict == Verdict::unsure ? " I cannot tell whether that is a bug." : "");
  }
  if (!comparison.outlines_fit) {
    return text + " It seems to be this scene, but I cannot tell why some of its outlines lie elsewhere.";
  }
  return text + (comparison.findings.empty() ? " The outlines fit, but I cannot tell why the shading differs."
                                             : " The outlines fit, but I cannot tell why the rest differs.");
}

std::string describe(const Leftover& leftover) {
  constexpr double least_shown = 0.001;
  return fmt::format("{} of pixels: {}", percent(std::max(leftover.share, least_shown)),
                     leftover.object.empty() ? "something else where there should be background" : place_of(leftover));
}

std::string describe(const Region& crop) {
  return fmt::format("The picture is the {}x{} pixels at {},{} of this screenshot.", crop.size.width, crop.size.height,
                     crop.x, crop.y);
}

std::string_view name_of(Finding::Kind kind) {
  return std::array{"bug", "choice", "doubt"}[static_cast<std::size_t>(kind)];
}

std::string_view name_of(Verdict verdict) {
  return std::array{"match", "convention", "bug", "unsure", "unrelated"}[static_cast<std::size_t>(verdict)];
}

std::string_view headline(Verdict verdict) {
  return std::array{"Right", "Right, by other conventions", "There is a bug", "Different, and I cannot tell why",
                    "Not this scene"}[static_cast<std::size_t>(verdict)];
}

Image side_by_side(const Comparison& comparison) {
  const auto [width, height] = comparison.theirs.size;
  Image sheet({3 * width, height});
  int left = 0;
  for (const Image* part : {&comparison.theirs, &comparison.fitted, &comparison.difference}) {
    for (int y = 0; y < height; ++y) std::copy_n(&part->at(0, y), width, &sheet.at(left, y));
    left += width;
  }
  return sheet;
}

}  // namespace raydial::compare
