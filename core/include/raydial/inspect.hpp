// Picking and measuring: what is where in a scene, and how large it is. Places and lengths are the world's.
#pragma once

#include <array>
#include <functional>
#include <memory>
#include <optional>
#include <raydial/render.hpp>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace raydial {

class Engine;

/// A camera and the size of its picture.
struct CameraView {
  Camera camera;
  Size size;
  bool operator==(const CameraView&) const = default;
};

/// A scene that is ready for rays. It is cheap to copy, and any thread may use it.
struct Traceable {
  /// What a live picture was drawn from. Nothing if there is no picture, or its scene could not be drawn.
  static std::optional<Traceable> of(const Frame* frame);

  [[nodiscard]] const Scene& scene() const;
  bool operator==(const Traceable&) const = default;

  // For Raydial's own tools, as in `Frame`.
  std::shared_ptr<const PreparedScene> prepared;
  std::shared_ptr<const LightCache> light;
};

/// What a ray meets first.
struct Pick {
  int object = 0;  ///< An index into `Scene::objects`.
  int part = -1;   ///< Which of a model's parts; -1 for any other object.
  Vec3 point{0};
  Vec3 normal{0};  ///< The one that shades the point, on the ray's side.
};

/// Answers the questions that take rays. Use it from one thread at a time.
class Inspector {
 public:
  explicit Inspector(const Hardware& hardware = {});
  Inspector(const Inspector&) = delete;
  Inspector& operator=(const Inspector&) = delete;
  ~Inspector();

  /// Throws `Error` if the scene is not valid.
  Traceable prepare(Scene scene);

  /// The first thing along a ray. The direction may have any length but 0.
  std::optional<Pick> pick(const Traceable& scene, const Vec3& origin, const Vec3& direction);
  /// The thing at a place in the picture. The centre of the top left pixel is 0.5, 0.5.
  std::optional<Pick> pick(const Traceable& scene, const CameraView& view, const Vec2& pixel);

  /// The index of the object at the centre of each pixel of `region`, or -1. The region is part of a picture of the
  /// size `coarse` that shows just what `view` does. If a part is given, all other parts count as nothing.
  Raster<int> object_map(const Traceable& scene, const CameraView& view, Size coarse, const Region& region,
                         int part = -1);

  /// The exposure, in stops, at which the view is neither dim nor washed out.
  double fitting_exposure(const Traceable& scene, const CameraView& view);

  /// For Raydial's own tools.
  Engine& engine() { return *engine_; }

 private:
  std::unique_ptr<Engine> engine_;
};

using Segment = std::array<Vec3, 2>;

/// A box along the axes.
struct Extent {
  Vec3 min{0};
  Vec3 max{0};
};

struct Measurements {
  static constexpr std::size_t most_listed_edges = 100'000;

  [[nodiscard]] Vec3 size() const { return bounds ? bounds->max - bounds->min : Vec3(0); }

  std::optional<Extent> bounds;  ///< Of the very points. Planes have none.
  std::size_t triangles = 0;
  std::size_t points = 0;  ///< Of point clouds.
  std::set<std::string> materials;
  std::set<std::string> textures;
  std::size_t open_edges = 0;
  std::vector<Segment> listed_edges;  ///< The first of the open ones.
  /// There is one only if all is closed. Cavities are empty, and space that several solids share counts once.
  std::optional<double> volume;
};

struct MeasureOptions {
  int object = -1;  ///< Only this one, with its children. An operand counts whole. -1: all that is shown.
  int part = -1;    ///< Only this part of the object.
  std::function<void(double)> progress;  ///< Called now and then on the caller's thread. It may throw to give up.
};

/// At the scene's time. Throws `Error` if the scene is not valid, and `UsageError` if it has no such object or part.
Measurements measure(const Scene& scene, const MeasureOptions& options = {});

/// "m" or "mm" if the files of all the scene's models have that unit, and otherwise empty.
std::string_view length_unit(const Scene& scene);

/// The exact point that a user means by a click near it.
struct Snap {
  /// From the least wanted to the most. An outline is that of the section's cut, and a point of it is `square` if the
  /// line from the measurement's start meets it at a right angle.
  enum class Kind { surface, outline, vertex, square };

  Vec3 point{0};
  Kind kind = Kind::surface;
};

/// The most wanted point of the picked thing within `reach`, and of several such the nearest. Nothing that is cut away
/// counts. `start` is the measurement's first point, if this is to be its second.
Snap snap(const Scene& scene, const Pick& pick, double reach, const std::optional<Vec3>& start = {});

/// Above 0 where the point is cut away.
double height_above(const Section& section, const Vec3& point);

/// A segment for each flat face that the scene's section goes through. Curved and combined solids give none.
std::vector<Segment> cut_outline(const Scene& scene);

}  // namespace raydial
