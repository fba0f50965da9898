#include "export/video.hpp"

#include <fmt/format.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/wait.h>

#include <csignal>
#include <thread>

#include "base/text.hpp"
#include "platform/disk.hpp"

namespace raydial {
namespace {

constexpr int video_descriptor = 3;

std::string encoding_options(VideoFormat format, const VideoWriter::Settings& settings) {
  // One palette for all frames, and an ordered dither, which does not crawl.
  if (format == VideoFormat::gif) {
    return "-vf split[a][b];[a]palettegen[p];[b][p]paletteuse=dither=bayer:bayer_scale=4 -loop 0 -f gif";
  }
  // Left alone, ffmpeg converts by BT.601 and says nothing of it, and players then assume BT.709. Newer
  // versions go by the frames' own tags, and older ones by the options.
  const std::string convert =
      "scale=out_color_matrix=bt709:out_range=tv:flags=bicubic+accurate_rnd+full_chroma_inp,"
      "setparams=color_primaries=bt709:color_trc=bt709";
  const std::string tags = "-colorspace bt709 -color_primaries bt709 -color_trc bt709 -color_range tv";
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

std::vector<std::string> ffmpeg_arguments(VideoFormat format, const VideoWriter::Settings& settings) {
  const std::string line = fmt::format(
      "ffmpeg -nostdin -loglevel error -f rawvideo -pixel_format {} -video_size {}x{} -framerate {} -i pipe:0 {} -y "
      "/dev/fd/{}",
      settings.has_alpha ? "bgra" : "bgr0", settings.size.width, settings.size.height, settings.fps,
      encoding_options(format, settings), video_descriptor);
  const auto words = split(line, ' ');
  return {words.begin(), words.end()};
}

/// Of sockets, since only a write to one of those can be told not to raise SIGPIPE.
std::array<int, 2> quiet_pipe() {
  std::array<int, 2> ends{-1, -1};
  socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data());
  return ends;
}

std::string written_to(const Descriptor& unnamed) {
  return read_bytes(fmt::format("/dev/fd/{}", unnamed.get()), std::numeric_limits<std::size_t>::max());
}

}  // namespace

std::optional<VideoFormat> video_format(const fs::path& file) {
  const std::string extension = extension_of(file);
  if (extension == ".mp4") return VideoFormat::mp4;
  if (extension == ".webm") return VideoFormat::webm;
  return extension == ".gif" ? std::optional(VideoFormat::gif) : std::nullopt;
}

bool has_ffmpeg() {
  const char* path = std::getenv("PATH");
  return std::ranges::any_of(split(path != nullptr ? path : "/bin:/usr/bin", ':'), [](std::string_view folder) {
    return access((fs::path(folder) / "ffmpeg").c_str(), X_OK) == 0;
  });
}

VideoWriter::VideoWriter(fs::path file, const Settings& settings)
    : VideoWriter(std::move(file), settings, quiet_pipe()) {}

VideoWriter::VideoWriter(fs::path file, const Settings& settings, std::array<int, 2> pipe)
    : file_(std::move(file)),
      frames_(pipe[0]),
      their_end_(pipe[1]),
      video_(memfd_create("video", MFD_CLOEXEC)),
      log_(memfd_create("log", MFD_CLOEXEC)) {
  if (!frames_.is_open() || !video_.is_open() || !log_.is_open()) {
    throw Error("cannot start ffmpeg: too many files are open", file_.string());
  }
  check_writable(file_);
  std::vector<std::string> words = ffmpeg_arguments(video_format(file_).value(), settings);
  std::vector<char*> arguments(words.size() + 1);
  std::ranges::transform(words, arguments.begin(), [](std::string& word) { return word.data(); });
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, their_end_.get(), STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&actions, log_.get(), STDERR_FILENO);
  posix_spawn_file_actions_adddup2(&actions, video_.get(), video_descriptor);
  const int failure = posix_spawnp(&ffmpeg_, arguments[0], &actions, nullptr, arguments.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  their_end_.close();
  if (failure == 0) return;
  throw Error(failure == ENOENT ? "a video needs ffmpeg, which is not installed"
                                : "cannot start ffmpeg: " + std::generic_category().message(failure),
              file_.string(), 0,
              "install it, as with 'sudo apt install ffmpeg', or write frames to a name like ####.png");
}

VideoWriter::~VideoWriter() {
  if (ffmpeg_ == 0) return;
  kill(ffmpeg_, SIGKILL);
  while (waitpid(ffmpeg_, nullptr, 0) < 0 && errno == EINTR) {
  }
}

void VideoWriter::fail() const {
  const std::string log = written_to(log_);
  const std::string_view cause = trim(std::string_view(log).substr(0, log.find('\n')));
  throw Error(fmt::format("ffmpeg could not make the video{}{}", cause.empty() ? "" : ": ", cause), file_.string());
}

void VideoWriter::add(const Image& frame) {
  for (auto bytes = std::as_bytes(std::span(frame.pixels)); !bytes.empty();) {
    const ssize_t sent = send(frames_.get(), bytes.data(), bytes.size(), MSG_NOSIGNAL);
    if (sent < 0 && errno != EINTR) fail();
    if (sent > 0) bytes = bytes.subspan(static_cast<std::size_t>(sent));
  }
}

void VideoWriter::finish(const std::function<void()>& waiting) {
  shutdown(frames_.get(), SHUT_WR);
  int status = 0;
  while (waitpid(ffmpeg_, &status, WNOHANG) == 0) {
    waiting();
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
  }
  ffmpeg_ = 0;
  const std::string bytes = written_to(video_);
  if (status != 0 || bytes.empty()) fail();
  write_bytes(file_, bytes);
}

}  // namespace raydial
