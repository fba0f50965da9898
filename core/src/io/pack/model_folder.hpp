// A model with the files that it names, gathered in one folder so that it finds them there.
#pragma once

#include <filesystem>
#include <map>
#include <span>

#include "io/pack/scrubber.hpp"
#include "io/references/references.hpp"
#include "io/report.hpp"

namespace raydial::io {

struct PackedFile {
  std::filesystem::path source;
  std::string bytes;
};

/// By their names within the folder. A file goes where the model's name for it leads. If that is outside the folder, it
/// goes into a numbered one, and the name is rewritten.
std::map<std::string, PackedFile> model_folder(const std::filesystem::path& model,
                                               std::span<const Reference> references, const Scrubber& scrubber,
                                               Report& report);

}  // namespace raydial::io
