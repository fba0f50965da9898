#include "io/threemf/paints.hpp"

#include <fmt/format.h>

#include <numeric>

#include "base/text.hpp"

namespace raydial::io::threemf {
namespace {

/// The display properties of a group, if it has any.
Node display_of(const Resources& resources, Node group) {
  return text_of(group, "displaypropertiesid").empty() ? Node() : resource(resources, group, "displaypropertiesid");
}

/// Those of each of a group's entries in turn, or null.
std::vector<Node> finishes_of(const Resources& resources, Node group, std::size_t count) {
  std::vector<Node> finishes;
  for (const Node finish : display_of(resources, group).children()) {
    if (finish.type() == pugi::node_element) finishes.push_back(finish);
  }
  finishes.resize(count);
  return finishes;
}

Color triple_of(Node node, std::string_view name, double otherwise) {
  std::vector<double> numbers = numbers_of(node, name);
  numbers.resize(3, numbers.empty() ? otherwise : numbers.back());
  return {numbers[0], numbers[1], numbers[2]};
}

void make_translucent(Material& material, Node finish) {
  constexpr double millimetres_per_metre = 1000;
  material.color = Color(1);
  material.opacity = material.transmission = material.thickness = 1;
  material.roughness = number_of(finish, "roughness", 0);
  material.ior = triple_of(finish, "refractiveindex", 1).g;
  const Color per_metre = triple_of(finish, "attenuation", 0);
  if (const double most = strongest_channel(per_metre); most > 0) {
    material.attenuation_distance = millimetres_per_metre / most;
    material.attenuation_color = glm::exp(-per_metre / most);
  }
}

Material with_finish(Material material, Node finish) {
  constexpr Color plastic(0.04);
  const std::string_view kind = local_name(finish.name());
  if (kind == "pbmetallic") {
    material.metallic = number_of(finish, "metallicness", 0);
    material.roughness = number_of(finish, "roughness", 1);
  } else if (kind == "pbspecular") {
    use_specular_color(material, color_of(finish, "specularcolor", plastic));
    material.roughness = 1 - number_of(finish, "glossiness", 0);
  } else if (kind == "translucent") {
    make_translucent(material, finish);
  } else {
    return material;
  }
  material.model = MaterialModel::pbr;
  imitate_with_phong(material);
  return material;
}

Material solid_material(const glm::dvec4& color, Node finish) {
  Material material = neutral_material(false);
  material.color = color;
  // Some exporters leave alpha at 0; nobody prints what cannot be seen.
  if (color.a > 0 && color.a < 1) {
    material.opacity = color.a;
    material.alpha = Alpha::blend;
  }
  return with_finish(material, finish);
}

}  // namespace

std::array<const Paint*, 3> Paints::of(const Resources& resources, Node object, Node triangle) {
  if (!text_of(triangle, "paint_color").empty() || !text_of(triangle, "mmu_segmentation").empty()) {
    builder_.drop("the colours that were painted on it in a slicer");
  }
  const bool has_index = !text_of(triangle, "p1").empty();
  const Node user = has_index && !text_of(triangle, "pid").empty() ? triangle : object;
  if (!text_of(user, "pid").empty()) {
    if (const std::vector<Paint>& group = group_of(resources, resource(resources, user, "pid")); !group.empty()) {
      const unsigned first = has_index                           ? index_of(triangle, "p1", group.size())
                             : text_of(object, "pindex").empty() ? 0
                                                                 : index_of(object, "pindex", group.size());
      const auto at = [&](std::string_view name) {
        return &group[text_of(triangle, name).empty() ? first : index_of(triangle, name, group.size())];
      };
      return {&group[first], at("p2"), at("p3")};
    }
  }
  if (plain_.material.empty()) plain_.material = builder_.add_material("plain", neutral_material(false));
  return {&plain_, &plain_, &plain_};
}

const std::vector<Paint>& Paints::group_of(const Resources& resources, Node group) {
  const auto [place, is_new] = groups_.try_emplace(group);
  std::vector<Paint>& all = place->second;
  if (!is_new) return all;
  const std::string_view kind = local_name(group.name());
  if (kind == "basematerials") return all = bases(resources, group);
  if (kind == "compositematerials") return all = mixtures(resources, group);
  if (kind == "colorgroup") return all = colors(resources, group);
  if (kind == "texture2dgroup") return all = coordinates(resources, group);
  if (kind == "multiproperties") return all = top_layer(resources, group);
  builder_.drop(fmt::format("its {}", in_quotes(kind)));
  return all;
}

std::vector<Paint> Paints::bases(const Resources& resources, Node group) {
  const std::vector<Node> entries = children(group, "base");
  const std::vector<Node> finishes = finishes_of(resources, group, entries.size());
  std::vector<Paint> all;
  for (std::size_t i = 0; i < entries.size(); ++i) {
    // Saved scenes know it by this name.
    const std::string name = fmt::format("id{}_{}", text_of(group, "id"), text_of(entries[i], "name"));
    all.push_back({builder_.add_material(name, solid_material(color_of(entries[i], "displaycolor"), finishes[i]))});
  }
  return all;
}

std::vector<Paint> Paints::mixtures(const Resources& resources, Node group) {
  const std::vector<Node> choices = children(resource(resources, group, "matid"), "base");
  std::vector<glm::dvec4> parts;
  for (const double index : numbers_of(group, "matindices")) {
    if (!(index >= 0 && index < static_cast<double>(choices.size()))) fail(group, "matindices", "is out of range");
    parts.push_back(color_of(choices[static_cast<std::size_t>(index)], "displaycolor"));
  }
  const std::vector<Node> entries = children(group, "composite");
  const std::vector<Node> finishes = finishes_of(resources, group, entries.size());
  std::vector<Paint> all;
  for (std::size_t i = 0; i < entries.size(); ++i) {
    std::vector<double> shares = numbers_of(entries[i], "values");
    shares.resize(parts.size());
    if (std::ranges::count(shares, 0.0) == std::ssize(shares)) shares.assign(parts.size(), 1);
    const glm::dvec4 sum = std::inner_product(shares.begin(), shares.end(), parts.begin(), glm::dvec4(0));
    const Material mixed = solid_material(sum / std::accumulate(shares.begin(), shares.end(), 0.0), finishes[i]);
    all.push_back({builder_.add_material("composite", mixed)});
  }
  return all;
}

std::vector<Paint> Paints::colors(const Resources& resources, Node group) {
  constexpr std::size_t longest_search = 64;
  Material plain = neutral_material(true);
  plain.vertex_blend = VertexBlend::srgb;
  const std::vector<Node> entries = children(group, "color");
  const std::vector<Node> finishes = finishes_of(resources, group, entries.size());
  std::vector<Paint> all;
  for (std::size_t i = 0; i < entries.size(); ++i) {
    const Material material = with_finish(plain, finishes[i]);
    const auto recent = std::span(colored_).last(std::min(colored_.size(), longest_search));
    const auto known = std::ranges::find(recent, material, &std::pair<Material, std::string>::first);
    const std::string name = known != recent.end()
                                 ? known->second
                                 : colored_.emplace_back(material, builder_.add_material("colors", material)).second;
    all.push_back({name, color_of(entries[i], "color"), {}});
  }
  return all;
}

std::vector<Paint> Paints::coordinates(const Resources& resources, Node group) {
  const Node texture = resource(resources, group, "texid");
  const Node finish = display_of(resources, group);
  std::string& name = textured_[{texture, finish}];
  if (name.empty()) {
    const auto wrap = [&](std::string_view attribute) {
      const std::string_view style = text_of(texture, attribute);
      return style == "mirror" ? Wrap::mirror : style == "clamp" || style == "none" ? Wrap::clamp : Wrap::repeat;
    };
    const Mapping mapping{.wrap_u = wrap("tilestyleu"),
                          .wrap_v = wrap("tilestylev"),
                          .filter = text_of(texture, "filter") == "nearest" ? Filter::nearest : Filter::linear};
    Material material = neutral_material(true);
    material.alpha = Alpha::opaque;
    lay_map(material, &Material::texture, picture(texture), mapping);
    add_finish_maps(resources, finish, material, mapping);
    name = builder_.add_material("texture", material);
  }
  std::vector<Paint> all;
  for (const Node uv : children(group, "tex2coord")) {
    all.push_back({name, {}, Vec2(number_of(uv, "u"), number_of(uv, "v"))});
  }
  return all;
}

/// Each number is in a red channel, unless two share a picture.
void Paints::add_finish_maps(const Resources& resources, Node finish, Material& material, const Mapping& mapping) {
  using enum Remapping::Source;
  const auto named = [&](std::string_view attribute) { return picture(resource(resources, finish, attribute)); };
  const std::string_view kind = local_name(finish.name());
  if (kind == "pbmetallictexturedisplayproperties") {
    const std::string metal = named("metallictextureid");
    const std::string rough = named("roughnesstextureid");
    material.color = color_of(finish, "basecolorfactor", Color(1));
    material.metallic = number_of(finish, "metallicfactor", 1);
    material.roughness = number_of(finish, "roughnessfactor", 1);
    lay_map(material, &Material::metallic_map, builder_.remapped(metal, {metal == rough ? green : red}), mapping);
    lay_map(material, &Material::roughness_map, builder_.remapped(rough, {red}), mapping);
  } else if (kind == "pbspeculartexturedisplayproperties") {
    const std::string specular = named("speculartextureid");
    const std::string gloss = named("glossinesstextureid");
    const Remapping to_roughness{gloss == specular ? alpha : red, 1, -number_of(finish, "glossinessfactor", 1)};
    material.color = color_of(finish, "diffusefactor", Color(1));
    material.roughness = 1;
    use_specular_color(material, color_of(finish, "specularfactor", Color(1)));
    lay_map(material, &Material::specular_color_map, specular, mapping);
    lay_map(material, &Material::roughness_map, builder_.remapped(gloss, to_roughness), mapping);
  } else {
    return;
  }
  material.model = MaterialModel::pbr;
  imitate_with_phong(material);
}

const std::string& Paints::picture(Node texture) {
  const auto [place, is_new] = pictures_.try_emplace(texture);
  if (!is_new) return place->second;
  if (auto bytes = package_.read(text_of(texture, "path"))) {
    return place->second = builder_.embed(builder_.model.embedded.size(), std::move(*bytes));
  }
  builder_.drop(fmt::format("the texture {}, which is not in the file", in_quotes(text_of(texture, "path"))));
  return place->second;
}

std::vector<Paint> Paints::top_layer(const Resources& resources, Node group) {
  const std::vector<double> layers = numbers_of(group, "pids");
  const auto top = layers.empty() ? resources.end() : resources.find(fmt::format("{}", layers.back()));
  if (top == resources.end() || local_name(top->second.name()) == "multiproperties") {
    fail(group, "pids", "names no group of properties");
  }
  if (layers.size() > 1) builder_.drop("all but the top layer of its layered materials");
  const std::vector<Paint>& choices = group_of(resources, top->second);
  std::vector<Paint> chosen;
  for (const Node multi : children(choices.empty() ? Node() : group, "multi")) {
    const std::vector<double> indices = numbers_of(multi, "pindices");
    const double index = indices.size() < layers.size() ? 0 : indices[layers.size() - 1];
    if (!(index >= 0 && index < static_cast<double>(choices.size()))) fail(multi, "pindices", "is out of range");
    chosen.push_back(choices[static_cast<std::size_t>(index)]);
  }
  return chosen;
}

}  // namespace raydial::io::threemf
