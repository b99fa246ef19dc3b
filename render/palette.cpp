#include "render/palette.h"

namespace fluxarium::render {

Palette paletteOf(Theme theme) {
  if (theme == Theme::Dark) {
    return {.background = {23, 26, 32},
            .text = {226, 230, 237},
            .faintText = {154, 163, 178},
            .rule = {78, 86, 100},
            .glass = {176, 198, 226},
            .opening = {96, 220, 176},
            .path = {104, 186, 255},
            .frustum = {255, 200, 96},
            .selection = {255, 122, 196}};
  }
  return {.background = {255, 255, 255},
          .text = {28, 33, 41},
          .faintText = {88, 97, 112},
          .rule = {164, 171, 183},
          .glass = {66, 88, 120},
          .opening = {0, 150, 110},
          .path = {20, 104, 220},
          .frustum = {214, 110, 0},
          .selection = {208, 28, 132}};
}

Palette paletteOf(Theme theme, const Canvas& canvas) {
  Palette palette = paletteOf(theme);
  if (canvas.matte) {
    palette.background = {*canvas.matte, *canvas.matte, *canvas.matte};
  }
  return palette;
}

glm::dvec4 channelsOf(const QColor& color) {
  return {color.redF(), color.greenF(), color.blueF(), color.alphaF()};
}

}  // namespace fluxarium::render
