#pragma once

#include "render/cached.h"
#include "render/gl/overlay.h"
#include "render/marks/bore_labels.h"
#include "render/marks/cards.h"
#include "render/marks/color_scale.h"
#include "render/marks/space_marks.h"

namespace fluxarium::render {

/// All that is painted over a picture's layers. Each part is kept until what it shows changes, so that a body that
/// moves does not cost a new set of axes.
class Furniture {
public:
  /// `ground` is the colour that the ink must stand out from.
  void setOutlines(const Sheet& sheet, const std::vector<Outline>& outlines, Rgb ground);
  void setAxes(const Sheet& sheet, const std::string& title);
  /// In place of the axes.
  void setSpaceMarks(const Sheet& sheet, const Perspective& perspective, const std::string& title,
                     const Footnote& footnote, bool hasLegend);
  /// No `colors`, no legend.
  void setLegend(const Sheet& sheet, const ColorScale& scale, const std::vector<Rgb>& colors);
  void setTime(const Sheet& sheet, double time, const std::string& unit);
  void setBoreLabels(const Sheet& sheet, const Perspective& perspective, const std::vector<Bore>& bores);
  void setCards(const Sheet& sheet, const Insets& insets, const std::vector<Fact>& inspection);

  void draw(const Canvas& canvas) const;

private:
  Program program_{"overlay.frag"};
  Overlay outlines_;
  Overlay boreLabels_;
  Overlay axes_;
  Overlay legend_;
  Overlay clock_;
  Overlay insets_;
  Overlay inspection_;
  Cached<Sheet, std::vector<Outline>, Rgb> outlinesFrom_;
  Cached<Sheet, std::string, std::optional<std::tuple<Perspective, Footnote, bool>>> axesFrom_;
  Cached<Sheet, Perspective, std::vector<Bore>> boreLabelsFrom_;
  Cached<Sheet, ColorScale, std::vector<Rgb>> legendFrom_;
  Cached<Sheet, std::string> clockFrom_;
  Cached<Sheet, Insets> insetsFrom_;
  Cached<Sheet, std::vector<std::string>, QRect> inspectionFrom_;
};

}  // namespace fluxarium::render
