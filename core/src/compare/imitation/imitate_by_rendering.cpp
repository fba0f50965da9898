// Light that bounces follows no short formula, so each suspect is drawn by the renderer itself, small and briefly.
#include <fmt/format.h>

#include <map>

#include "base/text.hpp"
#include "compare/camera/camera_guess.hpp"
#include "compare/imitation/imitation.hpp"
#include "compare/pixels/crops.hpp"
#include "compare/pixels/noise.hpp"
#include "render/draw.hpp"
#include "render/finishing.hpp"

namespace raydial::compare {
namespace {

constexpr int brief_points = 250'000;

int brief_samples(const render::Shot& shot) {
  constexpr double most_paths = 2.5e6, samples_in_noise = 64;
  const double wanted = is_noisy(*shot.prepared) ? samples_in_noise : shot.prepared->scene->render.samples;
  return static_cast<int>(std::clamp(most_paths / area_of(shot.region.size), 1.0, wanted));
}

/// Ray Tracing in One Weekend has had both kinds. Nothing if the scene has no fuzz.
std::optional<Finding> other_fuzz_finding(const Scene& scene) {
  std::vector<std::string> settings;
  bool within = false;
  for (const auto& [name, material] : scene.materials) {
    if (material.model != MaterialModel::fuzzed_mirror || material.fuzz == 0) continue;
    if (settings.empty()) within = !material.fuzz_within;
    settings.push_back(fmt::format("materials.{}.fuzz_within={}", name, within));
  }
  if (settings.empty()) return std::nullopt;
  return finding_of(Cause::other_fuzz, settings,
                    within ? "within the unit ball, as the book did before version 4.0"
                           : "the unit sphere's surface, as the book does from version 4.0");
}

class RenderedHypotheses {
 public:
  RenderedHypotheses(const SearchContext& context, const Setup& setup, const BriefRender& render, const Image& picture,
                     bool lossy)
      : context_(context),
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
    constexpr int enough_bounces = 6;
    constexpr double most_left = 0.5;
    const RenderSettings& own = setup_.scene().render;
    const bool is_path = setup_.prepared().flat.method.integrator == Integrator::path;
    std::vector transfers{own.transfer};
    for (const Transfer other : {Transfer::linear, Transfer::gamma2, Transfer::srgb}) {
      if (other != own.transfer && own.view == RenderView::shaded) transfers.push_back(other);
    }
    const auto try_cause = [&](const Finding& cause) {
      try_render({context_, setup_, cause.settings}, {cause}, transfers, false);
    };
    try_render(render_, {}, transfers, is_path);
    if (!setup_.prepared().flat.lights.lamps.empty() && !is_settled()) try_cause(shadows_finding(!own.shadows));
    if (const auto fuzz = other_fuzz_finding(setup_.scene()); fuzz && best_.likeness.matching < 1) try_cause(*fuzz);
    // Each further bounce only nears the scene's own picture, so the first that gains nothing on a match ends this.
    for (int bounces = 1; is_path && bounces < std::min(own.bounces, enough_bounces); ++bounces) {
      if (is_settled() && !last_render_won_) break;
      try_cause(
          finding_of(Cause::few_bounces, {fmt::format("render.bounces={}", bounces)}, counted(bounces, "bounce")));
    }
    // What leaves most of the difference standing is not its cause.
    return 1 - best_.likeness.matching < most_left * (1 - plain_->likeness.matching) ? best_ : *plain_;
  }

 private:
  [[nodiscard]] bool is_settled() const { return best_.likeness.matching >= matching_share; }

  void try_render(BriefRender render, const std::vector<Finding>& causes, std::span<const Transfer> transfers,
                  bool may_be_darker) {
    last_render_won_ = false;
    render::Shot& shot = render.shot;
    Image& ours = render.image;
    for (const Transfer transfer : transfers) {
      std::vector<Finding> findings = causes;
      if (transfer != transfers[0]) {
        findings.push_back(transfer_finding(transfer));
        shot.tone_map.transfer = transfer;
        render::develop(context_.engine(), shot, render.film, brief_samples(shot), ours);
      }
      if (!theirs_.contains(transfer)) theirs_[transfer] = block_means(picture_, best_.lattice, Response(transfer));
      offer(ours, transfer, findings, 0);
      if (may_be_darker) try_darker(ours, transfer, findings);
    }
  }

  void offer(const Image& ours, Transfer transfer, const std::vector<Finding>& findings, double extra_penalty) {
    constexpr double cost_if_none_match = 1.03, cost_per_level = 0.01, cost_per_finding = 1.1;
    const Image& theirs = theirs_.at(transfer);
    NoisyLikeness alike = is_noisy(setup_.prepared())
                              ? likeness_in_noise(ours, theirs, Response(transfer))
                              : NoisyLikeness{likeness(context_.engine(), ours, theirs, lossy_)};
    const double cost = (cost_if_none_match - alike.matching + cost_per_level * alike.error + extra_penalty) *
                        std::pow(cost_per_finding, findings.size());
    if (cost >= least_) return;
    least_ = cost;
    last_render_won_ = true;
    best_ = {best_.lattice, ours, theirs, std::move(alike), {}, findings, lossy_};
    if (is_noisy(setup_.prepared())) best_.noise = transfer;
    if (!plain_) plain_ = best_;
  }

  /// A ray that hits the surface that it starts on is dimmed again. How often depends on rounding, and so on the
  /// object.
  void try_darker(Image ours, Transfer transfer, std::vector<Finding> findings) {
    constexpr double undimmed = 0.9, black = 0.02;  // Shares of the light that is kept.
    constexpr double as_bright = 0.97, few_undimmed = 0.1;
    constexpr double least_light = 1e-6;  // So that nothing is divided by zero.
    const Response response(transfer);
    const Image& theirs = theirs_.at(transfer);
    Raster<std::int32_t> primitives(ours.size);
    context_.for_each(ours.size.height, [&](Tracer& tracer, int j) {
      std::ranges::transform(trace_pixels(tracer, setup_, best_.lattice.row(j), ShadowDetail::none).all,
                             &primitives.at(0, j), &PixelHit::primitive);
    });
    std::map<std::int32_t, std::pair<Vec3, Vec3>> sums;
    const auto width = static_cast<std::size_t>(ours.size.width);
    for (std::size_t i = 0; i < ours.pixels.size(); ++i) {
      auto& [own, other] = sums.try_emplace(primitives.pixels[i], Vec3(least_light), Vec3(0)).first->second;
      // A pixel on an outline holds some of what lies behind.
      const auto is_same = [&](std::size_t near) {
        return near >= ours.pixels.size() || primitives.pixels[near] == primitives.pixels[i];
      };
      if (!std::ranges::all_of(std::array{i - 1, i + 1, i - width, i + width}, is_same)) continue;
      own += response.light(ours.pixels[i]);
      other += response.light(theirs.pixels[i]);
    }
    sums.erase(no_primitive);
    double before = least_light;
    double after = 0;
    double undimmed_light = 0;
    for (std::size_t i = 0; i < ours.pixels.size(); ++i) {
      if (primitives.pixels[i] == no_primitive) continue;
      const auto& [own, other] = sums.at(primitives.pixels[i]);
      const Vec3 light = response.light(ours.pixels[i]);
      const Vec3 dimmed = light * glm::min(other / own, 1.0);
      before += glm::dot(light, Vec3(1));
      after += glm::dot(dimmed, Vec3(1));
      if (glm::dot(other - as_bright * own, Vec3(1)) > 0) undimmed_light += glm::dot(light, Vec3(1));
      ours.pixels[i] = response.pixel(dimmed);
    }
    const double kept = after / before;
    if (kept > undimmed) return;
    const Cause cause = kept < black ? Cause::no_bounces : Cause::darkened;
    findings.push_back(finding_of(cause, {}, 100 * (1 - kept)));
    // Where some surfaces are as bright as ours, the others may just have darker colours.
    if (undimmed_light > few_undimmed * before) findings.back().kind = Finding::Kind::doubt;
    offer(ours, transfer, findings, hypothesis(cause).penalty);
  }

  const SearchContext& context_;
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

void Imitation::measure(Engine& engine) {
  likeness = noise ? likeness_in_noise(ours, theirs, Response(*noise)) : compare::likeness(engine, ours, theirs, lossy);
}

bool is_noisy(const PreparedScene& prepared) {
  const Scene& scene = *prepared.scene;
  return (scene.render.indirect != Indirect::none && prepared.flat.pass == Pass::light) || scene.camera.aperture > 0 ||
         std::ranges::any_of(prepared.flat.lights.lamps, [](const Lamp& lamp) { return lamp.radius > 0; });
}

Image draw_briefly(const SearchContext& context, const render::Shot& shot, render::Film* film) {
  Image image;
  render::IndirectLight indirect;
  render::Film own_film;
  if (film == nullptr && render::needs_whole_film(shot)) film = &own_film;
  render::take_samples(context.engine(), indirect, shot,
                       {.samples = brief_samples(shot), .film = film, .image = &image},
                       [&](double /*share*/) { context.pause(); });
  if (render::needs_whole_film(shot)) render::develop(context.engine(), shot, *film, brief_samples(shot), image);
  return image;
}

BriefRender::BriefRender(const SearchContext& context, const Setup& setup, std::span<const std::string> settings)
    : lattice(setup.viewpoint.crop, brief_points),
      shot(context.shot(setup, lattice, settings)),
      image(draw_briefly(context, shot, &film)) {}

const BriefRender& PlainRenders::within(const Region& crop) {
  if (!last_ || !same_region(last_->lattice.crop, crop)) last_.emplace(context_, plain_guess(context_, crop));
  return *last_;
}

Imitation imitate_as_it_stands(const SearchContext& context, const Setup& setup, const BriefRender& render,
                               const Image& picture, bool lossy) {
  return RenderedHypotheses(context, setup, render, picture, lossy).try_none();
}

Imitation imitate_by_rendering(const SearchContext& context, const Setup& setup, const BriefRender& render,
                               const Image& picture, bool lossy) {
  return RenderedHypotheses(context, setup, render, picture, lossy).try_all();
}

}  // namespace raydial::compare
