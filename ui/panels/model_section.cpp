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

void draw_cameras(const Document& document, Camera& viewpoint, int index, const Model& model) {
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
}

}  // namespace

void ModelSection::draw() {
  const Document& document = editor_.document;
  const auto& objects = document.scene().objects;
  const int index = std::max(document.selection.object(), 0);
  const Model* model = objects.empty() ? nullptr : model_of(document.scene(), objects[index]);
  if (model == nullptr || !section("Model")) return;
  const IdScope scope("model");
  if (placement::is_out_of_studio(document.scene())) {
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
  if (!model->variants.empty()) draw_variants(editor_, index, *model);
  if (!model->viewpoints.empty()) draw_cameras(document, view_.camera, index, *model);
  if (model->lights.empty()) return;
  row("Lights", "Adds the lights in the model's file to the scene's, or takes them out.");
  const std::string label =
      model->lights.size() == 1 ? "Use its light" : "Use its " + counted(model->lights.size(), "light");
  if (bool used = has_model_lights(document, index); checkbox(label.c_str(), used)) {
    editor_.change([index](Document& edited) { toggle_model_lights(edited, index); });
  }
}

}  // namespace raydial::ui
