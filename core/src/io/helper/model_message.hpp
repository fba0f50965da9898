// A model that was read, or the reason why not, as bytes that one process can send to another of the same version.
#pragma once

#include <optional>
#include <raydial/error.hpp>

#include "io/references/references.hpp"
#include "scene/assets.hpp"

namespace raydial::animation {
struct Rig;
}

namespace raydial::io {

struct ModelMessage {
  std::optional<Model> model;
  std::vector<Diagnostic> diagnostics;  ///< Warnings if there is a model, and otherwise errors.
  std::shared_ptr<animation::Rig> rig;
  std::optional<std::string> refused_folder;  ///< Set if the error is a `RefusedFile`.
  std::vector<Reference> references;
};

std::string pack(const ModelMessage& message);

/// Nothing if the bytes make no sense.
std::optional<ModelMessage> unpack(std::string bytes);

}  // namespace raydial::io
