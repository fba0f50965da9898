// The ambient, diffuse and specular terms, alone or side by side with their sum. Showing them edits nothing.
#pragma once

#include <raydial/render.hpp>

#include "background/job.hpp"

namespace raydial::ui {

enum class Term { ambient, diffuse, specular, sum };

inline constexpr std::array all_terms{Term::ambient, Term::diffuse, Term::specular, Term::sum};

/// The scene that shows one term. If a lamp is given, the other lamps are dark.
Scene scene_of_term(Scene scene, Term term, std::optional<int> lamp);

class Terms {
 public:
  Terms(const Hardware& hardware, Wake wake) : hardware_(hardware), wake_(std::move(wake)) {}

  /// Asks for the terms that stand beside the main picture, if any, and returns the scene for that one.
  std::shared_ptr<const Scene> show(const std::shared_ptr<const Scene>& scene, const Camera& camera, Size size);

  [[nodiscard]] bool side_by_side() const { return shown && !alone; }

  /// The newest picture of a term that stands beside the sum, or null.
  [[nodiscard]] std::shared_ptr<const Frame> frame(Term term) const;
  /// All four in one picture, two by two as the window shows them.
  [[nodiscard]] Image sheet(const Image& sum) const;
  /// Whether each of them is of the newest request, and at full size.
  [[nodiscard]] bool are_sharp() const;

  bool shown = false;
  std::optional<Term> alone;
  std::optional<int> lamp;  ///< Its index among the lights. Empty: all of them.

 private:
  struct Side {
    std::shared_ptr<LiveRenderer> renderer;
    long request = 0;
  };

  const std::shared_ptr<const Scene>& scene_of(Term term);
  void release_renderers();

  Hardware hardware_;
  Wake wake_;
  std::shared_ptr<const Scene> source_;
  std::optional<int> source_lamp_;
  std::array<std::shared_ptr<const Scene>, all_terms.size()> scenes_;
  std::array<Side, all_terms.size() - 1> sides_;
  Job<bool> releasing_{wake_};
};

}  // namespace raydial::ui
