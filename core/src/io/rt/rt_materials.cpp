#include "io/rt/rt_materials.hpp"

#include <fmt/format.h>

#include <glm/common.hpp>

#include "base/text.hpp"
#include "image/pictures.hpp"
#include "io/rt/rt.hpp"
#include "io/rt/rt_line.hpp"
#include "io/toml/toml.hpp"

namespace raydial::io {
namespace {

/// How many units a picture spans on a plane before it repeats.
constexpr double plane_tile = 10;

const Material& plain_material() {
  static const Material plain = rt_defaults().materials.at("default");
  return plain;
}

bool is_nearly_black(const Color& color) { return std::max({color.r, color.g, color.b}) < 0.1; }

}  // namespace

RtSurface RtMaterials::surface(const Grammar& grammar, std::string_view text, const Color& color, double width,
                               int line) {
  line_ = line;
  const RtExtras extras = read_extras(text, bare_meanings_);
  warn_of_leftovers(grammar, extras);
  if (extras.not_understood.empty() && extras.first_unexplained_number.empty()) {
    report_.pedantic(line, fmt::format("'{}' has extra fields from {} on, which the subject does not allow",
                                       grammar.name, in_quotes(up_to_blank_or({}, text))));
  }
  Rows rows;
  add_pictures(extras, rows);
  const bool is_plane = grammar.element == Element::plane;
  if (is_plane && !rows.empty()) rows["texture_scale"] = Vec2(1 / plane_tile);
  // In students' programs a texture takes the colour's place, where ours would multiply it.
  RtSurface surface{rows.contains("texture") ? Color(1) : color};
  if (extras.checker) add_checker(grammar, *extras.checker, rows, surface.color);
  add_numbers(extras, rows);
  // Our mirrors and glass are tinted by the colour. Students' are not, and black is how they ask for a pure one.
  if (surface.color == Color(0) && !extras.checker && (rows.contains("reflection") || rows.contains("transmission"))) {
    surface.color = Color(1);
    rows["ambient"] = rows["diffuse"] = 0.0;
  }
  surface.material = share(rows, is_plane ? plane_tile : width);
  return surface;
}

void RtMaterials::skip_once(const std::string& topic, std::string message, std::string hint) {
  if (said_.insert(topic).second) return report_.skip(line_, std::move(message), std::move(hint));
  report_.pedantic(line_, std::move(message));
}

void RtMaterials::warn_of_leftovers(const Grammar& grammar, const RtExtras& extras) {
  for (const std::string_view word : extras.not_understood) {
    const bool is_number = parse_number(up_to_blank_or(",", word)).has_value();
    skip_once(fmt::format("{} field {}", grammar.name, is_number ? "0" : word),
              fmt::format("'{}' has extra field {}, which is not understood; it is ignored on every such line",
                          grammar.name, in_quotes(word)));
  }
  if (extras.first_unexplained_number.empty()) return;
  skip_once(fmt::format("{} numbers", grammar.name),
            fmt::format("'{}' has extra numbers from {} on, which rt.extras does not name; they are ignored on every "
                        "such line",
                        grammar.name, in_quotes(extras.first_unexplained_number)),
            "say what each number after the colour means, as in --set rt.extras=specular,shininess");
}

void RtMaterials::add_numbers(const RtExtras& extras, Rows& rows) {
  for (const auto& [key, number] : extras.numbers) {
    const schema::Property<Material>& property = *schema::find_property<Material>(key);
    // An index of 0 or 1 is how some authors say that there is no glass.
    const auto glass = extras.numbers.find("transmission");
    if (key == "ior" && number <= 1 && (glass == extras.numbers.end() || glass->second <= 0)) continue;
    const double allowed = std::clamp(number, property.limits.low, property.limits.high);
    if (const auto complaint = schema::check_value(property, number)) {
      skip_once(std::string(key), fmt::format("{} {}; {} is used", key, complaint->cause, allowed));
    }
    if (property.get(plain_material()) != schema::Value(allowed)) rows[key] = allowed;
  }
}

void RtMaterials::add_pictures(const RtExtras& extras, Rows& rows) {
  for (const auto& [key, name] : extras.pictures) {
    const std::string& file = pictures_.find(name, line_);
    if (file.empty()) continue;
    if (key == "texture") {
      // The format has no gamma, so a texture's levels mean what a colour's do.
      rows[key] = file + std::string(image::linear_levels_suffix);
    } else {
      const bool has_normals =
          key == "normal_map" || (!extras.pictures.contains("normal_map") && pictures_.holds_normals(file));
      rows[has_normals ? "normal_map" : "bump_map"] = file;
    }
  }
}

void RtMaterials::add_checker(const Grammar& grammar, const RtChecker& checker, Rows& rows, Color& color) {
  const auto from_levels = [&](const Vec3& levels) {
    const Vec3 clamped = glm::clamp(levels, 0.0, 255.0);
    if (clamped != levels) skip_once("checker", "a checker's colours run from 0 to 255; the nearest is used");
    return clamped / 255.0;
  };
  const bool has_pictures = !rows.empty();
  if (checker.colors.size() == 2) color = from_levels(checker.colors[0]);
  rows["checker.color"] =
      checker.colors.empty() ? Color(is_nearly_black(color) ? 1 : 0) : from_levels(checker.colors.back());

  // A sphere is twice as far round as from pole to pole.
  const double stretch = grammar.element == Element::sphere && !has_pictures ? 2 : 1;
  if (stretch != 1) rows["texture_scale"] = Vec2(stretch, 1);

  // The number is a square's side on a plane, and how many squares go round or across anything else.
  const bool is_plane = grammar.element == Element::plane;
  const double number = checker.number.value_or(1);
  const bool fits =
      is_plane ? number >= 1e-4 && number <= 1e6 : number >= 2 && number <= 1e5 && number == std::floor(number);
  if (!fits && number != 1) {
    skip_once(fmt::format("{} checker", grammar.name),
              fmt::format("the {} of the checker on '{}' is no {}; the usual size is used on every such line", number,
                          grammar.name, is_plane ? "length" : "count of squares"));
  }
  rows["checker.size"] = is_plane ? (fits ? number : 1) / (has_pictures ? plane_tile : 1)
                         : fits   ? stretch / number
                                  : Checker().size;
}

std::string RtMaterials::share(const Rows& rows, double width) {
  if (rows.empty()) return {};
  std::string text;
  for (const auto& [key, value] : rows) {
    const auto* file = std::get_if<std::string>(&value);
    text += fmt::format("{}={}\n", key, file != nullptr ? *file : toml_text(value));
  }
  const auto [place, is_new] = shared_.try_emplace(std::move(text));
  Shared& shared = place->second;
  if (is_new) {
    shared = {fmt::format("extras-{}", shared_.size()), plain_material()};
    for (const auto& [key, value] : rows) schema::find_property<Material>(key)->set(shared.material, value);
  }
  shared.total_width += width;
  ++shared.objects;
  return shared.name;
}

void RtMaterials::move_into(Scene& scene) {
  // Students' bumps tilt normals whatever the object's size, and cast no shadows.
  constexpr double height_for_width = 0.01;
  for (auto& [text, shared] : shared_) {
    if (!shared.material.bump_map.empty()) {
      shared.material.bump_height = height_for_width * shared.total_width / shared.objects;
      shared.material.bump_shadows = false;
    }
    // A left-handed world would show its pictures in mirror writing.
    const Material& material = shared.material;
    const bool has_pictures = !material.texture.empty() || !material.bump_map.empty() || !material.normal_map.empty();
    if (has_pictures && scene.world.handedness == Handedness::left) shared.material.texture_scale.x *= -1;
    scene.materials[shared.name] = std::move(shared.material);
  }
  shared_.clear();
}

}  // namespace raydial::io
