// The scene's camera seen from outside, tracing a coarse picture step by step. Every ray and colour in it is one that
// `explain` recorded.
#pragma once

#include "background/background_query.hpp"
#include "inspect/explain.hpp"
#include "session/live_view.hpp"

namespace raydial::ui {

struct TourStep {
  enum class Kind { camera_ray, hit, lit, blocked, unlit, reflected, refracted, color };

  Kind kind;
  Vec3 from{0};  ///< For a hit, its point.
  Vec3 to{0};    ///< For a hit, one unit along its normal.
  std::string caption;
  Vec3 light{0};  ///< Where a blocked shadow ray was heading.
  Pixel color;    ///< That lands in the cell.
};

/// In the order in which a ray tracer takes them. Rays that hit nothing are cut off at the length `far`.
std::vector<TourStep> tour_steps(const inspect::Explanation& explanation, double far);

class Tour {
 public:
  static constexpr std::array<int, 3> widths{8, 16, 32};

  Tour(const Document& document, LiveView& view, Simd simd, const Wake& wake);

  /// Moves the eye to where it sees both the camera and what that looks at.
  void open();
  void close();
  [[nodiscard]] bool is_open() const { return view_.outside.has_value(); }

  /// The document's, without indirect light: the rays that bring it are not drawn, and one sample of it is only noise.
  const std::shared_ptr<const Scene>& scene();

  /// Has the pixels explained again if the camera or the scene has changed.
  void follow();
  /// To be called once in every frame.
  void advance(double seconds);
  [[nodiscard]] bool is_moving() const { return is_open() && (playing_ || growth_ < 1); }

  void step_on();
  void step_back();
  void go_to(glm::ivec2 cell);
  void toggle_playing();
  void fill();
  void clear();
  void set_width(int columns);

  [[nodiscard]] bool playing() const { return playing_; }
  [[nodiscard]] Size grid() const { return filled_.size; }
  [[nodiscard]] glm::ivec2 cell() const { return cell_; }
  /// Nothing for a cell that has not been traced yet.
  [[nodiscard]] std::optional<Pixel> color_at(glm::ivec2 cell) const;
  /// The current cell's steps so far. The last is still growing until `growth` is 1.
  [[nodiscard]] std::span<const TourStep> taken() const {
    return std::span(steps_).first(std::min(taken_, steps_.size()));
  }
  [[nodiscard]] std::size_t step_count() const { return steps_.size(); }
  [[nodiscard]] double growth() const { return growth_; }

  /// The scene's camera, with the grid for its picture.
  [[nodiscard]] Projector camera() const { return {view_.camera, document_.scene().world, grid()}; }
  /// How far in front of it the image plane is drawn.
  [[nodiscard]] double plane_depth() const { return plane_depth_; }
  [[nodiscard]] Vec3 on_plane(const Vec2& place) const;

 private:
  struct Request {
    Traceable scene;
    CameraView sight;
    bool operator==(const Request&) const = default;
  };

  static Raster<inspect::Explanation> explain_all(Inspector& inspector, const Request& asked, const Progress& progress);
  [[nodiscard]] const inspect::Explanation* explanation_at(glm::ivec2 cell) const;
  [[nodiscard]] Camera find_viewpoint(const Vec3& target);
  void list_steps();
  /// Returns false if every cell is filled.
  bool go_to_next_cell();

  const Document& document_;
  LiveView& view_;
  std::shared_ptr<const Scene> source_;
  std::shared_ptr<const Scene> scene_;
  Raster<char> filled_;
  glm::ivec2 cell_{0};
  std::vector<TourStep> steps_;
  std::size_t taken_ = 0;
  double growth_ = 1;
  double plane_depth_ = 1;
  bool playing_ = false;
  bool was_moving_ = false;
  double steps_per_second_ = 1;
  double steps_owed_ = 0;
  BackgroundQuery<Request, Raster<inspect::Explanation>> query_;
};

}  // namespace raydial::ui
