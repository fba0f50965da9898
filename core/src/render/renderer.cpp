#include "render/draw.hpp"

namespace raydial {

struct Renderer::State {
  explicit State(const Hardware& hardware) : engine(hardware) {}

  Engine engine;
  render::IndirectLight indirect;
  std::shared_ptr<const PreparedScene> prepared;
  int samples_taken = 0;
};

Renderer::Renderer(Scene scene, const Hardware& hardware) : state_(std::make_unique<State>(hardware)) {
  set_scene(std::move(scene));
}

Renderer::Renderer(Renderer&&) noexcept = default;
Renderer& Renderer::operator=(Renderer&&) noexcept = default;
Renderer::~Renderer() = default;

void Renderer::set_scene(Scene scene) {
  state_->prepared = render::prepare_on(state_->engine, std::move(scene), state_->prepared.get());
}

Image Renderer::render(const RenderOptions& options) {
  return render::draw_image(state_->engine, state_->indirect, state_->prepared, options, &state_->samples_taken);
}

LinearImage Renderer::render_linear(const RenderOptions& options) {
  return render::without_alpha(render_linear_rgba(options));
}

LinearRgbaImage Renderer::render_linear_rgba(const RenderOptions& options) {
  return render::draw_linear(state_->engine, state_->indirect, state_->prepared, options, &state_->samples_taken);
}

int Renderer::samples_taken() const { return state_->samples_taken; }

}  // namespace raydial
