// All the tools, and which of them is active.
#pragma once

#include "tools/tool.hpp"

namespace raydial::ui {

class Toolbox {
 public:
  Toolbox(Session& session, Studies& studies);

  [[nodiscard]] std::span<const std::unique_ptr<Tool>> all() const { return all_; }
  template <class Wanted>
  [[nodiscard]] Wanted& get() const {
    return static_cast<Wanted&>(
        **std::ranges::find_if(all_, [](const auto& tool) { return dynamic_cast<Wanted*>(tool.get()) != nullptr; }));
  }

  [[nodiscard]] Tool& active() const { return *active_; }
  [[nodiscard]] bool is_active(const Tool& tool) const { return active_ == &tool; }
  /// Makes it the active one or, if it is a probe that is so already, leaves it.
  void toggle(Tool& tool);
  /// Goes back to the handles that were last used. Returns false if they are active already.
  bool leave_probe();

 private:
  void activate(Tool& tool);

  std::vector<std::unique_ptr<Tool>> all_;
  Tool* handles_;
  Tool* active_;
};

}  // namespace raydial::ui
