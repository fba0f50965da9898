// The scene as other programs might read it, ready for rays.
#pragma once

#include "compare/pixels/viewpoint.hpp"
#include "io/rt/rt.hpp"
#include "render/shot.hpp"

namespace raydial::compare {

/// The scene under one choice of the `rt.*` settings.
struct Reading {
  io::RtSettings rt;
  std::shared_ptr<const PreparedScene> prepared;
};

/// Which of a ray's crossings count as hits.
enum class HitRule {
  nearest,
  far_root,      ///< Of a sphere, only where the ray leaves it.
  near_root,     ///< Of a sphere, only where the ray enters it.
  plane_fronts,  ///< Of a plane, only on its normal's side.
  plane_backs,
};

/// What the pixels of the user's picture show, before any shading.
struct Setup {
  const Reading* reading = nullptr;
  Viewpoint viewpoint;
  HitRule hit_rule = HitRule::nearest;

  [[nodiscard]] const PreparedScene& prepared() const { return *reading->prepared; }
  [[nodiscard]] const Scene& scene() const { return *prepared().scene; }
};

/// The kernels' camera for a picture of the crop in which each pixel stands for a `cell` of the user's.
FlatCamera camera_of(const Setup& setup, const Vec2& cell);

class SearchContext {
 public:
  /// `rt` is what the scene was read with, if it is a .rt file's. `pause` is called often, and may throw to give up.
  SearchContext(Engine& engine, const std::shared_ptr<const PreparedScene>& base,
                const std::optional<io::RtSettings>& rt, std::function<void()> pause);

  /// Setups that were made before it are no longer valid.
  void add_other_readings();

  [[nodiscard]] Engine& engine() const { return engine_; }
  [[nodiscard]] const Scene& scene() const { return *readings_[0].prepared->scene; }
  [[nodiscard]] bool is_rt() const { return is_rt_; }
  [[nodiscard]] bool has_shape(std::initializer_list<Shape> shapes) const;

  /// The scene's own first, and then all that change something in it.
  [[nodiscard]] std::span<const Reading> readings() const { return readings_; }
  /// The scene's camera, and then those of its views that differ.
  [[nodiscard]] std::span<const View> views() const { return views_; }

  void pause() const { pause_(); }

  /// Calls `work(tracer, i)` for each i below `count`, in parallel.
  void for_each(std::size_t count, const std::function<void(Tracer&, int)>& work) const;

  [[nodiscard]] Reading changed(const Reading& reading, std::span<const std::string> settings) const;

  /// Raydial's own shot of a setup with some more settings, in which each pixel is a block of the lattice.
  [[nodiscard]] render::Shot shot(const Setup& setup, const Lattice& lattice,
                                  std::span<const std::string> settings) const;

 private:
  Engine& engine_;
  std::function<void()> pause_;
  bool is_rt_;
  std::vector<Reading> readings_;
  std::vector<View> views_;
};

}  // namespace raydial::compare
