#include "edits/model_extras.hpp"
#include "facade/basics.hpp"
#include "facade/scene.hpp"
#include "panels/scene_rows.hpp"
#include "panels/sections.hpp"

namespace raydial::ui {
namespace {

void draw_variants(Editor& editor, int index, const Model& model) {
  const std::string& worn = editor.scene().objects[index].variant;
  std::vector<std::string> names{"Default"};
  names.insert(names.end(), model.variants.begin(), model.variants.end());
  const auto current = worn.empty() ? 0 : std::find(names.begin() + 1, names.end(), worn) - names.begin();
  row("Variant", "The sets of materials that the model's file offers.");
  if (const int picked = choice_buttons("variant", names, static_cast<int>(current)); picked >= 0) {
    editor.edit(
        [index, name = picked > 0 ? names[picked] : ""](Scene& scene) { scene.objects.at(index).variant = name; });
  }
}

void draw_scenes(Editor& editor, LiveView& view, int index) {
  const Scene& scene = editor.scene();
  const Model::Alternative* chosen = chosen_scene(scene, scene.objects[index]);
  std::vector<std::string> names;
  int current = -1;
  for (const Model::Alternative& offered : scenes_of(scene, scene.objects[index])) {
    if (chosen != nullptr ? &offered == chosen : offered.is_default) current = static_cast<int>(names.size());
    if (offered.model || offered.is_default) names.push_back(offered.name);
  }
  if (names.size() < 2) return;
  row("Scene", "The scenes in the model's file.");
  const int picked = choice_buttons("scene", names, current);
  if (picked < 0 || picked == current) return;
  editor.edit([index, name = names[picked]](Scene& edited) { choose_model_scene(edited, index, name); });
  editor.later([&editor, &view] {
    if (editor.scene().objects.size() > 1) return;
    frame_bounds(view.camera, editor.scene().world, editor.document.layout().subject, view.size);
  });
}

void draw_cameras(Editor& editor, Camera& viewpoint, int index, const Model& model) {
  const Document& document = editor.document;
  Scene own;
  for (const Model::Viewpoint& offered : model.viewpoints) own.views.push_back(offered.view);
  int current = -1;
  for (int i = 0; i < std::ssize(own.views); ++i) {
    if (model_camera(document, index, i) == viewpoint) current = i;
  }
  std::vector<std::string> names = view_names(own);
  // Numbers fit one line, where many names would push the material out of sight.
  if (names.size() > 3 && names.size() <= most_buttons) {
    for (std::size_t i = 0; i < names.size(); ++i) names[i] = std::to_string(i + 1);
  }
  row("Cameras", "Looks through one of the cameras in the model's file. Home goes back.");
  if (const int picked = choice_buttons("camera", names, current); picked >= 0) {
    viewpoint = model_camera(document, index, picked);
  }
  // The one that is looked through, or else the first that moves.
  const auto moves = [](const Model::Viewpoint& offered) { return !offered.clips.empty(); };
  const auto first = static_cast<int>(std::ranges::find_if(model.viewpoints, moves) - model.viewpoints.begin());
  if (first == std::ssize(model.viewpoints)) return;
  const int moving = current >= 0 && moves(model.viewpoints[current]) ? current : first;
  row("");
  if (button("Follow its camera", ImGui::GetContentRegionAvail().x)) {
    editor.change([index, moving](Document& edited) { follow_model_camera(edited, index, moving); });
    editor.later([&editor, &viewpoint] { viewpoint = camera_at(editor.scene(), editor.scene().render.time); });
  }
  tooltip("Makes the camera path that of the file's moving camera, and chooses its clip. The timeline plays both.");
}

}  // namespace

void ModelSection::draw() {
  const Document& document = editor_.document;
  const auto& objects = document.scene().objects;
  const int index = std::max(document.selection.object(), 0);
  const Model* model = objects.empty() ? nullptr : model_of(document.scene(), objects[index]);
  if (model == nullptr || !section("Model")) return;
  const IdScope scope("model");
  // On a floor of the studio's it is seen from outside already, and only its rig is another.
  if (placement::is_out_of_studio(document.scene()) && document.scene().world.floor == Floor::none) {
    row("");
    if (button("Show it in the studio", ImGui::GetContentRegionAvail().x)) {
      editor_.edit(placement::return_to_studio);
      editor_.later([&view = view_] { view.go_home(); });
    }
    tooltip("Shows the whole model from outside, in the studio's light.");
  }
  const std::array<std::optional<MaterialModel>, 3> shadings{std::nullopt, MaterialModel::phong, MaterialModel::pbr};
  const std::array<std::string, 3> labels{"Its own", "Phong", "PBR"};
  row("Shading", schema::find_property<Object>("shading")->help);
  const auto current = static_cast<int>(std::ranges::find(shadings, objects[index].shading) - shadings.begin());
  if (const int picked = choice_buttons("shading", labels, current); picked >= 0) {
    editor_.edit([index, shading = shadings.at(picked)](Scene& scene) { scene.objects.at(index).shading = shading; });
  }
  if (has_points(document, index)) object_row(editor_, index, *schema::find_property<Object>("point_size"));
  draw_scenes(editor_, view_, index);
  if (!model->variants.empty()) draw_variants(editor_, index, *model);
  if (!model->viewpoints.empty()) draw_cameras(editor_, view_.camera, index, *model);
  if (model->lights.empty()) return;
  row("Lights", "Adds the lights in the model's file to the scene's, or takes them out.");
  const std::string label =
      model->lights.size() == 1 ? "Use its light" : "Use its " + counted(model->lights.size(), "light");
  if (bool used = has_model_lights(document, index); checkbox(label.c_str(), used)) {
    editor_.change([index](Document& edited) { toggle_model_lights(edited, index); });
  }
}

}  // namespace raydial::ui
