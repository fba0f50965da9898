// One scene in each of its looks, variants and saved views.
#pragma once

#include <optional>
#include <raydial/scene.hpp>

#include "export/output_names.hpp"

namespace raydial::exporting {

/// One picture, sequence or video of a batch. What is empty stays as the scene has it.
struct Take {
  std::optional<int> look;
  std::optional<std::string> variant;
  std::optional<int> view;
  std::filesystem::path output;
};

/// The looks and views that a pattern's fields go through, by name. Empty: all.
struct TakeChoice {
  std::vector<std::string> looks;
  std::vector<std::string> views;
};

/// Those of all the scene's models, in their files' order.
std::vector<std::string> variant_names(const Scene& scene);

/// Views change fastest, and looks slowest. A field with nothing to go through becomes "default", and {name} becomes
/// `name`, which must be safe. Throws `UsageError` for an unknown name, or a look that does not fit the scene.
std::vector<Take> plan_takes(const Scene& scene, const std::filesystem::path& pattern, const std::string& name,
                             OutputNames& names, const TakeChoice& choice = {});

/// The view comes first, so that a look may change its lens.
Scene scene_of_take(Scene scene, const Take& take);

}  // namespace raydial::exporting
