#include "session/fitting_offer.hpp"

#include <fmt/format.h>

namespace raydial::ui {
namespace {

/// A sofa is added to a room without a question, and so is a cup.
bool suits_view(double fitting) { return fitting > 1 / 8.0 && fitting < 16; }

}  // namespace

void offer_to_fit(Session& session, const Site& site) {
  const Document& document = session.document;
  const int index = document.selection.object();
  if (index < 0) return;
  const double fitting = fitting_factor(document, site, index);
  if (suits_view(fitting)) return;
  const Object model = document.scene().objects[index];
  const auto scale_by = [&](double factor) {
    return [&session, site, index, model, factor] {
      session.editor.change([=](Document& edited) {
        // The file may have been reloaded meanwhile.
        const auto& objects = edited.scene().objects;
        if (index < std::ssize(objects) && objects[index] == model) rescale_model(edited, site, index, factor);
      });
    };
  };
  Question question{
      "Fit the model to the scene?",
      fmt::format("At its true size, {} is about {:.0f} times too {} for this view.", document.layout().names[index],
                  readable(std::max(fitting, 1 / fitting)), fitting < 1 ? "large" : "small"),
      {{"Fit it", scale_by(readable(fitting))}}};
  for (const auto& [factor, label] : {std::pair(0.001, "From mm to m"), std::pair(1000.0, "From m to mm")}) {
    if (suits_view(fitting / factor)) question.answers.push_back({label, scale_by(factor)});
  }
  question.answers.push_back({"Keep its size", [] {}});
  session.messages.questions.push_back(std::move(question));
}

}  // namespace raydial::ui
