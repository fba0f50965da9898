#include "render/draw.hpp"

namespace raydial {

struct Renderer::State : render::Easel {
  using Easel::Easel;
};

Renderer::Renderer(Scene scene, const Hardware& hardware) : state_(std::make_unique<State>(hardware)) {
  set_scene(std::move(scene));
}

Renderer::Renderer(Renderer&&) noexcept = default;
Renderer& Renderer::operator=(Renderer&&) noexcept = default;
Renderer::~Renderer() = default;

void Renderer::set_scene(Scene scene) { state_->set_scene(std::move(scene)); }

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
