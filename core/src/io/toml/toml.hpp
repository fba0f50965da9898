// Raydial's own scene format, as docs/reference/scenes.md describes it.
#pragma once

#include <filesystem>

#include "io/report.hpp"
#include "scene/schema/property.hpp"
#include "scene/schema/settings.hpp"

namespace raydial::io {

constexpr int scene_version = 1;

/// Throws if keys nest too deep for the parser, or its tables would take all memory.
void refuse_what_toml_cannot_parse(std::string_view text, const std::string& file);

/// File names become absolute, from `folder`. Values that `overrides` will replace need not be within their limits.
Scene read_toml(std::string_view text, const std::filesystem::path& folder, Report& report,
                std::span<const schema::Setting> overrides = {});

/// Only what differs from the defaults. File names become relative to `folder`, unless that is empty.
std::string write_toml(const Scene& scene, const std::filesystem::path& folder);

/// A value as it stands after the "=".
std::string toml_text(const schema::Value& value);

/// What follows the first character of `text`, or the whole string that it opens. `text` is not empty.
std::string_view skip_toml_item(std::string_view text);

bool has_toml_comments(std::string_view text);

}  // namespace raydial::io
