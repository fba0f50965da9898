#include "options.hpp"

#include <fmt/format.h>

#include <CLI/CLI.hpp>

#include "compare/marking/marks.hpp"
#include "export/export.hpp"
#include "facade/basics.hpp"
#include "facade/files.hpp"
#include "facade/hardware.hpp"
#include "facade/system.hpp"
#include "picture_arguments.hpp"

namespace raydial::app {
namespace {

constexpr const char* help_footer = R"(Examples:
  raydial                                     open the welcome scene
  raydial scene.rt                            fly through a miniRT scene
  raydial thing.glb                           light a model
  raydial parts/                              step through a folder with PageDown
  raydial scene.rt --save                     write scene.bmp, with no window
  raydial render scene.toml -o out.png --size 1920x1080 --samples 64
  raydial render scene.rt -o n.png --set render.view=normals --set camera.yaw=30
  raydial render path.toml -o frames/####.png --frames 1-100 --skip-existing
  raydial render thing.glb -o shot.png --set world.background=transparent
  raydial render thing.glb -o turn.mp4 --turntable 6
  raydial check part.stl --measure            its size and volume, and whether it is closed
  raydial check --strict scenes/*.rt          judge files as an evaluator would
  raydial explain scene.rt --pixel 640,360    why that pixel has its colour
  raydial scene.rt mine.bmp                   judge your picture again on each save
  raydial compare scene.rt mine.bmp -o diff.png
  raydial compare scene.rt class/ --report marks.html

FILE is a scene or a model:
{}
Exit status: 0 done; 1 bad file, failed write, or pictures differ; 2 bad usage.)";

constexpr const char* render_footer =
    R"(In OUT, {look}, {view} and {variant} draw every one, and {name} is each FILE's stem:
  raydial render chair.toml -o 'out/{look}-{view}.png' --skip-existing

Useful settings ('raydial keys' lists them all):
  --set world.background=transparent          for .png, .exr and .webm
  --set render.denoise=false                  a model is denoised unless you say so
  --set camera.fov=30)";

constexpr const char* compare_footer = R"(Examples:
  raydial compare scene.rt mine.bmp -o diff.png
  raydial compare scene.rt mine.bmp --watch
  raydial compare scene.rt class/*.png --report marks.csv

Exit status: 0 if every picture matches as it stands, or once a report is written.)";

/// The shells' completions take the extensions from here.
std::string format_lines() {
  std::string lines;
  for (const io::Format& format : io::formats()) {
    lines += fmt::format("  {:<42}  {}\n", format.name, fmt::join(format.extensions, " "));
  }
  return lines;
}

std::vector<int> whole_numbers(std::string_view option, std::string_view text, std::string_view form) {
  std::vector<int> numbers;
  for (const std::string_view part : split(text, ',')) {
    const double number = parse_number(trim(part)).value_or(0.5);
    if (number == std::floor(number) && std::abs(number) < 1e9) numbers.push_back(static_cast<int>(number));
  }
  if (numbers.size() != split(form, ',').size() || numbers.size() != split(text, ',').size()) {
    throw UsageError(fmt::format("{} takes {}, not {}", option, form, in_quotes(text)));
  }
  return numbers;
}

double seconds_in(std::string_view option, std::string_view text) {
  const double seconds = parse_number(trim(text)).value_or(0);
  if (seconds <= 0) {
    throw UsageError(fmt::format("{} takes a number of seconds above 0, not {}", option, in_quotes(text)));
  }
  return seconds;
}

class Parser {
 public:
  Parser() {
    app_.footer(fmt::format(help_footer, format_lines()));
    app_.set_version_flag("--version", "raydial " RAYDIAL_VERSION);
    app_.require_subcommand(0, 1);
    app_.get_formatter()->column_width(28);
    app_.add_option("FILE", window_files_, "Open a file, several, a folder, or a scene and your picture of it")
        ->type_name("");
    app_.add_flag("--save", save_, "Write FILE.bmp in the working folder, with no window");
    add_scene_options(app_);
    add_render();

    CLI::App& check = add_command(Command::check, "check", "List the errors and warnings of files");
    check.add_option("FILE", options_.files, "Scenes or models")->required()->type_name("");
    check.add_flag("--strict", options_.strict, "Warnings are errors, and .rt files must keep to the miniRT subject");
    check.add_flag("--measure", options_.measure, "Also give the size and volume, and whether the surface is closed");
    add_json(check);

    CLI::App& convert =
        add_file_command(Command::convert, "convert", "Write a scene as .toml or .rt, or with all its files as .zip");
    add_output(convert, "The scene to write: .toml, .rt or .zip")->required();

    CLI::App& explain = add_file_command(Command::explain, "explain", "Say why a pixel has its colour");
    add_text(explain, "--pixel", "X,Y", "Counted from 0,0 at the top left", [this](const std::string& text) {
      const auto numbers = whole_numbers("--pixel", text, "X,Y");
      options_.pixel = {numbers[0], numbers[1]};
    })->required();
    explain.add_flag("--steps", options_.steps, "Work out the ray, the hit and the refraction, formula by formula");
    add_json(explain);

    add_compare();

    CLI::App& bench = add_file_command(Command::bench, "bench", "Time a scene");
    bench.add_option("--repeat", options_.repeat, "Runs to take the median of (9)")
        ->check(CLI::Range(1, 100000).description(""))
        ->type_name("N");
    add_json(bench);

    add_json(*app_.add_subcommand("materials", "List the presets of the library, and your own")
                  ->callback([this] { options_.command = Command::materials; })
                  ->footer(""));

    app_.add_subcommand("keys", "List every key that a scene file and --set take")
        ->callback([this] { options_.command = Command::keys; })
        ->footer("");
  }

  std::optional<Options> parse(int argc, const char* const* argv) {
    try {
      app_.parse(argc, argv);
    } catch (const CLI::Success& request) {
      app_.exit(request);
      return std::nullopt;
    } catch (const CLI::ParseError& error) {
      refuse_misspelt_command();
      throw UsageError(error.what(), {}, 0, usage_hint());
    }
    if (options_.command == Command::compare) settle_comparison(file_, options_);
    if (!file_.empty()) options_.files = {file_};
    if (options_.command == Command::window) options_.files = window_files_;
    if (save_ && (window_files_.size() != 1 || options_.command != Command::window)) {
      throw UsageError("--save goes with a file alone", {}, 0, "raydial scene.rt --save");
    }
    if (options_.time) {
      options_.settings.insert(options_.settings.begin(), fmt::format("render.samples={}", limits::samples));
    }
    settle_views_and_looks();
    if (save_) options_.command = Command::save;
    refuse_misspelt_command();
    if (options_.command == Command::window) take_picture_from_files(options_);
    return options_;
  }

 private:
  /// They come before all other settings, unless the output's name goes through them.
  void settle_views_and_looks() {
    const auto settle = [&](exporting::Field field, std::string_view key, std::vector<std::string>& names) {
      if (options_.command == Command::render && exporting::has_field(options_.output, field)) return;
      for (; !names.empty(); names.pop_back()) {
        options_.settings.insert(options_.settings.begin(), fmt::format("{}={}", key, names.back()));
      }
    };
    settle(exporting::Field::look, "look", options_.takes.looks);
    settle(exporting::Field::view, "view", options_.takes.views);
  }

  /// The usual slip is to leave the command out.
  [[nodiscard]] std::string usage_hint() const {
    const auto given = app_.get_subcommands();
    if (!given.empty()) return fmt::format("see 'raydial {} --help'", given.front()->get_name());
    const std::vector<std::string> extras = app_.remaining();
    if (std::ranges::count(extras, "-o") > 0) return "to write a picture: raydial render FILE -o OUT";
    return "see 'raydial --help'";
  }

  void refuse_misspelt_command() {
    std::error_code ignored;
    const std::string& word =
        app_.get_option("FILE")->results().empty() ? file_ : app_.get_option("FILE")->results().front();
    if (word.empty() || word.find_first_of("./") != std::string::npos || std::filesystem::exists(word, ignored)) return;
    throw UsageError(in_quotes(word) + " is neither a command nor a file", {}, 0, suggest(word, commands_));
  }

  CLI::App& add_command(Command command, const char* name, const char* help) {
    commands_.emplace_back(name);
    CLI::App& added =
        *app_.add_subcommand(name, help)->callback([this, command] { options_.command = command; })->footer("");
    add_scene_options(added);
    return added;
  }

  CLI::App& add_file_command(Command command, const char* name, const char* help) {
    CLI::App& added = add_command(command, name, help);
    added.add_option("FILE", file_, "A scene or a model")->required()->type_name("");
    return added;
  }

  static CLI::Option* add_text(CLI::App& command, const char* name, const char* form, const char* help,
                               const std::function<void(std::string)>& take) {
    return command.add_option(name)->description(help)->type_name(form)->type_size(1)->expected(1)->take_all()->each(
        take);
  }

  CLI::Option* add_output(CLI::App& command, const char* help) {
    return command.add_option("-o,--output", options_.output, help)->type_name("OUT");
  }

  void add_json(CLI::App& command) { command.add_flag("--json", options_.json, "Print one JSON object"); }

  void add_scene_options(CLI::App& command) {
    const auto setting = [this](const std::string& prefix) {
      return [this, prefix](const std::string& text) { options_.settings.push_back(prefix + text); };
    };
    add_text(command, "--set", "PATH=VALUE", "Override a scene key, such as camera.yaw=30; repeatable", setting(""));
    add_text(command, "--view", "NAME", "Start from this saved view",
             [this](const std::string& name) { options_.takes.views.push_back(name); });
    add_text(command, "--look", "NAME", "Apply this look; repeatable",
             [this](const std::string& name) { options_.takes.looks.push_back(name); });
    add_text(command, "--size", "WxH", "The picture's size", setting("render.size="));
    add_text(command, "--samples", "N", "Samples in every pixel", setting("render.samples="));
    add_text(command, "--allow", "FOLDER", "Let models read files in this folder too; repeatable",
             [this](const std::string& folder) {
               if (!is_folder(folder)) {
                 throw UsageError("--allow takes a folder, and " + in_quotes(folder) + " is none");
               }
               options_.allow.emplace_back(folder);
             });
    command.add_option("--threads", options_.hardware.threads, "Default: all cores")
        ->check(CLI::Range(1, limits::threads).description(""))
        ->type_name("N");
    add_text(command, "--simd", "NAME", "avx512, avx2, sse4, neon or scalar; default: the best",
             [this](const std::string& name) {
               const auto* found = std::ranges::find(simd_names, name);
               if (found == simd_names.end()) {
                 throw UsageError("unknown instruction set " + in_quotes(name), {}, 0, suggest(name, simd_names));
               }
               options_.hardware.simd = static_cast<Simd>(found - simd_names.begin());
             });
  }

  void add_compare() {
    CLI::App& compare =
        add_file_command(Command::compare, "compare", "Say whether pictures show a scene, and if not, why");
    compare.footer(compare_footer);
    compare
        .add_option("PICTURE", options_.pictures, "Pictures or screenshots (BMP, PNG, JPEG, PPM), or folders of them")
        ->required()
        ->type_name("");
    add_output(compare, "Write your picture, Raydial's as fitted, and what is left, side by side");
    compare.add_flag("--watch", options_.watch, "Judge again each time that either file is saved");
    add_text(compare, "--report", "OUT", "Mark a class: .csv, or .html with the pictures",
             [this](const std::string& file) {
               raydial::compare::report_format(file);
               options_.report = file;
             });
    add_json(compare);
  }

  void add_render() {
    CLI::App& render = add_command(Command::render, "render", "Write pictures, numbered frames or a video");
    render.add_option("FILE", options_.files, "Scenes or models; several need {name} in OUT")
        ->required()
        ->type_name("");
    render.footer(render_footer);
    add_output(render, ".bmp, .png, .jpg, .ppm or .exr, where #### becomes the frame's number; or .mp4, .webm or .gif")
        ->required();
    add_text(render, "--frames", "LIST",
             "Frames of the camera path, clip or turntable, or pictures of a batch, such as 1-100x2,105",
             [this](const std::string& text) { options_.frames = exporting::parse_frames(text); });
    add_text(render, "--turntable", "SECONDS", "Go once around the scene in this time",
             [this](const std::string& text) { options_.turntable = seconds_in("--turntable", text); });
    add_text(render, "--time", "SECONDS", "Draw each picture for this long, or until it has --samples",
             [this](const std::string& text) { options_.time = seconds_in("--time", text); });
    add_text(render, "--region", "X,Y,W,H", "Only this rectangle of the picture", [this](const std::string& text) {
      const auto numbers = whole_numbers("--region", text, "X,Y,W,H");
      options_.region = Region{numbers[0], numbers[1], {numbers[2], numbers[3]}};
    });
    add_text(render, "--passes", "LIST",
             "For .exr: all, or some of depth, albedo, normal, object, material, shadow, light, cryptomatte",
             [this](const std::string& text) { options_.passes.merge(raydial::render::parse_passes(text)); });
    render.add_flag("--skip-existing", options_.skip_existing, "Leave finished outputs alone");
  }

  CLI::App app_{"Raydial ray traces on the CPU, fast enough that the picture follows the mouse.", "raydial"};
  Options options_;
  std::string file_;
  std::vector<std::string> window_files_;
  bool save_ = false;
  std::vector<std::string_view> commands_;
};

}  // namespace

std::optional<Options> parse_options(int argc, const char* const* argv) { return Parser().parse(argc, argv); }

}  // namespace raydial::app
