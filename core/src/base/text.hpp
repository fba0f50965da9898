// Small helpers for the words and numbers that users type.
#pragma once

#include <optional>
#include <raydial/scene.hpp>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace raydial {

std::string_view trim(std::string_view text);
std::string lower_case(std::string_view text);
std::string capitalised(std::string_view text);
std::vector<std::string_view> split(std::string_view text, char separator);

/// The whole of `text` as a finite number, in any locale. A leading + is allowed.
std::optional<double> parse_number(std::string_view text);

/// The shortest text that reads back as the same number.
std::string exact_text(double number);
std::string exact_text(const Vec3& vector, std::string_view separator);

/// Rounded to so many decimal places, at least 1, with no exponent and no zeros at the end.
std::string decimal_text(double number, int places);

/// A user's text in quotes for a message: shortened, and with control characters escaped.
std::string in_quotes(std::string_view text);

/// "did you mean 'x'?" for the nearest of `known`, or a list of them if none is near.
std::string suggest(std::string_view typed, std::span<const std::string_view> known);

/// "12 s", "3 min 20 s" or "2 h 05 min", rounded up.
std::string duration_text(double seconds);

/// "1 light", "2 lights".
std::string counted(std::size_t count, std::string_view noun);

}  // namespace raydial
