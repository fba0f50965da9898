#include "export/batch.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <raydial/error.hpp>

#include "base/limits.hpp"
#include "base/paths.hpp"
#include "scene/assets.hpp"
#include "scene/looks.hpp"
#include "scene/names.hpp"
#include "scene/schema/validate.hpp"

namespace raydial::exporting {
namespace {

/// One of the things that a field goes through.
struct FieldValue {
  std::optional<int> index;
  std::string text;
};

/// Names are made safe among all of their kind, so that choosing some changes no file's name.
std::vector<FieldValue> field_values(bool is_wanted, const std::vector<std::string>& names,
                                     const std::vector<std::string>& chosen, std::string_view noun) {
  std::set<int> indices;
  for (const std::string& name : chosen) indices.insert(index_of_name(names, name, noun));
  if (!is_wanted || names.empty()) return {{std::nullopt, "default"}};
  const std::vector<std::string> safe = safe_names(names);
  std::vector<FieldValue> values;
  for (int i = 0; i < std::ssize(names); ++i) {
    if (chosen.empty() || indices.contains(i)) values.push_back({i, safe[i]});
  }
  return values;
}

}  // namespace

std::vector<std::string> variant_names(const Scene& scene) {
  std::vector<std::string> names;
  std::set<std::string> seen;
  for (const Object& object : scene.objects) {
    const Model* model = model_of(scene, object);
    if (model == nullptr) continue;
    for (const std::string& name : model->variants) {
      if (seen.insert(name).second) names.push_back(name);
    }
  }
  return names;
}

std::vector<Take> plan_takes(const Scene& scene, const fs::path& pattern, const std::string& name, OutputNames& names,
                             const TakeChoice& choice) {
  const std::vector<std::string> all_variants = variant_names(scene);
  const auto looks = field_values(has_field(pattern, Field::look), look_names(scene), choice.looks, "look");
  const auto variants = field_values(has_field(pattern, Field::variant), all_variants, {}, "variant");
  const auto views = field_values(has_field(pattern, Field::view), view_names(scene), choice.views, "view");
  if (static_cast<double>(looks.size()) * static_cast<double>(variants.size() * views.size()) > limits::frames) {
    throw UsageError(fmt::format("the batch would have more than {} pictures", limits::frames));
  }
  std::vector<Take> takes;
  for (const FieldValue& look : looks) {
    if (look.index) schema::validate(with_look_unplaced(scene, *look.index), &scene);
    for (const FieldValue& variant : variants) {
      for (const FieldValue& view : views) {
        takes.push_back({look.index, variant.index ? std::optional(all_variants[*variant.index]) : std::nullopt,
                         view.index, names.take(pattern, {name, look.text, variant.text, view.text})});
      }
    }
  }
  return takes;
}

Scene scene_of_take(Scene scene, const Take& take) {
  if (take.view) scene.camera = scene.views.at(*take.view).camera;
  if (take.look) scene = with_look(std::move(scene), *take.look);
  for (Object& object : scene.objects) {
    const Model* model = take.variant ? model_of(scene, object) : nullptr;
    if (model != nullptr && std::ranges::count(model->variants, *take.variant) > 0) object.variant = *take.variant;
  }
  return scene;
}

}  // namespace raydial::exporting
