#include "io/pbrt/description.hpp"

#include <utility>

#include "base/text.hpp"
#include "io/pbrt/tokens.hpp"
#include "platform/disk.hpp"

namespace raydial::io::pbrt {
namespace {

class Directives {
 public:
  explicit Directives(Assembly& assembly) : assembly_(assembly) {}

  Description read() && {
    include(assembly_.builder.file(), {});
    return std::move(found_);
  }

 private:
  struct State {
    Mat4 transform{1};
    const Entity* material = nullptr;
    const Entity* area_light = nullptr;
    bool is_reversed = false;
    bool moves_start = true;                    ///< False while only the transform at the shutter's end is set.
    std::deque<ShapeEntity>* object = nullptr;  ///< The one that is being defined.
  };

  void include(const fs::path& file, const Place& from) {
    const Assembly::Reading reading(assembly_, file, from);
    Tokens tokens(reading.text, reading.file, assembly_.builder.report);
    while (!tokens.at_end()) {
      const Place place = tokens.place();
      const std::string_view word = tokens.word();
      ++order_;
      if (!follow_transform(word, tokens, place) && !follow_block(word, tokens, place) &&
          !follow_world(word, tokens, place) && !follow_option(word, tokens, place)) {
        place.fail(in_quotes(word) + " is no directive of pbrt's");
      }
    }
  }

  Entity entity(Tokens& tokens, const Place& place) {
    check_part_count(++entities_ / 2);
    Entity made{.type = tokens.text(), .transform = state_.transform, .place = place, .order = order_};
    made.parameters = tokens.parameters();
    return made;
  }

  Entity& define(Entity made) { return found_.defined.emplace_back(std::move(made)); }

  // Each of these returns whether the directive is one of its own.

  bool follow_transform(std::string_view word, Tokens& tokens, const Place& place) {
    Mat4 matrix = state_.transform;
    if (word == "Identity") {
      matrix = Mat4(1);
    } else if (word == "Translate") {
      matrix *= moving(tokens.vector());
    } else if (word == "Scale") {
      matrix *= scaling(tokens.vector());
    } else if (word == "Rotate") {
      const double angle = tokens.number();
      matrix *= turning(tokens.vector(), angle, place);
    } else if (word == "LookAt") {
      const std::array<Vec3, 3> given{tokens.vector(), tokens.vector(), tokens.vector()};
      matrix *= glm::inverse(looking_at(given[0], given[1], given[2], place));
    } else if (word == "Transform") {
      matrix = tokens.matrix();
    } else if (word == "ConcatTransform") {
      matrix *= tokens.matrix();
    } else if (word == "CoordinateSystem") {
      systems_[tokens.text()] = matrix;
    } else if (word == "CoordSysTransform") {
      const std::string name = tokens.text();
      if (systems_.contains(name)) {
        matrix = systems_.at(name);
      } else {
        assembly_.warn(place, "there is no coordinate system called " + in_quotes(name));
      }
    } else if (word == "ActiveTransform") {
      const std::string_view which = tokens.word();
      state_.moves_start = which != "EndTime";
      if (which != "All") assembly_.drop(place, "motion blur");
    } else {
      return false;
    }
    if (state_.moves_start) state_.transform = matrix;
    return true;
  }

  bool follow_block(std::string_view word, Tokens& tokens, const Place& place) {
    if (word == "AttributeBegin" || word == "TransformBegin" || word == "ObjectBegin") {
      saved_.push_back(state_);
      if (word == "ObjectBegin") (state_.object = &found_.objects[tokens.text()])->clear();
    } else if (word == "AttributeEnd" || word == "TransformEnd" || word == "ObjectEnd") {
      if (saved_.empty()) {
        assembly_.warn(place, std::string(word) + " has no beginning");
        return true;
      }
      state_.transform = saved_.back().transform;
      state_.moves_start = saved_.back().moves_start;
      if (word != "TransformEnd") state_ = saved_.back();
      saved_.pop_back();
    } else if (word == "WorldBegin") {
      state_ = {};
      systems_["world"] = Mat4(1);
      found_.has_world = true;
    } else if (word == "WorldEnd") {
      found_.is_version_3 = true;
    } else if (word == "Include" || word == "Import") {
      const State before = state_;
      include(assembly_.need_file(tokens.text(), "is a part of the scene", place), place);
      if (word == "Import") state_ = before;
    } else {
      return false;
    }
    return true;
  }

  bool follow_world(std::string_view word, Tokens& tokens, const Place& place) {
    if (word == "Shape") {
      (state_.object != nullptr ? *state_.object : found_.shapes)
          .push_back({entity(tokens, place), state_.material, state_.area_light, state_.is_reversed});
    } else if (word == "Material") {
      state_.material = &define(entity(tokens, place));
    } else if (word == "NamedMaterial") {
      Entity& use = define(entity(tokens, place));
      use.name = std::exchange(use.type, named_material);
      state_.material = &use;
    } else if (word == "MakeNamedMaterial") {
      Entity& material = define(entity(tokens, place));
      material.name = std::exchange(material.type, material.parameters.text("type"));
      found_.materials.add(material);
    } else if (word == "Texture") {
      const std::string name = tokens.text();
      const bool is_float = tokens.text() == "float";
      Entity& texture = define(entity(tokens, place));
      texture.name = name;
      (is_float ? found_.float_textures : found_.color_textures).add(texture);
    } else if (word == "LightSource") {
      found_.lights.push_back(entity(tokens, place));
    } else if (word == "AreaLightSource") {
      state_.area_light = &define(entity(tokens, place));
    } else if (word == "ReverseOrientation") {
      state_.is_reversed = !state_.is_reversed;
    } else if (word == "ObjectInstance") {
      if (state_.object != nullptr) place.fail("an object cannot hold an instance of another");
      Entity& instance = found_.instances.emplace_back(entity(tokens, place));
      instance.name = instance.type;
    } else if (word == "MakeNamedMedium") {
      assembly_.drop(entity(tokens, place).place, "fog, smoke and other media");
    } else if (word == "MediumInterface") {
      while (tokens.at_text()) tokens.text();
    } else if (word == "Attribute") {
      assembly_.drop(entity(tokens, place).place, "the values that Attribute sets");
    } else {
      return false;
    }
    return true;
  }

  bool follow_option(std::string_view word, Tokens& tokens, const Place& place) {
    if (word == "Camera") {
      found_.camera = entity(tokens, place);
      systems_["camera"] = found_.camera->transform = glm::inverse(state_.transform);
    } else if (word == "Film") {
      found_.film = entity(tokens, place);
      found_.is_version_3 = found_.film.type == "image";
    } else if (word == "Sampler") {
      found_.sampler = entity(tokens, place);
    } else if (word == "Integrator" || word == "SurfaceIntegrator") {
      found_.integrator = entity(tokens, place);
    } else if (word == "PixelFilter" || word == "Accelerator" || word == "Renderer" || word == "VolumeIntegrator") {
      entity(tokens, place);
    } else if (word == "Option") {
      tokens.parameters();
    } else if (word == "TransformTimes") {
      tokens.number();
      tokens.number();
    } else if (word == "ColorSpace") {
      const std::string name = tokens.text();
      if (name != "srgb") assembly_.drop(place, "the colour space " + in_quotes(name));
    } else {
      return false;
    }
    return true;
  }

  Assembly& assembly_;
  Description found_;
  State state_;
  std::vector<State> saved_;
  std::map<std::string, Mat4> systems_;
  std::size_t order_ = 0;
  std::size_t entities_ = 0;
};

}  // namespace

const Entity* Definitions::find(const std::string& name, std::size_t order) const {
  const auto found = all_.find(name);
  if (found == all_.end()) return nullptr;
  const auto after = std::ranges::lower_bound(found->second, order, {}, &Entity::order);
  return after == found->second.begin() ? *after : after[-1];
}

Description describe(Assembly& assembly) { return Directives(assembly).read(); }

}  // namespace raydial::io::pbrt
