#include "io/model/several_scenes.hpp"

#include "base/utf8.hpp"

namespace raydial::io {
namespace {

Model model_of_scene(const Model& whole, const ModelBuilder::SceneContents& scene) {
  Model model{.parts = picked(whole.parts, scene.parts),
              .lights = picked(whole.lights, scene.lights),
              .viewpoints = picked(whole.viewpoints, scene.viewpoints),
              .variants = whole.variants,
              .is_bare = whole.is_bare,
              .clips = whole.clips,
              .allowed = whole.allowed,
              .refused_folders = whole.refused_folders};
  const auto keep = [&](const std::string& name) { model.materials.try_emplace(name, whole.materials.at(name)); };
  for (const Model::Part& part : model.parts) {
    keep(part.material);
    for (const auto& entry : part.variant_materials) keep(entry.second);
  }
  return model;
}

}  // namespace

void split_scenes(ModelBuilder& builder, const std::function<void(Model&, std::size_t)>& finish) {
  Model& whole = builder.model;
  const auto has_parts = [&](const ModelBuilder::SceneContents& scene) {
    return std::ranges::any_of(scene.parts, [&](std::size_t part) { return !whole.parts[part].mesh->points.empty(); });
  };
  std::size_t usual = builder.default_scene;
  if (!has_parts(builder.scenes[usual])) {
    usual = (std::ranges::find_if(builder.scenes, has_parts) - builder.scenes.begin()) % builder.scenes.size();
  }
  UniqueNames names;
  std::vector<Model::Alternative> all;
  for (std::size_t i = 0; i < builder.scenes.size(); ++i) {
    const ModelBuilder::SceneContents& scene = builder.scenes[i];
    all.push_back({names.take(scene.name.empty() ? "scene" : as_utf8(scene.name)), nullptr, i == usual});
    if (i == usual || !has_parts(scene)) continue;
    builder.report.keep_going();
    const auto model = std::make_shared<Model>(model_of_scene(whole, scene));
    try {
      finish(*model, i);
      all.back().model = model;
    } catch (const Error& error) {
      builder.drop("the scene '" + all.back().name + "': " + error.diagnostics().front().message);
    }
  }
  Model own = model_of_scene(whole, builder.scenes[usual]);
  own.materials = std::move(whole.materials);
  own.embedded = std::move(whole.embedded);
  own.files = std::move(whole.files);
  own.scenes = std::move(all);
  whole = std::move(own);
  finish(whole, usual);
}

}  // namespace raydial::io
