#include "render/picture_style.h"

#include <fmt/format.h>

#include <algorithm>

#include "compute/io/atomic_file.h"

namespace fluxarium::render {
namespace {

/// Room for 3840x2160 at four times, which takes 1.6 GB in 3-D.
constexpr double kMostSamples = 1U << 27U;

bool fits(const Canvas& fine, int largestSide) {
  return std::max(fine.width, fine.height) <= largestSide && 1.0 * fine.width * fine.height <= kMostSamples;
}

}  // namespace

PictureStyle::PictureStyle(const PictureSettings& picture, const Canvas& onCanvas, Theme usual,
                           const std::filesystem::path& path, int largestSide)
    : canvas{onCanvas}, theme{usual} {
  using Background = PictureSettings::Background;
  canvas.marks = {picture.title, picture.legend, picture.axes, picture.timeStamp, picture.scaleBar};
  if (picture.background != Background::Theme) {
    const bool dark = picture.background == Background::Dark || picture.background == Background::TransparentDark;
    theme = dark ? Theme::Dark : Theme::Light;
  }

  std::vector<std::string> notes;
  if (picture.background == Background::Transparent || picture.background == Background::TransparentDark) {
    transparent = path.empty() || lowerCaseExtension(path) == ".png";
    if (!transparent) {
      notes.push_back(fmt::format("the background is {}, as only .png pictures can be transparent",
                                  picture.background == Background::Transparent ? "white" : "dark"));
    }
  }
  // The usual smoothing of 3-D edges depends on the background, so it cannot serve a transparent picture.
  samples = std::max(picture.supersample, transparent && picture.inSpace ? 2 : 1);
  while (samples > 1 && !fits(canvas.finer(samples), largestSide)) {
    --samples;
  }
  if (samples < picture.supersample) {
    notes.push_back(fmt::format("supersampling is {} in place of {}, the most that {}x{} pixels leave room for",
                                samples, picture.supersample, canvas.width, canvas.height));
  }
  note = fmt::to_string(fmt::join(notes, "; "));
}

}  // namespace fluxarium::render
