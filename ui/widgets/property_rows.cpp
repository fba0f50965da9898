#include "widgets/property_rows.hpp"

#include <fmt/format.h>

#include <glm/gtc/color_space.hpp>
#include <glm/gtc/type_ptr.hpp>

#include "facade/basics.hpp"
#include "facade/scene.hpp"
#include "inspect/explain.hpp"

namespace raydial::ui {
namespace {

constexpr float number_lines = 3.4F;

std::span<double> span_of(auto& vector) { return {&vector.x, static_cast<std::size_t>(vector.length())}; }

/// The inverse of `swatch_of`. The colour picker works in the screen's levels, so that it shows what the picture does.
Color light_of_swatch(const Color& levels, Transfer transfer) {
  if (transfer == Transfer::linear) return levels;
  return transfer == Transfer::gamma2 ? levels * levels : glm::convertSRGBToLinear(levels);
}

/// The widgets for each type of value. Each returns whether the value changed.
struct Fields {
  const schema::PropertyInfo& property;
  const RowStyle& style;

  [[nodiscard]] schema::Range range() const {
    const double scale = property.spread == schema::Spread::length ? style.length : 1;
    return {property.slider.low * scale, property.slider.high * scale};
  }

  bool operator()(std::monostate /*unset*/) const { return false; }
  bool operator()(schema::NameMap& /*names*/) const { return false; }
  bool operator()(schema::NameSet& /*names*/) const { return false; }
  bool operator()(schema::MeshPointer& mesh) const {
    text(fmt::format("{} triangles", mesh ? mesh->faces.size() : 0), colors::faint);
    return false;
  }
  bool operator()(bool& toggle) const { return checkbox("##toggle", toggle); }

  bool operator()(double& number) const {
    const auto [low, high] = range();
    const double before = number;
    ImGui::BeginGroup();
    ImGui::SetNextItemWidth(ImGui::GetContentRegionAvail().x - em(number_lines) - ImGui::GetStyle().ItemInnerSpacing.x);
    if (slider(number, low, high, property.spread == schema::Spread::logarithmic)) {
      number = rounded_like(number, property.spread == schema::Spread::logarithmic ? number : high - low, 3);
    }
    ImGui::SameLine(0, ImGui::GetStyle().ItemInnerSpacing.x);
    number_fields({&number, 1}, property.kind == schema::Kind::integer ? 0.1 : (high - low) / 500);
    ImGui::EndGroup();
    if (property.kind == schema::Kind::integer) number = std::round(number);
    number = std::clamp(number, property.limits.low, property.limits.high);
    return number != before;
  }

  bool operator()(std::string& word) const {
    if (property.kind == schema::Kind::text) return text_field("##text", word);
    if (property.kind == schema::Kind::file) return file(word);
    std::vector<std::string> names;
    for (const std::string_view choice : property.choices) names.push_back(display_name(choice));
    const auto current = static_cast<int>(std::ranges::find(property.choices, word) - property.choices.begin());
    int picked = -1;
    if (names.size() > 3) {
      ImGui::SetNextItemWidth(ImGui::GetContentRegionAvail().x);
      picked = drop_down("##choice", names, current);
    } else {
      const float width = share_of_row(static_cast<int>(names.size()));
      ImGui::BeginGroup();
      for (int i = 0; i < std::ssize(names); ++i) {
        if (i > 0) ImGui::SameLine();
        if (segment(names[i].c_str(), i == current, width)) picked = i;
      }
      ImGui::EndGroup();
    }
    if (picked >= 0) word = property.choices[picked];
    return picked >= 0 && picked != current;
  }

  bool file(std::string& name) const {
    const float square = ImGui::GetFrameHeight();
    const float width =
        ImGui::GetContentRegionAvail().x - (name.empty() ? 0 : square + ImGui::GetStyle().ItemSpacing.x);
    const std::string label = name.empty() ? "Choose…" : label_of(std::filesystem::path(name).filename().string());
    if (toggle_button((label + "###file").c_str(), false, width) && style.browse) style.browse(property.key);
    if (name.empty()) return false;
    ImGui::SameLine();
    if (!toggle_button("×", false, square)) return false;
    name.clear();
    return true;
  }

  bool operator()(Vec2& pair) const {
    const double step = property.spread == schema::Spread::length ? style.length / 150 : 0.02;
    const bool changed = number_fields(span_of(pair), property.kind == schema::Kind::size ? 2 : step);
    if (property.kind == schema::Kind::size) {
      pair = glm::clamp(glm::round(pair), property.limits.low, property.limits.high);
    }
    return changed;
  }

  bool operator()(Vec3& vector) const {
    if (property.kind != schema::Kind::color) {
      return number_fields(span_of(vector), (property.spread == schema::Spread::length ? style.length : 1) / 150, true);
    }
    ImGui::BeginGroup();
    bool changed =
        number_fields(span_of(vector), 0.005, false, ImGui::GetFrameHeight() + ImGui::GetStyle().ItemInnerSpacing.x);
    ImGui::SameLine(0, ImGui::GetStyle().ItemInnerSpacing.x);
    const double excess = std::max({vector.r, vector.g, vector.b, 1.0});
    glm::vec3 picked = inspect::swatch_of(vector / excess, {.transfer = style.transfer});
    if (ImGui::ColorEdit3("##pick", glm::value_ptr(picked),
                          ImGuiColorEditFlags_NoInputs | ImGuiColorEditFlags_Float | ImGuiColorEditFlags_NoTooltip |
                              ImGuiColorEditFlags_NoOptions)) {
      vector = rounded_like(light_of_swatch(picked, style.transfer) * excess, 1, 5);
      changed = true;
    }
    landmarks().note_last_item("swatch");
    ImGui::EndGroup();
    vector = glm::clamp(vector, property.limits.low, property.limits.high);
    return changed;
  }

  bool operator()(schema::Points& points) const {
    bool changed = false;
    for (int i = 0; i < 3; ++i) {
      const IdScope scope(i);
      if (i > 0) row("");
      changed |= number_fields(span_of(points[i]), style.length / 150, true);
    }
    return changed;
  }

  /// All three forms in step. The one that is edited becomes the one that is saved.
  bool operator()(Rotation& rotation) const {
    const Rotation before = rotation;
    const Mat3 matrix = rotation_matrix(rotation, style.up);
    const auto as = [&]<class Form>(const Form& converted) {
      return std::holds_alternative<Form>(before) ? std::get<Form>(before) : converted;
    };
    const auto fields = [&](const char* label, const char* help, auto numbers, double speed, const auto& make) {
      const IdScope scope(label);
      if (*label != '\0') row(label, help);
      for (double& number : span_of(numbers)) number = std::abs(number) < 1e-9 ? 0 : number;
      if (number_fields(span_of(numbers), speed)) rotation = make(numbers);
      tooltip(help);
    };
    const EulerAngles euler = as(to_euler(matrix, style.up));
    const AxisAngle about = as(to_axis_angle(matrix));
    const Quaternion q = as(to_quaternion(matrix));
    fields("", "Yaw, pitch and roll, in degrees.", Vec3(euler.yaw, euler.pitch, euler.roll), 0.5, [](const Vec3& v) {
      return EulerAngles{v.x, v.y, v.z};
    });
    fields("  Axis", "The same rotation as one turn about this axis.", about.axis, 0.01, [&](const Vec3& v) {
      return AxisAngle{v, about.angle};
    });
    fields("  Angle", "How far it turns about the axis, in degrees.", glm::dvec1(about.angle), 0.5, [&](glm::dvec1 v) {
      return AxisAngle{about.axis, v.x};
    });
    fields("  Quaternion", "The same rotation as x, y, z and w. It need not have length 1.",
           glm::dvec4(q.x, q.y, q.z, q.w), 0.005, [](const glm::dvec4& v) {
             return Quaternion{v.x, v.y, v.z, v.w};
           });
    if (std::abs(std::abs(euler.pitch) - 90) < 0.5) {
      paragraph("Gimbal lock: at this pitch, yaw and roll turn about the same axis.", colors::warning);
    }
    return rotation != before;
  }
};

schema::Value first_value(const Fields& editor) {
  if (editor.property.kind == schema::Kind::choice) return std::string(editor.property.choices.front());
  return editor.property.kind == schema::Kind::number ? schema::Value(editor.range().high / 2) : schema::Value(Vec3(0));
}

/// The switch in front of a value that may be left out.
bool optional_switch(const Fields& editor, schema::Value& value) {
  bool is_set = !std::holds_alternative<std::monostate>(value);
  const bool changed = checkbox("##set", is_set);
  if (changed) value = is_set ? first_value(editor) : schema::Value();
  if (is_set) ImGui::SameLine(0, ImGui::GetStyle().ItemInnerSpacing.x);
  return changed;
}

}  // namespace

std::string display_name(std::string_view word) {
  if (word == "srgb") return "sRGB";
  if (word == "pbr") return "PBR";
  if (word == "agx") return "AgX";
  if (word == "aces") return "ACES";
  std::string name = capitalised(word == "center" ? "centre" : word);
  std::ranges::replace(name, '_', ' ');
  return name;
}

bool property_row(const schema::PropertyInfo& property, schema::Value& value, const RowStyle& style,
                  std::string_view idle) {
  const IdScope scope(property.key);
  const Disabled disabled(!idle.empty());
  const Fields editor{property, style};
  row(property.label, property.help, idle, style.label_lines);
  bool changed = property.optional && property.kind != schema::Kind::toggle && optional_switch(editor, value);
  changed |= std::visit(editor, value);
  if (property.kind != schema::Kind::rotation) tooltip(property.help, idle);
  return changed && !schema::check_value(property, value);
}

void matrix_rows(const char* title, const glm::dmat4& matrix) {
  if (!ImGui::TreeNodeEx(title, ImGuiTreeNodeFlags_NoTreePushOnOpen)) return;
  const float width = ImGui::GetContentRegionAvail().x / 4;
  for (int line = 0; line < 4; ++line) {
    for (int column = 0; column < 4; ++column) {
      const double value = matrix[column][line];
      const std::string number =
          fmt::format(fmt::runtime(std::abs(value) < 1e5 ? "{:.3f}" : "{:.3g}"), std::abs(value) < 5e-4 ? 0 : value);
      const float left = width * static_cast<float>(column + 1) - ImGui::CalcTextSize(number.c_str()).x;
      column > 0 ? ImGui::SameLine(std::floor(left)) : ImGui::SetCursorPosX(std::floor(left));
      text(number, line == 3 ? colors::faint : colors::text);
    }
  }
}

}  // namespace raydial::ui
