#include "tools/toolbox.hpp"

#include "tools/explain_tool.hpp"
#include "tools/focus_tool.hpp"
#include "tools/highlight_tool.hpp"
#include "tools/move_tool.hpp"
#include "tools/ruler_tool.hpp"
#include "tools/scale_tool.hpp"
#include "tools/turn_tool.hpp"

namespace raydial::ui {
namespace {

template <class... Tools>
std::vector<std::unique_ptr<Tool>> make_tools(Session& session, Studies& studies) {
  std::vector<std::unique_ptr<Tool>> all;
  (all.push_back(std::make_unique<Tools>(session, studies)), ...);
  return all;
}

/// In the order of the menus. The window starts with the first.
constexpr auto make_all_tools =
    make_tools<MoveTool, TurnTool, ScaleTool, RulerTool, ExplainTool, FocusTool, HighlightTool>;

}  // namespace

Toolbox::Toolbox(Session& session, Studies& studies)
    : all_(make_all_tools(session, studies)), handles_(all_.front().get()), active_(handles_) {}

void Toolbox::activate(Tool& tool) {
  if (is_active(tool)) return;
  std::exchange(active_, &tool)->stop();
  if (tool.card.kind == Tool::Kind::handles) handles_ = &tool;
  tool.start();
}

void Toolbox::toggle(Tool& tool) { activate(is_active(tool) ? *handles_ : tool); }

bool Toolbox::leave_probe() {
  const bool was_probing = active_ != handles_;
  activate(*handles_);
  return was_probing;
}

}  // namespace raydial::ui
