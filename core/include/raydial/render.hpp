// The two renderers. Both draw the same pixels, whatever the number of threads.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <raydial/error.hpp>
#include <raydial/image.hpp>
#include <raydial/scene.hpp>
#include <string>

namespace raydial {

enum class Simd { best, avx512, avx2, sse4, neon, scalar };

/// What to render on. Asking for an instruction set that the CPU lacks throws `UsageError`.
struct Hardware {
  int threads = 0;  ///< 0: all cores.
  Simd simd = Simd::best;
};

struct RenderOptions {
  std::optional<Camera> camera;  ///< In place of the scene's.
  std::optional<Region> region;  ///< Only this part, with the very pixels of the whole picture.
  std::function<void(double)>
      progress;  ///< Told the share done, from any one thread at a time. It may throw to give up.
  /// Takes only as many of the scene's samples as fit in this time, and at least one.
  std::optional<double> seconds;
  /// Asked often, from any thread. Once it is true, the picture is returned with the samples that it has so far.
  std::function<bool()> stop;
};

/// Renders whole pictures and returns when they are done. Use it from one thread at a time.
class Renderer {
 public:
  /// Throws `Error` if the scene is not valid.
  explicit Renderer(Scene scene, const Hardware& hardware = {});
  Renderer(Renderer&& other) noexcept;
  Renderer& operator=(Renderer&& other) noexcept;
  ~Renderer();

  /// Changes the scene, rebuilding only what differs. If it throws `Error`, the old scene stays.
  void set_scene(Scene scene);

  Image render(const RenderOptions& options = {});
  LinearImage render_linear(const RenderOptions& options = {});
  /// Alpha is below 1 only if the background is transparent.
  LinearRgbaImage render_linear_rgba(const RenderOptions& options = {});

  /// The samples that every pixel of the last picture had at least.
  [[nodiscard]] int samples_taken() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

struct PreparedScene;
struct LightCache;

/// One picture from the live renderer.
struct Frame {
  Image image;              ///< Smaller than was asked for if this is a preview.
  int samples = 0;          ///< In each pixel; 0 for a preview.
  bool finished = false;    ///< No better picture of this request will follow.
  double milliseconds = 0;  ///< What the request's first picture took.
  long request = 0;         ///< The number that `LiveRenderer::show` returned.
  std::string error;        ///< Why the scene could not be drawn, if so.
  // What it was drawn from, for Raydial's own tools.
  std::shared_ptr<const PreparedScene> prepared;
  std::shared_ptr<const LightCache> light;
};

/// Renders on its own thread: previews while requests keep coming, then full size, then more samples, then it sleeps.
/// Its functions never wait for a picture, and any thread may call them.
class LiveRenderer {
 public:
  /// `on_frame` is called on the rendering thread whenever `latest` has something new.
  explicit LiveRenderer(std::function<void()> on_frame = {}, const Hardware& hardware = {});
  LiveRenderer(const LiveRenderer&) = delete;
  LiveRenderer& operator=(const LiveRenderer&) = delete;
  ~LiveRenderer();

  /// Asks for `scene` through `camera` at `size`, and returns the request's number. Repeating a request is free.
  long show(std::shared_ptr<const Scene> scene, const Camera& camera, Size size);

  /// The newest picture, or null before the first.
  [[nodiscard]] std::shared_ptr<const Frame> latest() const;

 private:
  class Worker;
  std::unique_ptr<Worker> worker_;
};

/// The camera on the scene's path at a time in seconds; the scene's camera if no view has a time.
Camera camera_at(const Scene& scene, double time);

}  // namespace raydial
