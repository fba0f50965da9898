#include "studies/measurer.hpp"

#include <fmt/format.h>

#include "document/selection.hpp"

namespace raydial::ui {
namespace {

bool have_same_metrics(const Scene& a, const Scene& b) {
  return a.assets == b.assets && a.world.up == b.world.up && a.render.time == b.render.time && a.objects == b.objects &&
         a.materials == b.materials;
}

}  // namespace

const Measurements* Measurer::metrics() {
  const std::pair wanted(document_.selection.object(), chosen_part(document_, document_.selection));
  const auto scene = scene_at_time_.of(document_.snapshot(), playback_.time);
  const bool is_other = !asked_of_ || wanted != asked_for_ || asked_of_->assets != scene->assets;
  if (is_other) metrics_.reset();
  if (is_other || (asked_of_ != scene && !document_.in_step() && !playback_.playing)) {
    if (is_other || !have_same_metrics(*asked_of_, *scene)) {
      job_.start([scene, wanted](const Progress& progress) {
        return measure(*scene, {wanted.first, wanted.second, progress});
      });
    }
    asked_of_ = scene;
    asked_for_ = wanted;
  }
  return metrics_ ? &*metrics_ : nullptr;
}

void Measurer::tick() {
  if (asked_of_ && asked_of_->assets != document_.scene().assets) {  // It would keep the old models and pictures.
    job_.cancel();
    asked_of_.reset();
    scene_at_time_ = {};
  }
  if (auto found = job_.take()) metrics_ = std::move(found);
}

std::string length_text(double length) {
  const double size = std::abs(length);
  return size >= 1e4 && size < 1e9 ? fmt::format("{:.0f}", length)
                                   : fmt::format("{:.{}g}", length, size >= 100 ? 5 : 4);
}

std::string unit_suffix(const Document& document) {
  return document.layout().unit.empty() ? "" : fmt::format(" {}", document.layout().unit);
}

}  // namespace raydial::ui
