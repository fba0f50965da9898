// "PATH=VALUE" overrides, as given to `--set`.
#pragma once

#include <fmt/format.h>

#include <filesystem>
#include <raydial/error.hpp>

#include "base/text.hpp"
#include "scene/schema/property.hpp"

namespace raydial::schema {

struct Setting {
  /// Throws `UsageError` if there is no "=".
  explicit Setting(std::string_view text);

  std::string path;
  std::string value;
};

/// A relative file name is looked for in `folder`, and then in the working folder.
void apply_setting(Scene& scene, const Setting& setting, const std::filesystem::path& folder);

/// The setting's value for a property. Throws `UsageError` if it does not fit.
Value setting_value(const PropertyInfo& property, const Setting& setting);

template <class Owner>
const Property<Owner>& setting_property(std::string_view key, const Setting& setting) {
  const auto* property = find_property<Owner>(key);
  if (!property) throw UsageError("unknown setting " + in_quotes(setting.path), {}, 0, suggest(key, keys_of<Owner>()));
  return *property;
}

/// The setting that gives a toggle or a choice the value that it has in `owner`.
template <class Owner>
std::string setting_for(std::string_view section, std::string_view key, const Owner& owner) {
  const Value value = find_property<Owner>(key)->get(owner);
  const auto* toggle = std::get_if<bool>(&value);
  return fmt::format("{}.{}={}", section, key,
                     toggle != nullptr ? fmt::format("{}", *toggle) : std::get<std::string>(value));
}

}  // namespace raydial::schema
