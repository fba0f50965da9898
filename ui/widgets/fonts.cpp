#include "widgets/fonts.hpp"

#include <fontconfig/fontconfig.h>
#include <imgui_internal.h>

#include <array>
#include <cmath>

#include "facade/system.hpp"

namespace raydial::ui {
namespace {

// Latin, Greek, Cyrillic, punctuation, arrows and mathematics.
constexpr std::array<ImWchar, 17> own_ranges{0x20,   0x24F,  0x370,  0x52F,  0x1E00, 0x1EFF, 0x200B, 0x2027, 0x2039,
                                             0x203A, 0x2190, 0x2193, 0x2212, 0x2212, 0x25B2, 0x25C7, 0};
constexpr std::size_t most_wanted = 4000;  // They must fit one texture.

bool is_own(unsigned character) {
  for (std::size_t i = 0; own_ranges[i] != 0; i += 2) {
    if (character >= own_ranges[i] && character <= own_ranges[i + 1]) return true;
  }
  return character < own_ranges[0];
}

/// Dear ImGui reads plain outlines, but neither coloured nor variable fonts.
bool is_readable(FcPattern* font) {
  const auto is = [&](const char* property) {
    FcBool value = FcFalse;
    return FcPatternGetBool(font, property, 0, &value) == FcResultMatch && value != FcFalse;
  };
  FcChar8* format = nullptr;
  int index = 0;
  if (FcPatternGetString(font, FC_FONTFORMAT, 0, &format) != FcResultMatch) return false;
  FcPatternGetInteger(font, FC_INDEX, 0, &index);
  const std::string_view name(reinterpret_cast<const char*>(format));
  return (name == "TrueType" || name == "CFF") && is(FC_OUTLINE) && !is(FC_COLOR) && !is(FC_VARIABLE) &&
         index <= 0xFFFF;
}

}  // namespace

void Fonts::note(std::string_view text) {
  for (const char *next = text.data(), *end = next + text.size(); next < end;) {
    unsigned character = static_cast<unsigned char>(*next);
    next += character < 0x80 ? 1 : std::max(ImTextCharFromUtf8(&character, next, end), 1);
    if (!is_own(character) && wanted_.size() < most_wanted) wanted_.insert(static_cast<ImWchar>(character));
  }
}

std::vector<Fonts::Fallback> Fonts::find_fallbacks(std::set<ImWchar> characters) {
  const std::unique_ptr<FcPattern, void (*)(FcPattern*)> pattern(
      FcNameParse(reinterpret_cast<const FcChar8*>("sans-serif")), FcPatternDestroy);
  FcConfigSubstitute(nullptr, pattern.get(), FcMatchPattern);
  FcDefaultSubstitute(pattern.get());
  FcResult result = FcResultMatch;
  const std::unique_ptr<FcFontSet, void (*)(FcFontSet*)> fonts(
      FcFontSort(nullptr, pattern.get(), FcFalse, nullptr, &result), FcFontSetDestroy);
  std::vector<Fallback> found;
  for (int i = 0; fonts && i < fonts->nfont && !characters.empty(); ++i) {
    FcPattern* font = fonts->fonts[i];
    FcCharSet* covered = nullptr;
    FcChar8* file = nullptr;
    if (!is_readable(font) || FcPatternGetCharSet(font, FC_CHARSET, 0, &covered) != FcResultMatch ||
        FcPatternGetString(font, FC_FILE, 0, &file) != FcResultMatch) {
      continue;
    }
    Fallback fallback;
    for (const ImWchar character : characters) {
      if (FcCharSetHasChar(covered, character) != FcFalse) fallback.ranges.insert(fallback.ranges.end(), 2, character);
    }
    if (fallback.ranges.empty()) continue;
    fallback.bytes = platform::read_bytes(reinterpret_cast<const char*>(file));
    if (fallback.bytes.starts_with("wOF")) continue;  // Compressed for the web, which only FreeType undoes.
    for (const ImWchar character : fallback.ranges) characters.erase(character);
    fallback.ranges.push_back(0);
    FcPatternGetInteger(font, FC_INDEX, 0, &fallback.face);
    found.push_back(std::move(fallback));
  }
  return found;
}

bool Fonts::have_grown() {
  std::optional<std::vector<Fallback>> found;
  try {
    found = searching_.take();
  } catch (const Error& /*a font that cannot be read leaves its characters as question marks*/) {
    return false;
  }
  if (found) fallbacks_ = std::move(*found);
  if (!searching_.running() && searched_ < wanted_.size()) {
    searched_ = wanted_.size();
    searching_.start([characters = wanted_](const Progress& /*progress*/) { return find_fallbacks(characters); });
  }
  return found.has_value();
}

void Fonts::load(float usual_size) {
  ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
  atlas.Clear();
  ImFontConfig config;
  // Glyphs are then plain copies, which a software renderer draws sharply.
  config.OversampleH = config.OversampleV = 1;
  config.PixelSnapH = true;
  config.RasterizerMultiply = 1.15F;
  const std::array<std::pair<const char*, float>, 3> faces{{{"Inter-Regular.otf", usual_size},
                                                            {"Inter-SemiBold.otf", usual_size},
                                                            {"Inter-Regular.otf", std::round(0.875F * usual_size)}}};
  for (const auto& [name, size] : faces) {
    config.SizePixels = size;
    std::error_code ignored;
    if (fs::exists(folder_ / name, ignored)) {
      atlas.AddFontFromFileTTF((folder_ / name).c_str(), size, &config, own_ranges.data());
    } else {
      atlas.AddFontDefault(&config);
    }
    for (Fallback& fallback : fallbacks_) {
      ImFontConfig merged = config;
      merged.MergeMode = true;
      merged.FontDataOwnedByAtlas = false;
      merged.FontNo = fallback.face;
      atlas.AddFontFromMemoryTTF(fallback.bytes.data(), static_cast<int>(fallback.bytes.size()), size, &merged,
                                 fallback.ranges.data());
    }
  }
}

}  // namespace raydial::ui
