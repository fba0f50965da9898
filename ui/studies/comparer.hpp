// Keeps the user's own picture compared with the scene, while either changes.
#pragma once

#include "background/job.hpp"
#include "compare/compare.hpp"
#include "facade/system.hpp"

namespace raydial::ui {

class Comparer {
 public:
  enum class Mode { side_by_side, wipe, difference, scene };

  Comparer(const Hardware& hardware, const Wake& wake) : hardware_(hardware), job_(wake) {}

  /// The picture need not exist yet.
  void open(const std::filesystem::path& picture);
  void close() { open({}); }
  [[nodiscard]] bool is_open() const { return !file_.empty(); }
  /// Whether the compared pictures take the live one's place.
  [[nodiscard]] bool fills_view() const { return result_ && mode != Mode::scene; }

  /// To be called several times a second, with the scene once its picture is up to date.
  void follow(const std::optional<Traceable>& scene, const std::optional<io::RtSettings>& rt);

  [[nodiscard]] const std::filesystem::path& file() const { return file_; }
  /// Why the picture could not be judged when it was last tried, or else empty. An earlier result stays meanwhile.
  [[nodiscard]] const std::string& problem() const { return problem_; }
  [[nodiscard]] bool is_judging() const { return job_.running(); }
  /// Null until there is one.
  [[nodiscard]] const std::shared_ptr<const compare::Comparison>& result() const { return result_; }
  [[nodiscard]] std::optional<Activity> activity() {
    return job_.activity("Comparing", [this] { close(); });
  }

  Mode mode = Mode::side_by_side;
  double wipe = 0.5;

 private:
  Hardware hardware_;
  std::filesystem::path file_;
  platform::FileWatch watch_;
  std::string problem_;

  std::shared_ptr<const PreparedScene> compared_;
  std::shared_ptr<const compare::Comparison> result_;
  Job<compare::Comparison> job_;
};

}  // namespace raydial::ui
