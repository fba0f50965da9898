#include "export/frame_files.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>

#include "base/text.hpp"
#include "platform/disk.hpp"

namespace raydial::exporting {
namespace {

/// Where the last run of # lies in a name.
std::pair<std::size_t, std::size_t> number_span(const std::string& name) {
  const std::size_t end = name.rfind('#') + 1;
  return {name.find_last_not_of('#', end - 1) + 1, end};
}

}  // namespace

std::vector<int> parse_frames(std::string_view text) {
  const auto refuse = [&] {
    throw UsageError("cannot read the frames " + in_quotes(text), {}, 0,
                     fmt::format("write them like 1-100x2,105, from 1 up to {}", limits::frames));
  };
  const auto whole = [&](std::string_view word) {
    const double number = parse_number(trim(word)).value_or(0);
    if (number < 1 || number > limits::frames || number != std::floor(number)) refuse();
    return static_cast<int>(number);
  };
  std::vector<bool> wanted(limits::frames + 1);
  for (const std::string_view part : split(text, ',')) {
    const auto stepped = split(part, 'x');
    const auto ends = split(stepped[0], '-');
    const int last = whole(ends.back());
    const int step = stepped.size() > 1 ? whole(stepped[1]) : 1;
    if (stepped.size() > ends.size() || ends.size() > 2 || whole(ends[0]) > last) refuse();
    for (int frame = whole(ends[0]); frame <= last; frame += step) wanted[frame] = true;
  }
  std::vector<int> frames;
  for (int frame = 1; frame <= limits::frames; ++frame) {
    if (wanted[frame]) frames.push_back(frame);
  }
  return frames;
}

bool is_numbered(const fs::path& pattern) { return pattern.filename().string().find('#') != std::string::npos; }

fs::path frame_file(const fs::path& pattern, int frame) {
  if (!is_numbered(pattern)) return pattern;
  std::string name = pattern.filename().string();
  const auto [start, end] = number_span(name);
  return pattern.parent_path() / name.replace(start, end - start, fmt::format("{:0{}}", frame, end - start));
}

std::vector<int> frames_on_disk(const fs::path& pattern) {
  const std::string model = pattern.filename().string();
  const auto [start, end] = number_span(model);
  const std::size_t tail = model.size() - end;
  std::vector<int> frames;
  std::error_code ignored;
  for (const auto& entry : fs::directory_iterator(fs::absolute(pattern).parent_path(), ignored)) {
    const std::string name = entry.path().filename().string();
    if (name.size() <= start + tail) continue;
    int frame = 0;
    std::from_chars(name.data() + start, name.data() + name.size() - tail, frame);
    if (frame > 0 && frame_file(pattern, frame).filename() == name) frames.push_back(frame);
  }
  std::ranges::sort(frames);
  return frames;
}

}  // namespace raydial::exporting
