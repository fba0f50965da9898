// A model is added at its true size. If that is far from the scene's, the user is asked what to do about it.
#pragma once

#include "edits/adding.hpp"
#include "session/session.hpp"

namespace raydial::ui {

/// For the model that has just been added at this site, and is selected.
void offer_to_fit(Session& session, const Site& site);

}  // namespace raydial::ui
