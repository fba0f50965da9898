#include "menus/menus.hpp"

#include "document/selection.hpp"

namespace raydial::ui {

std::vector<Action> Menus::inspect_actions() {
  const Document& document = session_.document;
  Modes& modes = session_.modes;
  const auto cut = [this] {
    if (!session_.document.scene().world.section) session_.modes.tab = Tab::inspect;
    session_.toggle_section();
  };
  std::vector<Action> all{
      Action{"Size and volume", {}, [&modes] { modes.show_tab(Tab::inspect); }},
      Action{"Section", {{key('y')}}, cut}.ticked_if(
          [&document] { return document.scene().world.section.has_value(); }),
      Action{"Turn upright", {}, [this] { session_.stand_up(QuarterTurn::tip); }}.only_if(
          [&document] { return target_object(document, document.selection) >= 0; }),
      Action{"Wireframe", {{key('v')}}, [this] { session_.editor.change(toggle_wireframe); }}
          .ticked_if([&document] { return document.scene().render.wireframe; })
          .after_line(),
      flag_action("Holes (open edges)", {}, modes.shows_open_edges),
      flag_action("Grid", {{key('j')}}, modes.shows_grid),
  };
  add_tools(all, Tool::Kind::probe);
  return all;
}

}  // namespace raydial::ui
