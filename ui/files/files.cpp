#include "files/files.hpp"

#include <utility>

namespace raydial::ui {

Files::Files(Session& session, Studies& studies, const fs::path& data, Reader::Tell tell,
             const std::function<void()>& opened)
    : source{.examples = data},
      examples(data),
      reader(session.messages, session.wake, std::move(tell)),
      saver(session, source),
      loader(session, source, reader, saver,
             [this, opened] {
               examples.follow(source.path);
               folder.follow(source.path);
               opened();
               opener.open_waiting_picture();
             }),
      folder(session.view, reader, loader, saver),
      opener(session, studies, source, loader, saver, folder),
      exporter(session.messages, session.hardware, session.wake),
      packer(session, source),
      session_(session),
      terms_(studies.terms),
      recovery_(session, source) {}

void Files::ask_to_quit() {
  auto& questions = session_.messages.questions;
  if (!questions.empty() && (session_.document.modified() || exporter.running())) return;
  const auto quit = [this] { saver.after_saving([this] { quitting_ = true; }); };
  if (!exporter.running()) return quit();
  questions.push_back({"An export is running",
                       "If you quit, it stops, and what is finished stays.",
                       {{"Quit anyway", quit}, {"Keep exporting", {}}}});
}

void Files::close() {
  exporter.wait_for_screenshot();
  if (quitting_) {
    recovery_.drop();
  } else {
    session_.editor.finish_all();
    saver.wait();
    session_.messages.guard([&] { saver.tick(); });
    recovery_.keep_now();
  }
  packer.wait();
  exporter.close();
}

void Files::shoot_if_sharp() {
  const LiveView& view = session_.view;
  const auto& frame = view.frame();
  // A preview is smaller than the picture on the screen.
  const bool is_sharp =
      view.is_current() && frame->image.size == view.size && (!terms_.side_by_side() || terms_.are_sharp());
  if (!is_sharp || exporter.is_shooting()) return;
  wants_screenshot_ = false;
  exporter.save_screenshot(terms_.side_by_side() ? std::make_shared<const Image>(terms_.sheet(frame->image))
                                                 : std::shared_ptr<const Image>(frame, &frame->image),
                           source.path.stem().string(),
                           session_.document.scene().world.background == Background::transparent);
}

bool Files::tick_document() {
  Messages& messages = session_.messages;
  messages.guard([&] { saver.tick(); });
  if (saver.running()) return false;  // Its file must neither be reloaded nor give way to another meanwhile.
  bool changed = false;
  messages.guard([&] { reader.tick(); });
  messages.guard([&] {
    recovery_.keep_fresh();
    if (!reader.running() && !std::exchange(has_offered_recovery_, true)) recovery_.offer(reader, loader, saver);
    changed = loader.tick();
    if (!reader.running()) folder.read_ahead();
  });
  return changed;
}

bool Files::tick() {
  session_.messages.guard([&] { exporter.tick(); });
  session_.messages.guard([&] { packer.tick(); });
  if (wants_screenshot_) session_.messages.guard([&] { shoot_if_sharp(); });
  return session_.editor.is_idle() && tick_document();
}

std::vector<Activity> Files::activities() {
  std::vector<Activity> all;
  for (const auto& activity :
       {saver.activity(), reader.activity(), recovery_.activity(), exporter.activity(), packer.activity()}) {
    if (activity) all.push_back(*activity);
  }
  return all;
}

}  // namespace raydial::ui
