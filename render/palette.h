#pragma once

#include <QColor>
#include <glm/vec4.hpp>

#include "render/canvas.h"

namespace fluxarium::render {

/// The colours of a picture's furniture, and of a scene's solids.
struct Palette {
  QColor background;
  QColor text;
  QColor faintText;
  QColor rule;
  QColor glass;
  QColor opening;
  QColor path;
  QColor frustum;
  QColor selection;
  QColor fixedBody{172, 178, 190};
  QColor drivenBody{222, 112, 92};
  QColor floatingBody{236, 176, 92};
};

Palette paletteOf(Theme theme);
/// The same, but for the background of a canvas that has a matte.
Palette paletteOf(Theme theme, const Canvas& canvas);

/// Red, green, blue and alpha, from 0 to 1.
glm::dvec4 channelsOf(const QColor& color);

}  // namespace fluxarium::render
