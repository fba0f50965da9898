#include "window/imgui_painter.hpp"

#include <imgui.h>

#include <algorithm>
#include <span>

namespace raydial::app {

void ImguiPainter::upload_fonts() {
  if (fonts_) return;
  unsigned char* rgba = nullptr;
  int width = 0;
  int height = 0;
  ImGui::GetIO().Fonts->GetTexDataAsRGBA32(&rgba, &width, &height);
  fonts_.reset(SDL_CreateTexture(renderer_, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STATIC, width, height));
  SDL_UpdateTexture(fonts_.get(), nullptr, rgba, 4 * width);
  SDL_SetTextureBlendMode(fonts_.get(), SDL_BLENDMODE_BLEND);
}

void ImguiPainter::paint(const ImDrawData& data) {
  constexpr int stride = sizeof(ImDrawVert);
  for (int i = 0; i < data.CmdListsCount; ++i) {
    const ImDrawList& list = *data.CmdLists[i];
    for (const ImDrawCmd& command : list.CmdBuffer) {
      const ImVec4& box = command.ClipRect;
      const ImVec2 corner(std::max(box.x, 0.0F), std::max(box.y, 0.0F));
      const SDL_Rect clip{static_cast<int>(corner.x), static_cast<int>(corner.y),
                          static_cast<int>(std::min(box.z, data.DisplaySize.x) - corner.x),
                          static_cast<int>(std::min(box.w, data.DisplaySize.y) - corner.y)};
      if (clip.w <= 0 || clip.h <= 0 || command.ElemCount == 0) continue;
      SDL_RenderSetClipRect(renderer_, &clip);
      const auto vertices = std::span(list.VtxBuffer.begin(), list.VtxBuffer.end()).subspan(command.VtxOffset);
      const ImDrawVert& first = vertices.front();
      SDL_RenderGeometryRaw(renderer_, fonts_.get(), &first.pos.x, stride,
                            reinterpret_cast<const SDL_Color*>(&first.col), stride, &first.uv.x, stride,
                            static_cast<int>(vertices.size()), list.IdxBuffer.begin() + command.IdxOffset,
                            static_cast<int>(command.ElemCount), sizeof(ImDrawIdx));
    }
  }
  SDL_RenderSetClipRect(renderer_, nullptr);
}

}  // namespace raydial::app
