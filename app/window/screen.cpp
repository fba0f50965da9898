#include "window/screen.hpp"

#include <algorithm>
#include <cstring>
#include <raydial/files.hpp>
#include <utility>

#include "facade/basics.hpp"
#include "widgets/theme.hpp"
#include "window/xft_dpi.hpp"

namespace raydial::app {
namespace {

constexpr Size first_size{1280, 720};

bool is_x11() { return std::string_view(SDL_GetCurrentVideoDriver()) == "x11"; }

std::optional<double> number_in(const char* variable) {
  const char* value = std::getenv(variable);
  return parse_number(value != nullptr ? value : "");
}

float desktop_scale() {
  std::optional<double> told = number_in("RAYDIAL_SCALE");
  if (const auto dpi = !told && is_x11() ? xft_dpi() : std::nullopt) told = *dpi / 96;
  if (!told && is_x11()) told = number_in("GDK_SCALE");
  if (told) return std::clamp(static_cast<float>(*told), 0.5F, 4.0F);
  float dpi = 0;
  SDL_DisplayMode mode{};
  const bool known =
      is_x11() && SDL_GetDisplayDPI(0, nullptr, nullptr, &dpi) == 0 && SDL_GetDesktopDisplayMode(0, &mode) == 0;
  // Some screens report nonsense, so the window must still fit.
  return known ? std::max(std::floor(2 * std::min(dpi / 96, static_cast<float>(mode.h) / 800)) / 2, 1.0F) : 1;
}

bool has_graphics_device() {
  std::error_code ignored;
  return std::ranges::any_of(std::array{"/dev/dri", "/dev/nvidiactl", "/dev/dxg"},
                             [&](const char* path) { return std::filesystem::exists(path, ignored); });
}

/// OpenGL without a GPU is several times slower than SDL's own software renderer, and takes its time from the tracing.
bool is_emulated_opengl() {
  constexpr unsigned gl_renderer = 0x1F01;
  const auto get_string = reinterpret_cast<const char* (*)(unsigned)>(SDL_GL_GetProcAddress("glGetString"));
  const char* name = get_string != nullptr && SDL_GL_GetCurrentContext() != nullptr ? get_string(gl_renderer) : nullptr;
  return name != nullptr && (std::strstr(name, "llvmpipe") != nullptr || std::strstr(name, "softpipe") != nullptr);
}

}  // namespace

Screen::Video::Video() {
  SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
  SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
  SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
  // Left to itself, SDL would fall back on a window that nobody can see.
  if (std::getenv("SDL_VIDEODRIVER") == nullptr) {
    SDL_SetHint(SDL_HINT_VIDEODRIVER, std::getenv("WAYLAND_DISPLAY") != nullptr ? "wayland,x11" : "x11");
  }
  if (SDL_Init(SDL_INIT_VIDEO) != 0) {
    throw Error("there is no display to open a window on", {}, 0, "'raydial render FILE -o picture.png' needs none");
  }
}

Screen::Screen(const std::string& title, const std::filesystem::path& icon) : scale_(desktop_scale()) {
  // Only X11 can show a window without OpenGL's help.
  const bool may_do_without = is_x11();
  open(title, !may_do_without || has_graphics_device());
  if (!renderer_ || (may_do_without && is_emulated_opengl())) open(title, false);
  if (!renderer_) throw Error(std::string("cannot open a window: ") + SDL_GetError());
  std::error_code ignored;
  if (std::filesystem::exists(icon, ignored)) {
    Image image = load_image(icon);
    const Owned<SDL_Surface> surface(
        SDL_CreateRGBSurfaceWithFormatFrom(image.pixels.data(), image.size.width, image.size.height, 32,
                                           4 * image.size.width, SDL_PIXELFORMAT_BGRA32),
        SDL_FreeSurface);
    SDL_SetWindowIcon(window(), surface.get());
  }
}

void Screen::open(const std::string& title, bool accelerated) {
  renderer_.reset();
  accelerated_ = accelerated;
  if (!accelerated) SDL_SetHint(SDL_HINT_FRAMEBUFFER_ACCELERATION, "0");
  SDL_Rect room{0, 0, std::numeric_limits<int>::max(), std::numeric_limits<int>::max()};
  SDL_GetDisplayUsableBounds(0, &room);
  window_.reset(SDL_CreateWindow(title.c_str(), SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                                 std::min(static_cast<int>(first_size.width * scale_), room.w),
                                 std::min(static_cast<int>(first_size.height * scale_), room.h),
                                 SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI | SDL_WINDOW_HIDDEN));
  if (window_) {
    renderer_.reset(SDL_CreateRenderer(
        window(), -1, accelerated ? SDL_RENDERER_ACCELERATED | SDL_RENDERER_PRESENTVSYNC : SDL_RENDERER_SOFTWARE));
  }
}

float Screen::density() const {
  int units = 0;
  int pixels = 0;
  SDL_GetWindowSize(window(), &units, nullptr);
  SDL_GetRendererOutputSize(renderer(), &pixels, nullptr);
  return units > 0 && pixels > 0 && !is_x11() ? static_cast<float>(pixels) / static_cast<float>(units) : 1;
}

void Screen::upload(Upload& slot, const ui::Layer& layer) {
  const auto& image = layer.image;
  if (slot.image == image && slot.has_alpha == layer.has_alpha) return;
  slot.image = image;
  if (slot.size != image->size || slot.has_alpha != layer.has_alpha) {
    slot.size = image->size;
    slot.has_alpha = layer.has_alpha;
    slot.texture.reset(SDL_CreateTexture(renderer(),
                                         layer.has_alpha ? SDL_PIXELFORMAT_ARGB8888 : SDL_PIXELFORMAT_RGB888,
                                         SDL_TEXTUREACCESS_STREAMING, image->size.width, image->size.height));
    SDL_SetTextureBlendMode(slot.texture.get(), layer.has_alpha ? SDL_BLENDMODE_BLEND : SDL_BLENDMODE_NONE);
    // In software, filtering a preview costs about as much as tracing it.
    SDL_SetTextureScaleMode(slot.texture.get(),
                            accelerated_ || !layer.is_live ? SDL_ScaleModeLinear : SDL_ScaleModeNearest);
  }
  SDL_UpdateTexture(slot.texture.get(), nullptr, image->pixels.data(),
                    static_cast<int>(sizeof(Pixel)) * image->size.width);
}

void Screen::draw_checker(const SDL_Rect& area) {
  const int side = std::max(static_cast<int>(12 * scale()), 1);
  std::vector<SDL_Rect> dark;
  for (int y = 0; y < area.h; y += side) {
    for (int x = y % (2 * side); x < area.w; x += 2 * side) {
      dark.push_back({area.x + x, area.y + y, std::min(side, area.w - x), std::min(side, area.h - y)});
    }
  }
  SDL_SetRenderDrawColor(renderer(), 204, 204, 204, 255);
  SDL_RenderFillRect(renderer(), &area);
  SDL_SetRenderDrawColor(renderer(), 170, 170, 170, 255);
  SDL_RenderFillRects(renderer(), dark.data(), static_cast<int>(dark.size()));
}

void Screen::draw(const std::vector<ui::Layer>& layers) {
  // Clearing is much quicker in software than letting Dear ImGui blend the panel's background.
  const auto color = glm::u8vec4(glm::uvec4(ui::colors::panel) >>
                                 glm::uvec4(IM_COL32_R_SHIFT, IM_COL32_G_SHIFT, IM_COL32_B_SHIFT, IM_COL32_A_SHIFT));
  SDL_SetRenderDrawColor(renderer(), color.r, color.g, color.b, color.a);
  SDL_RenderClear(renderer());
  uploads_.resize(layers.size());
  for (std::size_t i = 0; i < layers.size(); ++i) {
    const ui::Layer& layer = layers[i];
    upload(uploads_[i], layer);
    const glm::ivec2 corner = glm::round(layer.area.corner);
    const glm::ivec2 size = glm::round(layer.area.size);
    const int skipped = static_cast<int>(layer.image->size.width * layer.left_share);
    const int left = size.x * skipped / layer.image->size.width;
    const SDL_Rect from{skipped, 0, layer.image->size.width - skipped, layer.image->size.height};
    const SDL_Rect to{corner.x + left, corner.y, size.x - left, size.y};
    if (layer.has_alpha && !layer.lies_on_last) draw_checker(to);
    SDL_RenderCopy(renderer(), uploads_[i].texture.get(), &from, &to);
  }
}

}  // namespace raydial::app
