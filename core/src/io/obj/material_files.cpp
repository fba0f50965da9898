#include "io/obj/material_files.hpp"

#include <fmt/format.h>

#include "base/text.hpp"
#include "base/words.hpp"
#include "platform/disk.hpp"

namespace raydial::io::obj {

MaterialFiles::MaterialFiles(const ObjFile& obj, ModelBuilder& builder) : builder_(builder) {
  for (const ObjFile::Name& names : obj.libraries) add_named(names);
  std::optional<fs::path> substitute;
  if (files_.empty() && !(obj.material_uses.empty() && missing_.empty())) {
    // Renaming an OBJ and its MTL leaves the old name inside.
    substitute = find(builder.file().stem().string() + ".mtl");
    if (const auto only = substitute || missing_.empty() ? std::nullopt : builder.only_file_of_type(".mtl")) {
      substitute = find(*only);
    }
    if (substitute) add(*substitute, missing_.empty() ? 0 : missing_[0].line);
  }
  for (const ObjFile::Name& name : missing_) {
    const std::string outcome =
        (substitute ? in_quotes(substitute->filename().string()) : "a plain material") + " is used";
    Diagnostic warning = refusal_of("material file", name.text, outcome);
    if (!look_up(name.text).is_refused) {
      warning = {.severity = Severity::warning,
                 .message = fmt::format("cannot find the material file {}; {}", in_quotes(name.text), outcome)};
    }
    warning.line = name.line;
    builder.report.add(std::move(warning));
  }
  has_warned_ = library_.empty() && (!missing_.empty() || has_warned_);
}

const MtlLibrary::Entry* MaterialFiles::material(const ObjFile::Name& use) {
  const MtlLibrary::Entry* entry = library_.find(use.text);
  if (entry == nullptr && !has_warned_ && !use.text.empty() && use.text != "(null)") {
    builder_.report.warn(use.line,
                         fmt::format("cannot find the material {}; a plain one is used", in_quotes(use.text)));
  }
  return entry;
}

Lookup MaterialFiles::look_up(std::string_view name) {
  return builder_.look_up(std::string(without_quotes(name)), Referent::data);
}

/// The line holds one name, with spaces or not, or several.
void MaterialFiles::add_named(const ObjFile::Name& names) {
  if (!asked_.insert(names.text).second || names.text.empty()) return;
  if (const auto whole = find(names.text)) return add(*whole, names.line);
  const std::string_view text = std::string_view(names.text).substr(0, names.text.find(" #"));
  const char* start = text.data();
  for (std::string_view rest = text; !rest.empty();) {
    const std::string word = lower_case(take_word(rest));
    if (!word.ends_with(".mtl") && !word.ends_with(".mtl\"") && !rest.empty()) continue;
    const std::string_view name = trim({start, rest.data()});
    start = rest.data();
    if (const auto found = find(name)) {
      add(*found, names.line);
    } else if (!name.empty()) {
      missing_.push_back({std::string(name), names.line});
    }
  }
}

void MaterialFiles::add(const fs::path& file, int line) {
  if (!files_.insert(file).second) return;
  try {
    library_.add(file);
  } catch (const Error& error) {
    const Diagnostic& cause = error.diagnostics().front();
    builder_.report.warn(
        line, fmt::format("{}: {}; its materials are left out", file.filename().string(), cause.message), cause.hint);
    has_warned_ = true;
  }
}

}  // namespace raydial::io::obj
