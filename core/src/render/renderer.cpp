#include "render/draw.hpp"

namespace raydial {

struct Renderer::State {
  explicit State(const Hardware& hardware) : engine(hardware) {}

  Engine engine;
  IndirectLight indirect;
  std::shared_ptr<const PreparedScene> prepared;
};

Renderer::Renderer(Scene scene, const Hardware& hardware) : state_(std::make_unique<State>(hardware)) {
  set_scene(std::move(scene));
}

Renderer::Renderer(Renderer&&) noexcept = default;
Renderer& Renderer::operator=(Renderer&&) noexcept = default;
Renderer::~Renderer() = default;

void Renderer::set_scene(Scene scene) {
  state_->prepared = prepare_on(state_->engine, std::move(scene), state_->prepared.get());
}

Image Renderer::render(const RenderOptions& options) {
  return draw_image(state_->engine, state_->indirect, state_->prepared, options);
}

LinearImage Renderer::render_linear(const RenderOptions& options) { return without_alpha(render_linear_rgba(options)); }

LinearRgbaImage Renderer::render_linear_rgba(const RenderOptions& options) {
  return draw_linear(state_->engine, state_->indirect, state_->prepared, options);
}

}  // namespace raydial
