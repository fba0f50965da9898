#include "export/video.hpp"

#include <fmt/format.h>

#include <system_error>

#include "base/text.hpp"
#include "platform/disk.hpp"

namespace raydial::exporting {
namespace {

constexpr int video_descriptor = 3;
constexpr double fastest_gif_fps = 50;  // Browsers show a frame that is any shorter for a tenth of a second.

std::string encoding_options(VideoFormat format, const VideoWriter::Settings& settings) {
  // One palette for all frames, and an ordered dither, which does not crawl.
  if (format == VideoFormat::gif) {
    return "-vf split[a][b];[a]palettegen[p];[b][p]paletteuse=dither=bayer:bayer_scale=4 -loop 0 -f gif";
  }
  // Left alone, ffmpeg converts by BT.601 and says nothing of it, and players then assume BT.709. The levels
  // are sRGB's, which has the same primaries and another curve. Newer versions go by the frames' own tags, and older
  // ones by the options.
  const std::string convert =
      "scale=out_color_matrix=bt709:out_range=tv:flags=bicubic+accurate_rnd+full_chroma_inp,"
      "setparams=color_primaries=bt709:color_trc=iec61966-2-1";
  const std::string tags = "-colorspace bt709 -color_primaries bt709 -color_trc iec61966-2-1 -color_range tv";
  if (format == VideoFormat::webm) {
    return fmt::format("-vf {},format={} {} -c:v libvpx-vp9 -crf 22 -b:v 0 -cpu-used 4 -row-mt 1 -f webm", convert,
                       settings.has_alpha ? "yuva420p" : "yuv420p", tags);
  }
  // The H.264 that all players take has even sides, so an odd one's last row or column comes twice.
  const int right = settings.size.width % 2;
  const int bottom = settings.size.height % 2;
  return fmt::format(
      "-vf format=gbrp,pad=iw+{0}:ih+{1},fillborders=right={0}:bottom={1}:mode=smear,{2},format=yuv420p {3} "
      "-c:v libx264 -crf 17 -movflags +faststart -f mp4",
      right, bottom, convert, tags);
}

std::vector<std::string> ffmpeg_command(const std::string& options) {
  const std::string line = "ffmpeg -nostdin -loglevel error -xerror " + options;
  const auto words = split(line, ' ');
  return {words.begin(), words.end()};
}

std::string written_to(const platform::Descriptor& unnamed) {
  return platform::read_bytes(platform::descriptor_path(unnamed.get()), std::numeric_limits<std::size_t>::max());
}

}  // namespace

std::optional<VideoFormat> video_format(const fs::path& file) {
  const std::string extension = platform::extension_of(file);
  if (extension == ".mp4") return VideoFormat::mp4;
  if (extension == ".webm") return VideoFormat::webm;
  return extension == ".gif" ? std::optional(VideoFormat::gif) : std::nullopt;
}

bool has_ffmpeg() { return platform::is_on_path("ffmpeg"); }

VideoWriter::VideoWriter(fs::path file, const Settings& settings) : file_(std::move(file)) {
  const VideoFormat format = video_format(file_).value();
  const double fps = format == VideoFormat::gif ? std::min(settings.fps, fastest_gif_fps) : settings.fps;
  kept_share_ = fps / settings.fps;
  const auto command = ffmpeg_command(
      fmt::format("-f rawvideo -pixel_format {} -video_size {}x{} -framerate {} -i pipe:0 {} -y {}",
                  settings.has_alpha ? "bgra" : "bgr0", settings.size.width, settings.size.height, fps,
                  encoding_options(format, settings), platform::descriptor_path(video_descriptor).string()));
  try {
    ffmpeg_.emplace(
        command, std::initializer_list<platform::ChildProcess::Stream>{{platform::ChildProcess::input, frames_.theirs},
                                                                       {platform::ChildProcess::errors, log_},
                                                                       {video_descriptor, video_}});
  } catch (const std::system_error& error) {
    throw Error(error.code() == std::errc::no_such_file_or_directory ? "a video needs ffmpeg, which is not installed"
                                                                     : "cannot start ffmpeg: " + error.code().message(),
                file_.string(), 0,
                "install it, as with 'sudo apt install ffmpeg', or write frames to a name like ####.png");
  }
  frames_.theirs.close();
}

void VideoWriter::fail() const {
  const std::string log = written_to(log_);
  const std::string_view cause = trim(std::string_view(log).substr(0, log.find('\n')));
  throw Error(fmt::format("ffmpeg could not make the video{}{}", cause.empty() ? "" : ": ", cause), file_.string());
}

bool VideoWriter::add(const Image& frame) {
  if (sent_ >= ++offered_ * kept_share_) return true;
  ++sent_;
  return frames_.send(std::as_bytes(std::span(frame.pixels)));
}

/// As ffmpeg finds them in the file, with no decoding. It lists one on each line that is no comment.
int VideoWriter::count_frames(const std::function<void()>& waiting) const {
  platform::Channel list;
  platform::ChildProcess reader(
      ffmpeg_command("-i " + platform::descriptor_path(video_descriptor).string() + " -c copy -f framecrc pipe:1"),
      {{platform::ChildProcess::output, list.theirs}, {video_descriptor, video_}});
  list.theirs.close();
  int frames = 0;
  platform::for_each_line(list.receive_all(waiting),
                          [&](std::string_view line, int /*number*/) { frames += line.starts_with('#') ? 0 : 1; });
  return reader.wait(waiting).is_success() ? frames : 0;
}

// ffmpeg can end with success after a write has failed or its input was cut off, so its word is not enough.
std::string VideoWriter::finish(const std::function<void()>& waiting, bool part_will_do) {
  frames_.finish_sending();
  const bool is_success = ffmpeg_->wait(waiting).is_success();
  if (!(is_success || part_will_do) || count_frames(waiting) < (part_will_do ? 1 : sent_)) fail();
  return written_to(video_);
}

}  // namespace raydial::exporting
