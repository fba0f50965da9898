#include "io/gltf/clips.hpp"

#include <fmt/format.h>

#include "base/limits.hpp"
#include "io/gltf/accessors.hpp"

namespace raydial::io::gltf {
namespace {

class ClipReader {
 public:
  ClipReader(Document& document, const Tree& tree, ModelBuilder& builder)
      : document_(document), nodes_(document.root()["nodes"]), tree_(tree), builder_(builder) {}

  void read(const Json& animation) {
    float last_key = 0;
    for (const Json& sampler : animation["samplers"].items()) {
      last_key = std::max(last_key, times(sampler["input"])->back());
    }
    builder_.add_clip(animation["name"].text(), last_key);
    if (!builder_.rig) return;
    std::vector<animation::Track>& tracks = builder_.rig->clips.emplace_back();
    for (const Json& channel : animation["channels"].items()) {
      if (auto track = track_of(channel, animation["samplers"])) tracks.push_back(std::move(*track));
    }
  }

 private:
  animation::Track::Numbers numbers(const Json& index) {
    animation::Track::Numbers& known = numbers_[index.count()];
    if (known) return known;
    std::vector<float> values = read_numbers(document_, index, 1).values;
    if (!std::ranges::all_of(values, [](float value) { return std::abs(value) <= limits::magnitude; })) {
      index.fail(fmt::format("holds a number beyond {:g}, or no number at all", limits::magnitude));
    }
    return known = std::make_shared<const std::vector<float>>(std::move(values));
  }

  animation::Track::Numbers times(const Json& input) {
    animation::Track::Numbers seconds = numbers(input);
    if (!checked_times_.insert(input.count()).second) return seconds;
    if (accessor_at(document_, input)["type"].text() != "SCALAR") input.fail("must name a SCALAR accessor");
    if (seconds->empty()) input.fail("has no keys");
    if (!std::ranges::is_sorted(*seconds)) input.fail("has times that run backwards");
    return seconds;
  }

  static animation::Track::Interpolation interpolation_of(const Json& word) {
    if (word.text() == "STEP") return animation::Track::Interpolation::step;
    if (word.text() == "CUBICSPLINE") return animation::Track::Interpolation::cubic;
    if (word.text("LINEAR") != "LINEAR") word.fail("is unknown");
    return animation::Track::Interpolation::linear;
  }

  /// Nothing if it moves nothing. A channel with no node belongs to an extension, which has had its warning.
  std::optional<animation::Track> track_of(const Json& channel, const Json& samplers) {
    constexpr std::array<std::string_view, 4> paths{"translation", "rotation", "scale", "weights"};
    const Json target = channel["target"];
    if (!target["node"]) return std::nullopt;
    const auto path = static_cast<std::size_t>(std::ranges::find(paths, target["path"].text()) - paths.begin());
    if (path == paths.size()) target["path"].fail("is unknown");
    const Json sampler = channel["sampler"].item_of(samplers);
    animation::Track track{.node = tree_.rank(target["node"].index_in(nodes_)),
                           .target = static_cast<animation::Track::Target>(path),
                           .interpolation = interpolation_of(sampler["interpolation"]),
                           .times = times(sampler["input"]),
                           .values = numbers(sampler["output"])};
    const std::size_t width = track.target == animation::Track::Target::weights
                                  ? builder_.rig->nodes[track.node].weights.size()
                              : track.target == animation::Track::Target::rotation ? 4
                                                                                   : 3;
    if (width == 0) return std::nullopt;
    const std::size_t wanted = width * track.rows();
    if (track.values->size() != wanted) {
      sampler["output"].fail(fmt::format("has {} numbers, but its keys need {}", track.values->size(), wanted));
    }
    return track;
  }

  Document& document_;
  Json nodes_;
  const Tree& tree_;
  ModelBuilder& builder_;
  std::map<std::size_t, animation::Track::Numbers> numbers_;  ///< By accessor.
  std::set<std::size_t> checked_times_;
};

/// By node: the clips that move, turn or scale it.
std::map<std::size_t, std::set<std::size_t>> clips_by_node(const Json& root) {
  std::map<std::size_t, std::set<std::size_t>> clips;
  for (std::size_t clip = 0; clip < root["animations"].size(); ++clip) {
    for (const Json& channel : root["animations"].at(clip)["channels"].items()) {
      const Json target = channel["target"];
      if (target["node"] && target["path"].text() != "weights") clips[target["node"].count()].insert(clip);
    }
  }
  return clips;
}

}  // namespace

void read_clips(Document& document, const Tree& tree, const Carriers& carriers, ModelBuilder& builder) {
  ClipReader reader(document, tree, builder);
  for (const Json& animation : document.root()["animations"].items()) reader.read(animation);
  if (carriers.cameras.empty() && carriers.lights.empty()) return;
  const auto by_node = clips_by_node(document.root());
  const auto clips_moving = [&](std::size_t carrier) {
    std::set<std::size_t> clips;
    for (std::optional node = carrier; node; node = tree.parent(*node)) {
      if (const auto own = by_node.find(*node); own != by_node.end()) {
        clips.insert(own->second.begin(), own->second.end());
      }
    }
    return clips;
  };
  for (std::size_t i = 0; i < carriers.cameras.size(); ++i) {
    builder.model.viewpoints[i].node = tree.rank(carriers.cameras[i]);
    builder.model.viewpoints[i].clips = clips_moving(carriers.cameras[i]);
  }
  if (std::ranges::any_of(carriers.lights, [&](std::size_t node) { return !clips_moving(node).empty(); })) {
    builder.drop("the movement of its lights");
  }
}

}  // namespace raydial::io::gltf
