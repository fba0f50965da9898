// scaling [--path] FILE...: how much of loading, of a live frame and of learning the radiance cache one thread must do
// alone, and what that predicts for 16 cores. --path lists the longest stretches of it.
//
// The linker sends the core's parallel loops here, where their parts run one after another and are timed. Each part is
// then laid on the least busy of the imagined cores. The serial share is the one for which Amdahl's law gives the same
// time. The forecast knows nothing of the bandwidth of memory, nor of locks.
#include <cxxabi.h>
#include <fmt/format.h>

#include <ctime>
#include <map>
#include <raydial/files.hpp>
#include <utility>

#include "base/parallel.hpp"
#include "integrators/cache/learner.hpp"
#include "render/motion/moving_picture.hpp"
#include "render/prepare.hpp"
#include "render/sweep.hpp"

namespace {

using namespace raydial;
using Run = std::function<void(std::size_t, std::size_t)>;
using Drain = std::function<void(Tracer&)>;

constexpr int cores = 16;
constexpr double fork_ms = 0.01;  // What each loop is charged for waking the threads and joining them.
constexpr std::size_t most_parts = 512;

double thread_ms() {
  timespec now{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return 1e3 * static_cast<double>(now.tv_sec) + 1e-6 * static_cast<double>(now.tv_nsec);
}

struct Cost {
  double work = 0;                          ///< On one core.
  double time = 0;                          ///< On all of them.
  std::map<std::string, double> stretches;  ///< In which cores are idle, by the loop that each comes before or lies in.

  [[nodiscard]] double serial() const { return (time - work / cores) * cores / (cores - 1); }

  void then(const Cost& next) {
    work += next.work;
    time += next.time;
    for (const auto& [name, ms] : next.stretches) stretches[name] += ms;
  }
};

/// What one thread does from the start of a part to its end.
struct Strand {
  Cost cost;
  double since = thread_ms();

  void pause(const std::string& name) {
    const double ms = thread_ms() - since;
    cost.then({ms, ms, {{name, ms}}});
  }
};

Strand* strand = nullptr;

Cost cost_of(const std::string& name, const std::function<void()>& work) {
  Strand own;
  Strand* const outer = std::exchange(strand, &own);
  work();
  own.pause(name);
  strand = outer;
  return own.cost;
}

std::string name_of(const Run& run) {
  const std::unique_ptr<char, void (*)(void*)> name(
      abi::__cxa_demangle(run.target_type().name(), nullptr, nullptr, nullptr), std::free);
  return std::string(name ? name.get() : "a loop").substr(0, 110);
}

void report(const std::string& what, const Cost& cost, bool lists_path) {
  fmt::print("| {} | {:.0f} | {:.1f}% | {:.1f} |\n", what, cost.work, 100 * cost.serial() / cost.work,
             cost.work / cost.time);
  for (const auto& [name, ms] : cost.stretches) {
    if (lists_path && ms > 0.02 * cost.serial()) fmt::print("    {:8.2f} ms {}\n", ms, name);
  }
}

Cost live_frames(Engine& engine, const std::shared_ptr<const PreparedScene>& prepared) {
  constexpr Size window{1920, 1080};
  constexpr int frames = 4;
  render::MovingPicture moving(engine, {.frame_ms = 0, .edit_frame_ms = 0, .may_shrink = false});
  Image image, last;
  Cost cost;
  for (int frame = -2; frame < frames; ++frame) {
    Camera camera = prepared->scene->camera;
    camera.roll += 0.1 * frame;
    std::swap(image, last);
    const Cost own = cost_of("at the end", [&] {
      if (render::moves_by_paths(*prepared)) {
        moving.move(prepared, camera, window, {}, &last, image);
      } else {
        render::sweep(engine, {engine, prepared, {.camera = camera, .size = window}}, {.image = &image});
      }
    });
    if (frame >= 0) cost.then(own);
  }
  for (auto& [name, ms] : cost.stretches) ms /= frames;
  return {cost.work / frames, cost.time / frames, cost.stretches};
}

void measure(const std::filesystem::path& file, bool lists_path) {
  const std::string name = (file.stem() == "scene" ? file.parent_path().filename() : file.stem()).string();
  Engine engine({.threads = 1});
  std::shared_ptr<const PreparedScene> prepared;
  report(name + " | loading",
         cost_of("at the end", [&] { prepared = render::prepare_on(engine, load_scene(file).scene); }), lists_path);
  report(name + " | a live frame", live_frames(engine, prepared), lists_path);

  constexpr int samples = 16;
  const render::Shot shot(engine, prepared, {.camera = prepared->scene->camera, .size = {1280, 720}});
  RadianceLearner learner(shot.flat, shot.camera);
  bool has_cache = false;
  const Cost learning =
      cost_of("at the end", [&] { has_cache = learner.stage_for(engine, samples - 1, {})->cache != nullptr; });
  if (has_cache) report(name + " | the cache", learning, lists_path);
}

}  // namespace

void measure_loop(std::size_t count, const Run& run) asm("__wrap_" RAYDIAL_PARALLEL_RUNS);
void measure_loop(std::size_t count, const Run& run) {
  if (strand == nullptr) return run(0, count);
  strand->pause("before " + name_of(run));
  const std::string name = "in " + name_of(run);
  const std::size_t parts = std::min(count, most_parts);
  std::array<double, cores> busy{};
  Cost longest;
  double work = 0;
  for (std::size_t part = 0; part < parts; ++part) {
    Cost own = cost_of(name, [&] { run(count * part / parts, count * (part + 1) / parts); });
    work += own.work;
    *std::ranges::min_element(busy) += own.serial();
    if (own.time > longest.time) longest = std::move(own);
  }
  Cost loop{work, std::max({std::ranges::max(busy), work / cores, longest.time}) + (parts > 1 ? fork_ms : 0)};
  for (const auto& [inner, ms] : longest.stretches) loop.stretches[inner] = ms * loop.serial() / longest.serial();
  strand->cost.then(loop);
  strand->since = thread_ms();
}

// Threads that take their work from a queue share it evenly, and Embree's builder is taken to.
void shared_evenly(const std::string& name, const std::function<void()>& work) {
  strand->pause("before " + name);
  const double ms = cost_of(name, work).work;
  strand->cost.then({ms, ms / cores});
  strand->since = thread_ms();
}

void drain_queue(Engine& engine, const Drain& work) asm("__real_" RAYDIAL_ON_EACH_THREAD);
void measure_queue(Engine& engine, const Drain& work) asm("__wrap_" RAYDIAL_ON_EACH_THREAD);
void measure_queue(Engine& engine, const Drain& work) {
  shared_evenly("a queue", [&] { drain_queue(engine, work); });
}

void* embree_build(const void* arguments) asm("__real_rtcBuildBVH");
void* measure_build(const void* arguments) asm("__wrap_rtcBuildBVH");
void* measure_build(const void* arguments) {
  void* root = nullptr;
  shared_evenly("Embree's builder", [&] { root = embree_build(arguments); });
  return root;
}

int main(int count, char** words) {
  limit_threads(1);
  const bool lists_path = count > 1 && std::string_view(words[1]) == "--path";
  fmt::print("| Scene | Step | One core, ms | Serial share | {} cores, times one |\n|---|---|---|---|---|\n", cores);
  for (int i = lists_path ? 2 : 1; i < count; ++i) measure(words[i], lists_path);
}
