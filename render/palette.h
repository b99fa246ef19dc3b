#pragma once

#include <QColor>

#include "render/canvas.h"

namespace fluxarium::render {

/// The colours of a picture's furniture.
struct Palette {
  QColor background;
  QColor text;
  QColor faintText;
  QColor rule;
};

Palette paletteOf(Theme theme);

}  // namespace fluxarium::render
