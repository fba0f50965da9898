// Prints the property tables as Markdown. docs/reference/keys.md holds this very text, and a test keeps it so.
#include <fmt/format.h>

#include "commands.hpp"
#include "facade/files.hpp"

namespace raydial::app {
namespace {

std::string allowed(const schema::PropertyInfo& property) {
  if (property.key == "preset") return "a name from `raydial materials`";
  if (property.kind == schema::Kind::choice) return fmt::format("{}", fmt::join(property.choices, ", "));
  const auto [low, high] = property.limits;
  std::string text(property.kind == schema::Kind::mesh || property.kind == schema::Kind::rotation
                       ? "see right"
                       : schema::expected_form(property.kind));
  if (property.only_limits) return fmt::format("{} or {}", low, high);
  if (low == -limits::magnitude) return text;
  if (high < limits::magnitude) return fmt::format("{} from {:.7g} to {:.7g}", text, low, high);
  return text + (low == 0 ? " from 0" : " above 0");
}

/// The kinds of light, material or shape that have the key, unless all do.
template <class Owner>
std::string only_for(const schema::Property<Owner>& property) {
  const auto& kinds =
      std::is_same_v<Owner, Material> ? *schema::find_property<Owner>("model") : schema::properties<Owner>().front();
  std::vector<std::string_view> words;
  if (!std::is_same_v<Owner, Light> && !std::is_same_v<Owner, Object> && !std::is_same_v<Owner, Material>) return {};
  for (const std::string_view word : kinds.choices) {
    Owner owner;
    kinds.set(owner, std::string(word));
    if (property.applies(owner)) words.push_back(word);
  }
  const std::size_t spare = std::is_same_v<Owner, Material> ? 0 : 1;
  return words.empty() || words.size() + spare >= kinds.choices.size()
             ? ""
             : fmt::format(" For: {}.", fmt::join(words, ", "));
}

template <class Owner>
void print_table(std::string_view heading) {
  fmt::print("### {}\n\n| Key | Default | Takes | Meaning |\n|---|---|---|---|\n", heading);
  for (const auto& property : schema::properties<Owner>()) {
    const std::string usual = io::toml_text(property.get(Owner()));
    fmt::print("| `{}` | {} | {} | {}{} |\n", property.key,
               usual.empty() || usual == R"("")" || usual == "{}" || usual == "[]" ? "" : "`" + usual + "`",
               allowed(property), property.help, only_for(property));
  }
  fmt::print("\n");
}

}  // namespace

ExitStatus run_keys() {
  print_table<Scene>("At the top, beside `version`");
  print_table<World>("`[world]`");
  print_table<Camera>("`[camera]`");
  print_table<RenderSettings>("`[render]`");
  print_table<Light>("`[[lights]]`");
  print_table<Material>("`[materials.NAME]`");
  print_table<Mapping>("A map written as a table, beside its `file`");
  print_table<Object>("`[[objects]]`");
  print_table<View>("`[[views]]`, which also take the keys of `[camera]`");
  print_table<Look>("`[[looks]]`, beside `set`, their list of settings");
  print_table<io::RtSettings>("`rt`, only for `--set` on a `.rt` file");
  return done;
}

}  // namespace raydial::app
