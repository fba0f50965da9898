// What a picture lacks. Nothing is called missing unless our picture without it is the user's picture in that place.
#include <map>
#include <set>

#include "compare/judging/account.hpp"
#include "compare/pixels/flood.hpp"
#include "scene/names.hpp"

namespace raydial::compare {
namespace {

class LackFinder {
 public:
  LackFinder(const SearchContext& context, Account& account)
      : context_(context),
        account_(account),
        imitation_(account.attempt.imitation),
        scene_(setup().scene()),
        names_(object_names(scene_)) {}

  void find_objects() {
    constexpr std::size_t most_tried_alone = 3;
    const std::vector<int> suspects = suspect_objects();
    if (suspects.empty()) return;
    std::vector<int> missing = hide(suspects);
    // One that is there may have been hidden along with those in front of it.
    for (std::size_t i = 0; suspects.size() > 1 && i < std::min(suspects.size(), most_tried_alone); ++i) {
      if (std::ranges::count(suspect_objects(), suspects[i]) > 0 && !hide({suspects[i]}).empty()) {
        missing.push_back(suspects[i]);
      }
    }
    std::ranges::sort(missing);
    std::vector<std::string> things;
    for (const int object : missing) things.push_back(place(object));
    report(Cause::missing_object, things);
  }

  void find_shadows() {
    constexpr std::size_t most_casters_tried = 2;
    std::vector<std::string> things;
    const auto take = [&](const Redrawn& without, std::optional<int> caster) {
      const std::vector<std::size_t> mended = mended_parts(without, Part::Kind::shadow);
      for (const std::size_t i : mended) {
        const Part& part = account_.parts[i];
        const int from = caster.value_or(part.other);
        things.push_back(
            fmt::format("the shadow of {} on {}", place(from), from == part.object ? "itself" : place(part.object)));
      }
      return !mended.empty() && adopt(without, mended);
    };
    if (!has_flawed(Part::Kind::shadow)) return;
    Scene shadowless = scene_;
    shadowless.render.shadows = false;
    const Redrawn without_any = redrawn(shadowless, imitation_.formula.with(Cause::other_shadows, false));
    if (take(without_any, std::nullopt)) return account_.lacks.push_back(shadows_finding(false));
    // Where shadows overlap, the others stay.
    std::set<int> tried;
    for (std::size_t i = 0; i < account_.parts.size() && tried.size() < most_casters_tried; ++i) {
      const Part& part = account_.parts[i];
      if (!account_.flaws[i] || part.kind != Part::Kind::shadow || part.other == part.object ||
          !tried.insert(part.other).second) {
        continue;
      }
      take(redrawn(without_objects(std::array{part.other}), imitation_.formula), part.other);
    }
    report(Cause::missing_shadow, things);
  }

  void find_highlights() {
    if (!has_flawed(Part::Kind::highlight)) return;
    Scene scene = scene_;
    for (auto& [name, material] : scene.materials) material.specular = 0;
    const Redrawn without = redrawn(scene, imitation_.formula.with(Cause::highlight, false));
    const std::vector<std::size_t> mended = mended_parts(without, Part::Kind::highlight);
    if (mended.empty()) return;
    if (adopt(without, mended)) return account_.lacks.push_back(no_highlight_finding(scene_));
    report(Cause::missing_highlight, mended, [&](const Part& part) { return "a highlight on " + place(part.object); });
    if (std::ranges::all_of(mended, [&](std::size_t i) { return account_.parts[i].is_optional; })) {
      account_.lacks.back().kind = Finding::Kind::doubt;
    }
  }

  /// A mirror that shows nothing may keep its whole colour, or only the share that is no mirror.
  void find_reflections() {
    std::vector<std::size_t> all;
    for (const bool keeps_its_color : {true, false}) {
      if (!has_flawed(Part::Kind::reflection)) break;
      Scene scene = scene_;
      if (keeps_its_color) {
        for (auto& [name, material] : scene.materials) material.reflection = 0;
      } else {
        scene.render.bounces = 0;
      }
      const Redrawn without = redrawn(scene, imitation_.formula);
      const std::vector<std::size_t> mended = mended_parts(without, Part::Kind::reflection);
      if (!mended.empty()) adopt(without, mended);
      std::ranges::copy(mended, std::back_inserter(all));
    }
    report(Cause::missing_reflection, all, [&](const Part& part) { return "a reflection in " + place(part.object); });
  }

 private:
  struct Redrawn {
    Imitation imitation;
    std::vector<bool> flaws;
  };

  [[nodiscard]] const Setup& setup() const { return account_.attempt.camera.guess; }

  [[nodiscard]] std::string place(int object) const {
    return object_words(names_[object], scene_.objects[object].line.number);
  }

  [[nodiscard]] bool has_flawed(Part::Kind kind) const {
    for (std::size_t i = 0; i < account_.parts.size(); ++i) {
      if (account_.flaws[i] && account_.parts[i].kind == kind) return true;
    }
    return false;
  }

  /// Those of which much differs. A dark side may look like what is behind it.
  [[nodiscard]] std::vector<int> suspect_objects() const {
    constexpr std::size_t points_per_flawed = 4;
    std::map<int, std::size_t> all;
    std::map<int, std::size_t> flawed;
    for (std::size_t i = 0; i < account_.parts.size(); ++i) {
      const Part& part = account_.parts[i];
      all[part.object] += part.points.size();
      if (account_.flaws[i] && part.object != no_object) flawed[part.object] += part.points.size();
    }
    std::vector<int> suspects;
    for (const auto& [object, points] : flawed) {
      if (points_per_flawed * points >= all[object]) suspects.push_back(object);
    }
    std::ranges::stable_sort(suspects, {}, [&](int object) { return all[object]; });
    return suspects;
  }

  [[nodiscard]] Scene without_objects(std::span<const int> objects) const {
    Scene scene = scene_;
    for (const int object : objects) scene.objects[object].visible = false;
    return scene;
  }

  [[nodiscard]] Redrawn redrawn(Scene scene, const Formula& formula) const {
    const Attempt& attempt = account_.attempt;
    Reading reading{setup().reading->rt, render::prepare_on(context_.engine(), std::move(scene), &setup().prepared())};
    const bool has_formula = follows_formula(setup().prepared());
    if (!has_formula) reading = context_.changed(reading, settings_of(imitation_.findings));
    Setup changed = setup();
    changed.reading = &reading;
    Imitation drawn =
        has_formula ? imitate_by_formula(context_, changed, formula, *attempt.colors, imitation_.lossy)
                    : imitate_as_it_stands(context_, changed, {context_, changed}, *attempt.colors, imitation_.lossy);
    std::vector<bool> flaws = find_flaws(context_.engine(), account_.parts, drawn);
    return {std::move(drawn), std::move(flaws)};
  }

  [[nodiscard]] std::vector<std::size_t> mended_parts(const Redrawn& without, const auto& is_wanted) const {
    std::vector<std::size_t> mended;
    for (std::size_t i = 0; i < account_.parts.size(); ++i) {
      if (account_.flaws[i] && !without.flaws[i] && is_wanted(account_.parts[i])) mended.push_back(i);
    }
    return mended;
  }

  [[nodiscard]] std::vector<std::size_t> mended_parts(const Redrawn& without, Part::Kind kind) const {
    return mended_parts(without, [&](const Part& part) { return part.kind == kind; });
  }

  /// Returns those of the objects that the picture lacks, and hides them for good.
  std::vector<int> hide(std::vector<int> objects) {
    while (!objects.empty()) {
      Scene scene = without_objects(objects);
      const Redrawn without = redrawn(scene, imitation_.formula);
      std::set<int> still_wrong;
      for (std::size_t i = 0; i < account_.parts.size(); ++i) {
        if (without.flaws[i]) still_wrong.insert(account_.parts[i].object);
      }
      if (std::erase_if(objects, [&](int object) { return still_wrong.contains(object); }) > 0) continue;
      adopt(without, mended_parts(without, [](const Part& /*part*/) { return true; }));
      scene_ = std::move(scene);
      break;
    }
    return objects;
  }

  /// Takes the whole picture if that spoils no part, and says so. Otherwise it takes the mended parts, and as much
  /// around them as comes nearer to the user's.
  bool adopt(const Redrawn& without, std::span<const std::size_t> mended) {
    const Image& drawn = without.imitation.ours;
    const bool spoils_none = std::ranges::equal(without.flaws, account_.flaws, std::less_equal());
    if (spoils_none) {
      imitation_.ours = drawn;
    } else {
      std::vector<glm::ivec2> seeds;
      for (const std::size_t i : mended) std::ranges::copy(account_.parts[i].points, std::back_inserter(seeds));
      const auto is_nearer = [&](glm::ivec2 /*from*/, glm::ivec2 to) {
        const Pixel theirs = imitation_.theirs.at(to.x, to.y);
        return level_difference(drawn.at(to.x, to.y), theirs) <
               level_difference(imitation_.ours.at(to.x, to.y), theirs);
      };
      Raster<std::uint8_t> taken(drawn.size);
      for (const glm::ivec2 point : flood(seeds, taken, is_nearer)) {
        imitation_.ours.at(point.x, point.y) = drawn.at(point.x, point.y);
      }
    }
    imitation_.measure(context_.engine());
    account_.flaws = find_flaws(context_.engine(), account_.parts, imitation_);
    return spoils_none;
  }

  void report(Cause cause, std::span<const std::size_t> parts, const auto& words_for) {
    std::vector<std::string> things;
    for (const std::size_t i : parts) things.push_back(words_for(account_.parts[i]));
    report(cause, things);
  }

  void report(Cause cause, const std::vector<std::string>& with_repeats) {
    constexpr std::size_t most_listed = 4;
    std::vector<std::string> things;
    for (const std::string& thing : with_repeats) {
      if (std::ranges::count(things, thing) == 0) things.push_back(thing);
    }
    if (things.empty()) return;
    if (things.size() > most_listed) {
      things[most_listed - 1] = fmt::format("{} more", things.size() - most_listed + 1);
      things.resize(most_listed);
    }
    const std::string last = things.back();
    things.pop_back();
    account_.lacks.push_back(
        finding_of(cause, {}, things.empty() ? last : fmt::format("{} and {}", fmt::join(things, ", "), last)));
  }

  const SearchContext& context_;
  Account& account_;
  Imitation& imitation_;
  Scene scene_;  ///< Without the objects that were found missing.
  std::vector<std::string> names_;
};

}  // namespace

void find_lacks(const SearchContext& context, Account& account) {
  LackFinder finder(context, account);
  finder.find_objects();
  finder.find_reflections();
  finder.find_shadows();
  finder.find_highlights();
}

}  // namespace raydial::compare
