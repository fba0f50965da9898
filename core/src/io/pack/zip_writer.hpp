#pragma once

#include <map>
#include <string>

#include "io/report.hpp"

namespace raydial::io {

/// A ZIP file of these bytes by their names. The same files always give the same one: it has no dates and no owners.
std::string zip_of(const std::map<std::string, std::string>& files, const Report& report);

}  // namespace raydial::io
