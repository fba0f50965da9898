#include "app/desktop.hpp"

#include <fmt/format.h>

#include <cstring>

// Last, for their macros.
#include <X11/Xatom.h>
#include <X11/Xlib.h>
#include <X11/Xutil.h>

namespace raydial {
namespace {

class Connection {
 public:
  explicit Connection(const std::string& name) : display(XOpenDisplay(name.c_str())) {
    if (display == nullptr) throw std::runtime_error("cannot open the display " + name);
  }
  Connection(const Connection&) = delete;
  Connection& operator=(const Connection&) = delete;
  ~Connection() { XCloseDisplay(display); }

  [[nodiscard]] Window root() const { return DefaultRootWindow(display); }
  [[nodiscard]] Atom atom(const char* name) const { return XInternAtom(display, name, False); }

  void set_text(Window window, Atom property, Atom type, const std::string& text) const {
    XChangeProperty(display, window, property, type, 8, PropModeReplace,
                    reinterpret_cast<const unsigned char*>(text.data()), static_cast<int>(text.size()));
  }

  void send(Window to, const char* message, const std::array<unsigned long, 5>& data) const {
    XEvent event{.xclient = {.type = ClientMessage, .window = to, .message_type = atom(message), .format = 32}};
    std::ranges::copy(data, event.xclient.data.l);
    XSendEvent(display, to, False, NoEventMask, &event);
  }

  [[nodiscard]] XEvent wait_for(int type) const {
    XEvent event{};
    while (event.type != type) XNextEvent(display, &event);
    return event;
  }

  Display* display;
};

std::string uri_of(const std::filesystem::path& file) {
  std::string uri = "file://";
  for (const unsigned char c : file.string()) {
    uri += c < 0x80 && (std::isalnum(c) != 0 || c == '/' || c == '.') ? std::string(1, static_cast<char>(c))
                                                                      : fmt::format("%{:02X}", c);
  }
  return uri + "\r\n";
}

}  // namespace

Image grab_screen(const std::string& display) {
  const Connection x(display);
  Image image({DisplayWidth(x.display, 0), DisplayHeight(x.display, 0)});
  XImage* grabbed = XGetImage(x.display, x.root(), 0, 0, image.size.width, image.size.height, AllPlanes, ZPixmap);
  std::memcpy(static_cast<void*>(image.pixels.data()), grabbed->data, image.pixels.size() * sizeof(Pixel));
  XDestroyImage(grabbed);
  for (Pixel& pixel : image.pixels) pixel.a = 255;
  return image;
}

void set_resources(const std::string& display, const std::string& resources) {
  const Connection x(display);
  x.set_text(x.root(), XA_RESOURCE_MANAGER, XA_STRING, resources);
}

void drop_file(const std::string& display, const std::filesystem::path& file) {
  constexpr unsigned long version = 5UL << 24U;
  const Connection x(display);
  Window target = 0;
  int unused = 0;
  XTranslateCoordinates(x.display, x.root(), x.root(), 200, 200, &unused, &unused, &target);
  const Window source = XCreateSimpleWindow(x.display, x.root(), 0, 0, 1, 1, 0, 0, 0);
  const Atom list = x.atom("text/uri-list");
  XSetSelectionOwner(x.display, x.atom("XdndSelection"), source, CurrentTime);
  x.send(target, "XdndEnter", {source, version, list});
  x.send(target, "XdndPosition", {source, 0, 200UL << 16U | 200UL, CurrentTime, x.atom("XdndActionCopy")});
  (void)x.wait_for(ClientMessage);
  x.send(target, "XdndDrop", {source, 0, CurrentTime});
  const XSelectionRequestEvent asked = x.wait_for(SelectionRequest).xselectionrequest;
  x.set_text(asked.requestor, asked.property, list, uri_of(file));
  XEvent answer{.xselection = {.type = SelectionNotify,
                               .requestor = asked.requestor,
                               .selection = asked.selection,
                               .target = list,
                               .property = asked.property}};
  XSendEvent(x.display, asked.requestor, False, NoEventMask, &answer);
  (void)x.wait_for(ClientMessage);
}

}  // namespace raydial
