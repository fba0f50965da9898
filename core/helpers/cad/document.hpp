// A STEP or IGES file as Open CASCADE holds it: shapes in millimetres, in a tree with names and colours.
#pragma once

#include <Message_ProgressRange.hxx>
#include <TDocStd_Document.hxx>
#include <TopoDS_TShape.hxx>
#include <unordered_map>

#include "io/model/model_builder.hpp"
#include "platform/helper_process.hpp"

namespace raydial::io::cad {

struct Document {
  Handle(TDocStd_Document) tree;
  std::unordered_map<const TopoDS_TShape*, std::string> solid_names;  ///< The tree names only whole parts.
};

/// The allowance grows with each file that is read.
Document read_document(ModelBuilder& builder, platform::Allowance& allowance, const Message_ProgressRange& progress);

}  // namespace raydial::io::cad
