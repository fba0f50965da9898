// Light that bounces follows no short formula, so each suspect is drawn by the renderer itself, small and briefly.
#include <fmt/format.h>

#include <map>

#include "base/text.hpp"
#include "compare/crops.hpp"
#include "compare/findings.hpp"
#include "compare/imitation.hpp"
#include "compare/noise.hpp"
#include "render/draw.hpp"

namespace raydial {
namespace {

int brief_samples(const Shot& shot) {
  constexpr double most_paths = 2.5e6;
  const double wanted = is_noisy(*shot.prepared) ? 64 : shot.prepared->scene->render.samples;
  return static_cast<int>(std::clamp(most_paths / area_of(shot.region.size), 1.0, wanted));
}

Finding bounces_finding(int bounces) {
  return {Finding::Kind::bug, "too_few_bounces",
          bounces == 0 ? "your rays stop at the first surface"
                       : fmt::format("your rays stop after {}, which is too few", counted(bounces, "bounce")),
          "The book's max_depth counts the camera's ray too, and is 50: if (depth <= 0) return black",
          bounces == 0 ? std::vector<std::string>() : std::vector{fmt::format("render.bounces={}", bounces)}};
}

class Suspects {
 public:
  Suspects(const Studio& studio, const Setup& setup, const BriefRender& render, const Image& picture, bool lossy)
      : studio_(studio),
        setup_(setup),
        render_(render),
        picture_(picture),
        lossy_(lossy),
        best_{.lattice = render.lattice} {}

  Imitation try_none() {
    try_render(render_, {}, std::array{setup_.scene().render.transfer}, false);
    return best_;
  }

  Imitation try_all() {
    const RenderSettings& own = setup_.scene().render;
    const bool is_path = setup_.prepared().flat.method.integrator == Integrator::path;
    std::vector transfers{own.transfer};
    for (const Transfer other : {Transfer::linear, Transfer::gamma2, Transfer::srgb}) {
      if (other != own.transfer && own.view == RenderView::shaded) transfers.push_back(other);
    }
    const auto try_cause = [&](const Finding& cause) {
      try_render({studio_, setup_, cause.settings}, {cause}, transfers, false);
    };
    try_render(render_, {}, transfers, is_path);
    if (!setup_.prepared().flat.lights.lamps.empty() && !is_settled()) try_cause(shadows_finding(!own.shadows));
    // Each further bounce only nears the scene's own picture, so the first that gains nothing on a match ends this.
    for (int bounces = 1; is_path && bounces < std::min(own.bounces, 6); ++bounces) {
      if (is_settled() && !last_render_won_) break;
      try_cause(bounces_finding(bounces));
    }
    // What leaves most of the difference standing is not its cause.
    return 1 - best_.likeness.matching < 0.5 * (1 - plain_->likeness.matching) ? best_ : *plain_;
  }

 private:
  [[nodiscard]] bool is_settled() const { return best_.likeness.matching >= matching_share; }

  void try_render(BriefRender render, const std::vector<Finding>& causes, std::span<const Transfer> transfers,
                  bool may_be_darker) {
    last_render_won_ = false;
    Shot& shot = render.shot;
    Image& ours = render.image;
    for (const Transfer transfer : transfers) {
      std::vector<Finding> findings = causes;
      if (transfer != transfers[0]) {
        findings.push_back(transfer_finding(transfer));
        shot.tone_map.transfer = transfer;
        sweep(studio_.engine(), shot,
              {.first_sample = brief_samples(shot), .samples = 0, .film = &render.film, .image = &ours});
      }
      if (!theirs_.contains(transfer)) theirs_[transfer] = block_means(picture_, best_.lattice, Response(transfer));
      offer(ours, transfer, findings, 0);
      if (may_be_darker) try_darker(ours, transfer, findings);
    }
  }

  void offer(const Image& ours, Transfer transfer, const std::vector<Finding>& findings, double extra_price) {
    const Image& theirs = theirs_.at(transfer);
    NoisyLikeness alike = is_noisy(setup_.prepared()) ? likeness_in_noise(ours, theirs, Response(transfer))
                                                      : NoisyLikeness{likeness(studio_.engine(), ours, theirs, lossy_)};
    const double cost = (1.03 - alike.matching + 0.01 * alike.error + extra_price) * std::pow(1.1, findings.size());
    if (cost >= least_) return;
    least_ = cost;
    last_render_won_ = true;
    best_ = {best_.lattice, ours, theirs, std::move(alike), {}, findings};
    if (!plain_) plain_ = best_;
  }

  /// A ray that hits the surface that it starts on is dimmed again. How often depends on rounding, and so on the
  /// object.
  void try_darker(Image ours, Transfer transfer, std::vector<Finding> findings) {
    const Response response(transfer);
    const Image& theirs = theirs_.at(transfer);
    Raster<std::int32_t> primitives(ours.size);
    studio_.for_each(ours.size.height, [&](Tracer& tracer, int j) {
      std::ranges::transform(look(tracer, setup_, best_.lattice.row(j), ShadowDetail::none).all, &primitives.at(0, j),
                             &Spot::primitive);
    });
    std::map<std::int32_t, std::pair<Vec3, Vec3>> sums;
    const auto width = static_cast<std::size_t>(ours.size.width);
    for (std::size_t i = 0; i < ours.pixels.size(); ++i) {
      auto& [own, other] = sums.try_emplace(primitives.pixels[i], Vec3(1e-6), Vec3(0)).first->second;
      // A pixel on an outline holds some of what lies behind.
      const auto is_same = [&](std::size_t near) {
        return near >= ours.pixels.size() || primitives.pixels[near] == primitives.pixels[i];
      };
      if (!std::ranges::all_of(std::array{i - 1, i + 1, i - width, i + width}, is_same)) continue;
      own += response.light(ours.pixels[i]);
      other += response.light(theirs.pixels[i]);
    }
    sums.erase(no_primitive);
    double before = 1e-6;
    double after = 0;
    for (std::size_t i = 0; i < ours.pixels.size(); ++i) {
      if (primitives.pixels[i] == no_primitive) continue;
      const auto& [own, other] = sums.at(primitives.pixels[i]);
      const Vec3 light = response.light(ours.pixels[i]);
      const Vec3 dimmed = light * glm::min(other / own, 1.0);
      before += glm::dot(light, Vec3(1));
      after += glm::dot(dimmed, Vec3(1));
      ours.pixels[i] = response.pixel(dimmed);
    }
    const double kept = after / before;
    if (kept > 0.9) return;
    findings.push_back(
        kept < 0.02
            ? bounces_finding(0)
            : Finding{Finding::Kind::bug, "shadow_acne",
                      fmt::format("your surfaces are {:.0f}% too dark, as shadow acne makes them", 100 * (1 - kept)),
                      "Unless your albedo is lower than the scene's, a ray hits the surface that it starts on. Skip "
                      "hits with t < 0.001"});
    offer(ours, transfer, findings, 0.02);
  }

  const Studio& studio_;
  const Setup& setup_;
  const BriefRender& render_;
  const Image& picture_;
  bool lossy_;
  std::map<Transfer, Image> theirs_;
  Imitation best_;
  std::optional<Imitation> plain_;
  double least_ = infinity;
  bool last_render_won_ = false;
};

}  // namespace

bool is_noisy(const PreparedScene& prepared) {
  const Scene& scene = *prepared.scene;
  return (scene.render.indirect != Indirect::none && prepared.flat.pass == Pass::light) || scene.camera.aperture > 0 ||
         std::ranges::any_of(prepared.flat.lights.lamps, [](const Lamp& lamp) { return lamp.radius > 0; });
}

Image draw_briefly(const Studio& studio, const Shot& shot, Film* film) {
  Image image;
  IndirectLight indirect;
  take_samples(studio.engine(), indirect, shot, {.samples = brief_samples(shot), .film = film, .image = &image},
               [&](double /*share*/) { studio.pause(); });
  return image;
}

BriefRender::BriefRender(const Studio& studio, const Setup& setup, std::span<const std::string> settings)
    : lattice(setup.viewpoint.crop, 250'000),
      shot(studio.shot(setup, lattice, settings)),
      image(draw_briefly(studio, shot, &film)) {}

const BriefRender& PlainRenders::within(const Region& crop) {
  if (!last_ || !same_region(last_->lattice.crop, crop)) last_.emplace(studio_, plain_guess(studio_, crop));
  return *last_;
}

Imitation imitate_as_it_stands(const Studio& studio, const Setup& setup, const BriefRender& render,
                               const Image& picture, bool lossy) {
  return Suspects(studio, setup, render, picture, lossy).try_none();
}

Imitation imitate_by_rendering(const Studio& studio, const Setup& setup, const BriefRender& render,
                               const Image& picture, bool lossy) {
  return Suspects(studio, setup, render, picture, lossy).try_all();
}

}  // namespace raydial
