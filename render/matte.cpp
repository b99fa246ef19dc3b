#include "render/matte.h"

#include <algorithm>

#include "render/gl/picture_buffer.h"

namespace fluxarium::render {
namespace {

QRgb pixelOf(QRgb black, QRgb white, bool forWhite) {
  const int least = std::min({qRed(white) - qRed(black), qGreen(white) - qGreen(black), qBlue(white) - qBlue(black)});
  const int through = std::max(least, 0);
  const int alpha = 255 - through;
  const QRgb onPage = forWhite ? white : black;
  if (alpha == 0) {
    return onPage & RGB_MASK;
  }
  const auto straight = [&](int level) {
    return std::clamp((255 * (forWhite ? level - through : level) + alpha / 2) / alpha, 0, 255);
  };
  return qRgba(straight(qRed(onPage)), straight(qGreen(onPage)), straight(qBlue(onPage)), alpha);
}

}  // namespace

QImage pullMatte(const QImage& onBlack, const QImage& onWhite, Theme theme) {
  QImage image = allocateImage(onBlack.size(), QImage::Format_ARGB32);
  for (int y = 0; y < image.height(); ++y) {
    const auto* const black = reinterpret_cast<const QRgb*>(onBlack.constScanLine(y));
    const auto* const white = reinterpret_cast<const QRgb*>(onWhite.constScanLine(y));
    std::transform(black, black + image.width(), white, reinterpret_cast<QRgb*>(image.scanLine(y)),
                   [&](QRgb dark, QRgb light) { return pixelOf(dark, light, theme == Theme::Light); });
  }
  return image;
}

}  // namespace fluxarium::render
