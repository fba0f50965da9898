#include "background/thumbnails.hpp"

#include <algorithm>
#include <utility>

#include "facade/system.hpp"

namespace raydial::ui {

bool Thumbnails::is_drawn(const Order& order) const {
  const auto found = kept_.find(order.key);
  return found != kept_.end() && found->second.size == order.size;
}

Thumbnail Thumbnails::ask(const std::string& key, Size size, const MakeScene& make) {
  const std::scoped_lock lock(mutex_);
  const auto found = kept_.find(key);
  if (found == kept_.end() || found->second.size != size) asked_.push_back({key, size, make});
  if (found == kept_.end()) return {};
  found->second.asked_in = frame_;
  return found->second.thumbnail;
}

void Thumbnails::finish_frame(bool paused) {
  const std::scoped_lock lock(mutex_);
  ++frame_;
  wanted_ = std::exchange(asked_, {});
  std::erase_if(wanted_, [&](const Order& order) { return is_drawn(order); });
  is_paused_ = paused;
  if (wanted_.empty()) return;
  if (!thread_.joinable()) thread_ = std::jthread([this](const std::stop_token& stop) { work(stop); });
  changed_.notify_one();
}

void Thumbnails::make_room() {
  const auto bytes_of = [](const Entry& entry) {
    return sizeof(Entry) + (entry.thumbnail.image ? entry.thumbnail.image->pixels.size() * sizeof(Pixel) : 0);
  };
  std::size_t bytes = 0;
  for (const auto& kept : kept_) bytes += bytes_of(kept.second);
  while (bytes > most_bytes_) {
    const auto oldest = std::ranges::min_element(kept_, {}, [](const auto& kept) { return kept.second.asked_in; });
    if (oldest->second.asked_in >= frame_ - 1) return;  // It is in sight, and would only be drawn again.
    bytes -= bytes_of(oldest->second);
    kept_.erase(oldest);
  }
}

std::optional<Thumbnail> Thumbnails::draw(const Order& order, const std::stop_token& stop) {
  struct Unwanted : std::exception {};
  std::atomic<bool> is_unwanted = false;
  const Progress progress = [&](double /*share*/) {
    const std::scoped_lock lock(mutex_);
    if (!stop.stop_requested() && std::ranges::count(wanted_, order.key, &Order::key) > 0) return;
    is_unwanted = true;
    throw Unwanted();
  };
  Thumbnail thumbnail;
  try {
    platform::run_on_this_thread([&] {
      Scene scene = order.make(order.size, progress);
      scene.render.size = order.size;
      if (renderer_) {
        renderer_->set_scene(std::move(scene));
      } else {
        renderer_.emplace(std::move(scene), Hardware{1, simd_});
      }
      thumbnail.image = std::make_shared<const Image>(renderer_->render({.progress = progress}));
    });
  } catch (const std::exception& failure) {
    thumbnail.error = failure.what();
  }
  return is_unwanted ? std::nullopt : std::optional(thumbnail);
}

void Thumbnails::work(const std::stop_token& stop) {
  platform::lower_thread_priority();
  std::unique_lock lock(mutex_);
  while (changed_.wait(lock, stop, [&] { return !wanted_.empty() && !is_paused_; }) && !stop.stop_requested()) {
    const Order order = wanted_.front();
    lock.unlock();
    const auto thumbnail = draw(order, stop);
    lock.lock();
    if (thumbnail) {
      kept_[order.key] = {*thumbnail, order.size, frame_};
      std::erase_if(wanted_, [&](const Order& other) { return other.key == order.key; });
      make_room();
      wake_();
    }
    if (!wanted_.empty()) continue;
    lock.unlock();
    renderer_.reset();
    lock.lock();
  }
}

}  // namespace raydial::ui
