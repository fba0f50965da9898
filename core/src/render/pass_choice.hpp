// Which passes are wanted beside the picture.
#pragma once

#include <set>
#include <string_view>

namespace raydial::render {

enum class PassKind { depth, albedo, normal, object, material, shadow, light, cryptomatte };

using PassChoice = std::set<PassKind>;

/// "all", or names between commas. A pass may go by the name of one of its channels. Throws `UsageError`.
PassChoice parse_passes(std::string_view list);

}  // namespace raydial::render
