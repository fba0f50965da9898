// Whether a picture shows a scene, and if not, why.
#pragma once

#include <filesystem>
#include <nlohmann/json_fwd.hpp>
#include <raydial/inspect.hpp>
#include <span>

#include "io/rt/rt.hpp"

namespace raydial::compare {

struct Picture {
  Image image;
  bool lossy = false;  ///< It came from a JPEG file.
  /// Converted from the file's colour profile, if that changes it. Some programs draw in sRGB and some in the screen's
  /// own colours, so either may hold their levels.
  std::optional<Image> in_srgb;
};

Picture load_picture(const std::filesystem::path& file);

enum class Verdict {
  match,
  convention,  ///< Right, by other conventions than the scene's: every finding is a choice, and nothing is left.
  bug,         ///< At least one finding is a bug.
  unsure,      ///< The pictures differ, and Raydial cannot tell why, or whether a bug is the cause.
  unrelated,
};

/// One cause for the user.
struct Finding {
  /// A `doubt` is a real difference that a bug and an innocent cause would make alike.
  enum class Kind { bug, choice, doubt };

  Kind kind = Kind::bug;
  std::string name;                   ///< In snake case.
  std::string words;                  ///< Such as "your picture is mirrored".
  std::string hint;                   ///< The likely line of code, or what to look for.
  std::vector<std::string> settings;  ///< That reproduce it, as PATH=VALUE, if any do.
};

/// Each of them once.
std::vector<std::string> settings_of(std::span<const Finding> findings);

/// What still differs on one object, once the findings are allowed for.
struct Leftover {
  std::string object;  ///< Empty for the background.
  int line = 0;
  std::string_view kind;  ///< "outline", "shadow", "highlight", "reflection" or "shading".
  double share = 0;       ///< Of the picture's pixels.
  glm::ivec2 pixel{0};    ///< In the middle of it, in the picture that the findings' settings give.
};

struct Comparison {
  Verdict verdict = Verdict::unsure;
  double matching_pixels = 0;
  double best_matching_pixels = 0;  ///< With the findings allowed for.
  bool outlines_fit = true;
  bool in_noise = false;       ///< The pictures were judged against their noise.
  std::optional<Region> crop;  ///< Where the picture lies in a screenshot. All else is about that part.
  std::vector<Finding> findings;
  std::vector<Leftover> leftovers;  ///< The largest first.
  Image ours;                       ///< The scene as it stands, at the picture's size.
  Image theirs;
  Image fitted;      ///< Ours with the findings allowed for, at the same size.
  Image difference;  ///< Between `theirs` and `fitted`.

  /// Whether the picture deserves full marks.
  [[nodiscard]] bool correct() const { return verdict == Verdict::match || verdict == Verdict::convention; }
  [[nodiscard]] std::vector<std::string> settings() const { return settings_of(findings); }
  /// The names of the findings that no setting reproduces, and of most other bugs.
  [[nodiscard]] std::vector<std::string> faults() const;
};

/// Fits the scene to a picture that another program drew, and names what the fit had to change. `rt` is what the scene
/// was read with, if it is a .rt file's. `progress` is told the share done, and may throw.
Comparison compare(
    Inspector& inspector, const Traceable& scene, const std::optional<io::RtSettings>& rt, const Picture& picture,
    const std::function<void(double)>& progress = [](double /*share*/) {});

/// What `compare --json` prints, and Python returns. Scripts depend on its fields. `milliseconds` is what the search
/// took.
nlohmann::ordered_json comparison_json(const Comparison& comparison, double milliseconds);

/// A few plain sentences.
std::string verdict(const Comparison& comparison);
/// The end of the verdict, which follows the findings.
std::string outcome(const Comparison& comparison);
std::string describe(const Leftover& leftover);
std::string describe(const Region& crop);
std::string_view name_of(Finding::Kind kind);
/// The enumerator's own name, for scripts.
std::string_view name_of(Verdict verdict);
/// A few words with no full stop, such as "Right, by other conventions".
std::string_view headline(Verdict verdict);

/// Theirs, ours as fitted and the difference, from left to right.
Image side_by_side(const Comparison& comparison);

}  // namespace raydial::compare
