// Warnings for the parts, materials and variants that objects name, and their models lack.
#include "base/text.hpp"
#include "io/assets/asset_loader.hpp"
#include "scene/parts.hpp"

namespace raydial::io {
namespace {

void warn_of_unknown_names(const Object& object, const Model& model, std::vector<Diagnostic>& warnings) {
  const auto warn = [&](const std::string& noun, const std::string& name, std::span<const std::string_view> known) {
    warnings.push_back({Severity::warning,
                        {},
                        object.line.number,
                        "the model has no " + noun + " " + in_quotes(name),
                        suggest(name, known)});
  };
  for (const std::string& name : unknown_parts(object, model)) {
    std::vector<std::string_view> known;
    for (const Model::Part& part : model.parts) known.emplace_back(part.name);
    warn("part", name, known);
  }
  for (const auto& swap : object.materials) {
    if (model.materials.contains(swap.first)) continue;
    std::vector<std::string_view> known;
    for (const auto& entry : model.materials) known.emplace_back(entry.first);
    warn("material", swap.first, known);
  }
  if (!object.variant.empty() && std::ranges::count(model.variants, object.variant) == 0) {
    warn("variant", object.variant, std::vector<std::string_view>(model.variants.begin(), model.variants.end()));
  }
}

}  // namespace

std::vector<Diagnostic> unknown_names(const Scene& scene) {
  std::vector<Diagnostic> warnings;
  for (const Object& object : scene.objects) {
    if (const Model* model = model_of(scene, object)) warn_of_unknown_names(object, *model, warnings);
  }
  return warnings;
}

}  // namespace raydial::io
