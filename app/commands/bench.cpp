#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "commands.hpp"
#include "facade/hardware.hpp"
#include "terminal.hpp"

namespace raydial::app {

ExitStatus run_bench(const Options& options) {
  const Stopwatch watch;
  Scene scene = load(options);
  const double load_ms = watch.milliseconds();
  const Size size = scene.render.size;
  const render::Timings timings = render::benchmark(std::move(scene), options.hardware, options.repeat);
  std::vector<std::tuple<const char*, double, const char*>> figures{
      {"frame_ms", timings.frame_ms, "the camera moved"},
      {"material_ms", timings.material_ms, "a coefficient changed"},
      {"light_ms", timings.light_ms, "one light moved"},
      {"load_ms", load_ms, "reading the files"},
      {"build_ms", timings.build_ms, "building the trees"},
  };
  if (timings.clip_ms > 0) {
    figures.emplace_back("pose_ms", timings.pose_ms, "posing for the next frame of a clip");
    figures.emplace_back("clip_ms", timings.clip_ms, "posing and drawing it");
  }
  const std::string_view simd = simd_names.at(static_cast<std::size_t>(timings.hardware.simd));
  Json json;
  for (const auto& [name, value, meaning] : figures) {
    json[name] = value;
    if (!options.json) fmt::print("{:<12}{:>10.2f}  {}\n", name, value, meaning);
  }
  json["simd"] = simd;
  json["threads"] = timings.hardware.threads;
  if (options.json) print(json);
  if (!options.json) {
    fmt::print("{}x{}, {}, {} threads, median of {}\n", size.width, size.height, simd, timings.hardware.threads,
               options.repeat);
  }
  return done;
}

}  // namespace raydial::app
