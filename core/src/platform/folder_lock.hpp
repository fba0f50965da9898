// A claim on a folder that ends with the process, however that ends.
#pragma once

#include <filesystem>
#include <memory>

namespace raydial::platform {

class Descriptor;

/// Held for as long as the result lives. Null if another holds it, or if the folder cannot be opened.
std::shared_ptr<const Descriptor> lock_folder(const std::filesystem::path& folder);

}  // namespace raydial::platform
