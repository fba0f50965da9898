// The walk mode: when it is on, and how it carries the viewpoint. A scene that opens in a room starts in it.
#pragma once

#include "session/live_view.hpp"
#include "session/walker.hpp"

namespace raydial::ui {

class Walk {
 public:
  Walk(const Document& document, LiveView& view) : document_(document), view_(view) {}

  /// For a scene that has just been opened. Whether it is a room is known once it has a picture.
  void start_afresh();
  /// Notices the first picture, and any move of the viewpoint by other means. Returns true once, if a room has opened.
  bool follow();

  [[nodiscard]] bool is_on() const;
  /// Whether the user is likely to want the choice.
  [[nodiscard]] bool is_offered() const { return is_on() || (opened_indoors_ && !view_.outside); }
  void set_on(bool on);

  /// In seconds of walking: to the right, up, and ahead.
  void move(const Vec3& seconds);
  /// The same ahead, but spread over the next moments.
  void nudge(double seconds);
  /// Glides to a point that is in sight. Returns false if there is nowhere to stand on the way to it.
  bool go_to(const Vec3& point);

  /// Carries on with what those have begun.
  void advance(double seconds);
  [[nodiscard]] bool is_moving() const { return is_on() && (is_settling_ || glide_ || nudged_ != 0); }

 private:
  struct Glide {
    Vec3 from;
    Vec3 to;
    double share = 0;
  };

  [[nodiscard]] Probe probe() const;
  [[nodiscard]] bool is_indoors() const;
  /// Standing at the viewpoint. Null while there is no scene to feel.
  Walker* ready_walker();
  void stride(const Vec3& seconds);
  void stop();

  const Document& document_;
  LiveView& view_;
  std::optional<long> last_old_request_;  ///< Until the new scene has a picture.
  bool opened_indoors_ = false;
  bool is_on_ = false;
  bool is_chosen_ = false;  ///< By the user. Otherwise it is on for as long as the viewpoint is indoors.
  Vec3 known_position_{0};
  std::optional<Walker> walker_;
  std::optional<Glide> glide_;
  double nudged_ = 0;
  bool is_settling_ = false;
};

}  // namespace raydial::ui
