#include "window/imgui_painter.hpp"

#include <imgui.h>

#include <algorithm>
#include <glm/common.hpp>
#include <span>
#include <utility>

namespace raydial::app {

void ImguiPainter::upload_fonts() {
  if (fonts_) return;
  unsigned char* rgba = nullptr;
  int width = 0;
  int height = 0;
  ImGui::GetIO().Fonts->GetTexDataAsRGBA32(&rgba, &width, &height);
  fonts_.reset(SDL_CreateTexture(renderer_, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STATIC, width, height),
               SDL_DestroyTexture);
  SDL_UpdateTexture(fonts_.get(), nullptr, rgba, 4 * width);
  SDL_SetTextureBlendMode(fonts_.get(), SDL_BLENDMODE_BLEND);
}

void ImguiPainter::paint_picture(const ui::Layer& picture, const Textures& before) {
  const Image& image = *picture.image;
  Texture& texture = pictures_[picture.image];
  if (const auto kept = before.find(picture.image); kept != before.end()) texture = kept->second;
  if (!texture) {
    texture.reset(SDL_CreateTexture(renderer_, SDL_PIXELFORMAT_ARGB8888, SDL_TEXTUREACCESS_STATIC, image.size.width,
                                    image.size.height),
                  SDL_DestroyTexture);
    SDL_UpdateTexture(texture.get(), nullptr, image.pixels.data(), static_cast<int>(sizeof(Pixel)) * image.size.width);
    const bool is_opaque = std::ranges::all_of(image.pixels, [](const Pixel& pixel) { return pixel.a == 255; });
    SDL_SetTextureBlendMode(texture.get(), is_opaque ? SDL_BLENDMODE_NONE : SDL_BLENDMODE_BLEND);
    SDL_SetTextureScaleMode(texture.get(), SDL_ScaleModeLinear);
  }
  const glm::ivec2 corner = glm::round(picture.area.corner);
  const glm::ivec2 size = glm::round(picture.area.size);
  const SDL_Rect to{corner.x, corner.y, size.x, size.y};
  SDL_RenderCopy(renderer_, texture.get(), nullptr, &to);
}

void ImguiPainter::paint(const ImDrawData& data) {
  const Textures before = std::exchange(pictures_, {});
  constexpr int stride = sizeof(ImDrawVert);
  for (int i = 0; i < data.CmdListsCount; ++i) {
    const ImDrawList& list = *data.CmdLists[i];
    for (const ImDrawCmd& command : list.CmdBuffer) {
      const ImVec4& box = command.ClipRect;
      const ImVec2 corner(std::max(box.x, 0.0F), std::max(box.y, 0.0F));
      const SDL_Rect clip{static_cast<int>(corner.x), static_cast<int>(corner.y),
                          static_cast<int>(std::min(box.z, data.DisplaySize.x) - corner.x),
                          static_cast<int>(std::min(box.w, data.DisplaySize.y) - corner.y)};
      if (clip.w <= 0 || clip.h <= 0) continue;
      SDL_RenderSetClipRect(renderer_, &clip);
      if (command.UserCallback != nullptr) {
        paint_picture(*static_cast<const ui::Layer*>(command.UserCallbackData), before);
      }
      if (command.ElemCount == 0) continue;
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
