// Small pictures of scenes, drawn one at a time on a thread of low priority, and kept. The window asks in every frame
// for those that are in sight. Only they are worked on, and with none left the thread sleeps.
#pragma once

#include <condition_variable>
#include <map>
#include <mutex>
#include <raydial/render.hpp>

#include "background/job.hpp"

namespace raydial::ui {

struct Thumbnail {
  std::shared_ptr<const Image> image;  ///< Null until it is drawn, and if it cannot be.
  std::string error;
};

class Thumbnails {
 public:
  /// It runs on the thumbnails' thread, so it may use only what it holds by value. It may throw.
  using MakeScene = std::function<Scene(Size, const Progress&)>;

  /// Those that have been out of sight for longest make way once the pictures take more than `most_bytes`.
  Thumbnails(Simd simd, Wake wake, std::size_t most_bytes = 32 << 20)
      : simd_(simd), wake_(std::move(wake)), most_bytes_(most_bytes) {}

  /// The same key must always stand for the same scene. Until there is a picture of this size, it gives the last one.
  Thumbnail ask(const std::string& key, Size size, const MakeScene& make);

  /// What was not asked for since the last call is given up. While `paused`, no new picture is begun.
  void finish_frame(bool paused = false);

 private:
  struct Order {
    std::string key;
    Size size;
    MakeScene make;
  };
  struct Entry {
    Thumbnail thumbnail;
    Size size;
    long asked_in = 0;  ///< The last frame.
  };

  void work(const std::stop_token& stop);
  /// Nothing if it was given up.
  std::optional<Thumbnail> draw(const Order& order, const std::stop_token& stop);
  [[nodiscard]] bool is_drawn(const Order& order) const;
  void make_room();

  const Simd simd_;
  const Wake wake_;
  const std::size_t most_bytes_;
  std::vector<Order> asked_;  ///< In this frame.
  long frame_ = 0;

  /// Only the thread's. It lives while there is work, since scenes in a row mostly share their light, which is slow to
  /// prepare.
  std::optional<Renderer> renderer_;

  std::mutex mutex_;  ///< For the members from here on.
  std::condition_variable_any changed_;
  std::vector<Order> wanted_;  ///< The first is being drawn, or is next.
  std::map<std::string, Entry> kept_;
  bool is_paused_ = false;
  std::jthread thread_;
};

}  // namespace raydial::ui
