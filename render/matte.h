#pragma once

#include <QImage>

#include "render/canvas.h"

namespace fluxarium::render {

/// A transparent picture with straight alpha, from the same one drawn on black and on white: what they differ by is
/// what shows through. That holds for liquid and veils too, which mix the background in by themselves. Where colours
/// pass unequally, the result is exact on a page of the theme's own shade, and clear pixels have that shade.
QImage pullMatte(const QImage& onBlack, const QImage& onWhite, Theme theme);

}  // namespace fluxarium::render
