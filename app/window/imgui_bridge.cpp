#include "window/imgui_bridge.hpp"

#include <imgui.h>

#include <utility>

#if __has_include(<imgui_impl_sdl2.h>)
#include <imgui_impl_sdl2.h>
#else
#include <imgui_impl_sdl.h>
#endif

namespace raydial::app {

ImguiBridge::ImguiBridge(SDL_Window* window, SDL_Renderer* renderer) : renderer_(renderer), painter_(renderer) {
  ImGui::CreateContext();
#if IMGUI_VERSION_NUM < 18700
  ImGui_ImplSDL2_InitForSDLRenderer(window);
#else
  ImGui_ImplSDL2_InitForSDLRenderer(window, renderer);
  ImGui::GetIO().ConfigInputTrickleEventQueue = false;  // The window's loop gives each press a frame already.
#endif
  ImGui::GetIO().BackendFlags |= ImGuiBackendFlags_RendererHasVtxOffset;
}

ImguiBridge::~ImguiBridge() {
  ImGui_ImplSDL2_Shutdown();
  ImGui::DestroyContext();
}

void ImguiBridge::take(SDL_Event event, float density) {
  const auto to_pixels = [&](Sint32& x, Sint32& y) {
    x = static_cast<Sint32>(static_cast<float>(x) * density);
    y = static_cast<Sint32>(static_cast<float>(y) * density);
    mouse_ = {x, y};
  };
  if (event.type == SDL_MOUSEMOTION) to_pixels(event.motion.x, event.motion.y);
  if (event.type == SDL_MOUSEBUTTONDOWN || event.type == SDL_MOUSEBUTTONUP) to_pixels(event.button.x, event.button.y);
  if (event.type == SDL_MOUSEBUTTONDOWN) {
    buttons_ |= SDL_BUTTON(event.button.button);
    // Dear ImGui would time a double click by its own frames, and so miss one whenever they are slow.
    const bool is_repeat = !std::exchange(has_key_since_click_, false) && event.button.clicks > 1;
    ImGui::GetIO().MouseDoubleClickTime = is_repeat ? FLT_MAX : 0;
  }
  has_key_since_click_ |= event.type == SDL_KEYDOWN && event.key.repeat == 0;
  if (event.type == SDL_MOUSEBUTTONUP) buttons_ &= ~SDL_BUTTON(event.button.button);
  if (event.type == SDL_KEYDOWN || event.type == SDL_KEYUP) modifiers_ = event.key.keysym.mod;
  if (event.type == SDL_WINDOWEVENT && event.window.event == SDL_WINDOWEVENT_LEAVE && buttons_ == 0) mouse_ = {-1, -1};
  // Tab hides the panel, unless it is moving between fields.
  if (event.type == SDL_KEYDOWN && event.key.keysym.sym == SDLK_TAB && !ImGui::GetIO().WantTextInput) return;
  ImGui_ImplSDL2_ProcessEvent(&event);
}

void ImguiBridge::begin_frame() {
  painter_.upload_fonts();
  ImGui_ImplSDL2_NewFrame();
  ImGuiIO& io = ImGui::GetIO();
  SDL_Point pixels{};
  SDL_GetRendererOutputSize(renderer_, &pixels.x, &pixels.y);
  io.DisplaySize = {static_cast<float>(pixels.x), static_cast<float>(pixels.y)};
  io.DisplayFramebufferScale = {1, 1};
  const bool outside = mouse_.x == -1 && mouse_.y == -1;
  const ImVec2 mouse =
      outside ? ImVec2(-FLT_MAX, -FLT_MAX) : ImVec2(static_cast<float>(mouse_.x), static_cast<float>(mouse_.y));
#if IMGUI_VERSION_NUM < 18700
  // This back end knows Ctrl+A and its like by where the keys lie on a US keyboard.
  for (const auto& [shortcut, letter] : {std::pair(ImGuiKey_A, 'a'),
                                         {ImGuiKey_C, 'c'},
                                         {ImGuiKey_V, 'v'},
                                         {ImGuiKey_X, 'x'},
                                         {ImGuiKey_Y, 'y'},
                                         {ImGuiKey_Z, 'z'}}) {
    const SDL_Scancode labelled = SDL_GetScancodeFromKey(letter);
    io.KeyMap[shortcut] = labelled != SDL_SCANCODE_UNKNOWN ? labelled : SDL_SCANCODE_A + letter - 'a';
  }
  io.MousePos = mouse;
  io.MouseDown[ImGuiMouseButton_Left] = (buttons_ & SDL_BUTTON_LMASK) != 0;
  io.MouseDown[ImGuiMouseButton_Right] = (buttons_ & SDL_BUTTON_RMASK) != 0;
  io.MouseDown[ImGuiMouseButton_Middle] = (buttons_ & SDL_BUTTON_MMASK) != 0;
  io.KeyCtrl = (modifiers_ & KMOD_CTRL) != 0;
  io.KeyShift = (modifiers_ & KMOD_SHIFT) != 0;
  io.KeyAlt = (modifiers_ & KMOD_ALT) != 0;
#else
  io.AddMousePosEvent(mouse.x, mouse.y);
#endif
  ImGui::NewFrame();
}

void ImguiBridge::draw() {
  ImGui::Render();
  painter_.paint(*ImGui::GetDrawData());
}

}  // namespace raydial::app
