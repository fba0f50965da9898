#include "terminal.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>
#include <utility>

#include "facade/basics.hpp"

namespace raydial::app {

void print(const std::vector<Diagnostic>& diagnostics) {
  for (Diagnostic diagnostic : diagnostics) {
    if (diagnostic.file.empty()) diagnostic.file = "raydial";
    std::fputs((to_string(diagnostic) + "\n").c_str(), stderr);
  }
}

void print(const Json& json) {
  fmt::print("{}\n", json.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace));
}

Scene load(const Options& options) {
  LoadedScene loaded = [&] {
    ProgressBar bar("Reading");
    return load_scene(
        options.files.front(),
        {.settings = options.settings, .progress = [&](double share) { bar.show(share); }, .allow = options.allow});
  }();
  print(loaded.warnings);
  return std::move(loaded.scene);
}

std::string shell_word(std::string_view text) {
  const auto is_plain = [](char c) {
    return std::isalnum(static_cast<unsigned char>(c)) != 0 ||
           std::string_view("_-+=,./:").find(c) != std::string_view::npos;
  };
  if (!text.empty() && std::ranges::all_of(text, is_plain)) return std::string(text);
  return fmt::format("'{}'", fmt::join(split(text, '\''), R"('\'')"));
}

void ProgressBar::erase() {
  is_erased_ = on_terminal_ && shown_at_ > 0;
  if (is_erased_) std::fputs("\r\x1B[K", stderr);
}

void ProgressBar::show(double share) {
  constexpr int width = 30;
  const double now = watch_.seconds();
  const double pause = on_terminal_ ? (shown_at_ > 0 ? 0.1 : 0.3) : std::clamp(now / 4, 5.0, 60.0);
  if (share <= 0 || (!std::exchange(is_erased_, false) && now - shown_at_ < pause)) return;
  shown_at_ = now;
  const std::string state =
      fmt::format("{:3.0f}%, {} left", std::floor(100 * share), duration_text(now * (1 - share) / share));
  const auto filled = static_cast<std::size_t>(std::min(share, 1.0) * width);
  const std::string line = on_terminal_
                               ? fmt::format("\r{} [{:<{}}] {}\x1B[K", label_, std::string(filled, '='), width, state)
                               : fmt::format("{}: {}\n", label_, trim(state));
  std::fputs(line.c_str(), stderr);
}

}  // namespace raydial::app
