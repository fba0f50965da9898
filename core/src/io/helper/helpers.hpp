// Reads a model in a helper program: both ends of the conversation.
#pragma once

#include <functional>

#include "io/helper/model_message.hpp"
#include "io/model/model_builder.hpp"

namespace raydial::io {

/// Has the helper of that name read the builder's file. The answer has a model. If the load is abandoned, the helper is
/// killed.
ModelMessage ask_helper(const std::string& name, const ModelBuilder& builder);

void take_answer(ModelMessage message, ModelBuilder& builder);

/// The whole of a helper's `main`. `read` is as any other reader of models.
int serve_as_helper(const std::vector<std::string>& arguments, const std::function<void(ModelBuilder&)>& read);

}  // namespace raydial::io
