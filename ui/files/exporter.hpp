// Writes pictures, frames, videos and screenshots in the background, and never over an earlier file without asking.
#pragma once

#include <raydial/render.hpp>

#include "background/job.hpp"
#include "document/document.hpp"
#include "export/export.hpp"
#include "session/messages.hpp"

namespace raydial::ui {

enum class ExportSubject { view, turntable, motion };

struct ExportPlan {
  RenderSettings render;
  ExportSubject subject = ExportSubject::view;
  exporting::Turntable turntable;
  bool is_transparent = false;
  double time = 0;                    ///< Where the timeline stands, for a single view.
  std::set<exporting::Field> fields;  ///< What is gone through: the looks, the variants or the saved views.
  bool has_passes = false;

  [[nodiscard]] bool has_frames() const { return subject != ExportSubject::view; }
  [[nodiscard]] std::optional<exporting::Turntable> turn() const {
    return subject == ExportSubject::turntable ? std::optional(turntable) : std::nullopt;
  }
  [[nodiscard]] Scene applied_to(Scene scene) const;
  [[nodiscard]] int picture_count(const Scene& scene, bool is_video) const;
  /// The file's name with each of the fields that it lacks.
  [[nodiscard]] std::filesystem::path with_fields(std::filesystem::path file) const;
};

class Exporter {
 public:
  Exporter(Messages& messages, const Hardware& hardware, const Wake& wake)
      : messages_(messages), hardware_(hardware), exporting_(wake), shooting_(wake) {}

  void start(const Draft& draft, const ExportPlan& plan, std::filesystem::path file, const std::string& name);

  /// Stops any export, and waits until its work is kept.
  void close();

  /// Under the first free name like STEM-0001 in the working folder: a BMP file, or a PNG file if it has alpha.
  void save_screenshot(std::shared_ptr<const Image> image, const std::string& stem, bool has_alpha);

  /// Picks up what has ended.
  void tick();

  [[nodiscard]] bool running() const { return exporting_.running(); }
  [[nodiscard]] bool is_shooting() const { return shooting_.running(); }
  void wait_for_screenshot() const { shooting_.wait(); }
  [[nodiscard]] std::optional<Activity> activity() {
    return exporting_.activity("Exporting", [this] { exporting_.ask_to_stop(); });
  }

 private:
  struct Order {
    Draft draft;
    ExportPlan plan;
    std::filesystem::path file;
    std::string name;  ///< The scene's, for {name}.
    bool may_replace = false;
    bool skips_existing = false;

    /// Whether each frame has a file of its own.
    [[nodiscard]] bool is_series() const;
  };

  /// Nothing has been written, since so many of the order's files exist.
  struct Clash {
    Order order;
    int files = 0;
    int of_files = 0;
    std::filesystem::path free_name;
  };

  using Outcome = std::variant<std::string, Clash>;

  static Outcome carry_out(const Order& order, const Hardware& hardware, const Progress& progress);
  void start(const Order& order);
  void ask_about(const Clash& clash);

  Messages& messages_;
  Hardware hardware_;
  Job<Outcome> exporting_;
  Job<std::filesystem::path> shooting_;
};

}  // namespace raydial::ui
