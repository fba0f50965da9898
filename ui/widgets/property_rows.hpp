// A row of widgets for any property, made from its entry in the tables.
#pragma once

#include <functional>
#include <glm/mat4x4.hpp>

#include "facade/schema.hpp"
#include "widgets/widgets.hpp"

namespace raydial::ui {

struct RowStyle {
  double length = 1;  ///< What the sliders of lengths are scaled by.
  Up up = Up::y;
  Transfer transfer = Transfer::srgb;
  /// Called when the user wants to pick a file for the property with this key.
  std::function<void(std::string_view)> browse;
  float label_lines = usual_label_lines;
};

/// A choice's word as the window shows it.
std::string display_name(std::string_view word);

/// Returns true if the user has changed `value`, which is then within the property's limits. `idle` dims the row, and
/// says why.
bool property_row(const schema::PropertyInfo& property, schema::Value& value, const RowStyle& style,
                  std::string_view idle = {});

using Keys = std::initializer_list<std::string_view>;

template <class Owner>
bool property_row(Owner& owner, const schema::Property<Owner>& property, const RowStyle& style) {
  schema::Value value = property.get(owner);
  if (!property.applies(owner) || !property_row(property, value, style, property.idle(owner))) return false;
  property.set(owner, value);
  return true;
}

template <class Owner>
bool rows(Owner& owner, Keys keys, const RowStyle& style) {
  bool changed = false;
  for (const std::string_view key : keys) changed |= property_row(owner, *schema::find_property<Owner>(key), style);
  return changed;
}

/// All the others, so that a new property gets its row without being asked for.
template <class Owner>
bool rows_except(Owner& owner, std::initializer_list<Keys> shown, const RowStyle& style) {
  bool changed = false;
  for (const auto& property : schema::properties<Owner>()) {
    if (std::ranges::none_of(shown, [&](Keys keys) { return std::ranges::count(keys, property.key) > 0; })) {
      changed |= property_row(owner, property, style);
    }
  }
  return changed;
}

void matrix_rows(const char* title, const glm::dmat4& matrix);

}  // namespace raydial::ui
