#include "commands.hpp"
#include "facade/system.hpp"
#include "terminal.hpp"

namespace raydial::app {
namespace {

ExitStatus run(Options options) {
  if (options.hardware.threads > 0) limit_threads(options.hardware.threads);
  switch (options.command) {
    case Command::window: return run_window(options);
    case Command::save:
      options.output = std::filesystem::path(options.files.front()).stem().string() + ".bmp";
      [[fallthrough]];
    case Command::render: return run_render(options);
    case Command::check: return run_check(options);
    case Command::convert: return run_convert(options);
    case Command::explain: return run_explain(options);
    case Command::compare: return run_compare(options);
    case Command::bench: return run_bench(options);
    case Command::materials: return run_materials(options);
    case Command::keys: break;
  }
  return run_keys();
}

ExitStatus report(const Error& error, ExitStatus status) {
  print(error.diagnostics());
  return status;
}

}  // namespace
}  // namespace raydial::app

int main(int argc, char** argv) {
  using namespace raydial;
  using namespace raydial::app;
  platform::survive_file_size_limit();
  try {
    const auto options = parse_options(argc, argv);
    const ExitStatus status = options ? run(*options) : done;
    return std::fflush(stdout) == 0 ? status : report(Error("cannot write to standard output"), failed);
  } catch (const UsageError& error) {
    return report(error, bad_usage);
  } catch (const Error& error) {
    return report(error, failed);
  } catch (const std::bad_alloc&) {
    return report(Error("there is not enough memory"), failed);
  } catch (const std::exception& error) {
    return report(Error(error.what()), failed);
  }
}
