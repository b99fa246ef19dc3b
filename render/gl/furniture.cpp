#include "render/gl/furniture.h"

#include "render/marks/axes.h"
#include "render/marks/legend.h"
#include "render/marks/outlines.h"

namespace fluxarium::render {
namespace {

QRect wholeOf(const Canvas& canvas) {
  return {0, 0, canvas.width, canvas.height};
}

}  // namespace

void Furniture::setOutlines(const Sheet& sheet, const std::vector<Outline>& outlines, Rgb ground) {
  outlinesFrom_.update(sheet, outlines, ground, [&] {
    outlines_.repaint(outlines.empty() ? QRect{} : sheet.field.toRect(),
                      [&](QPainter& painter) { paintOutlines(painter, sheet, outlines, ground); });
  });
}

void Furniture::setAxes(const Sheet& sheet, const std::string& title) {
  axesFrom_.update(sheet, title, std::nullopt, [&] {
    axes_.repaint(wholeOf(sheet.canvas), [&](QPainter& painter) { paintAxes(painter, sheet, title); });
  });
}

void Furniture::setSpaceMarks(const Sheet& sheet, const Perspective& perspective, const std::string& title,
                              const Footnote& footnote, bool hasLegend) {
  axesFrom_.update(sheet, title, std::tuple{perspective, footnote, hasLegend}, [&] {
    axes_.repaint(wholeOf(sheet.canvas),
                  [&](QPainter& painter) { paintSpaceMarks(painter, sheet, perspective, title, footnote, hasLegend); });
  });
}

void Furniture::setLegend(const Sheet& sheet, const ColorScale& scale, const std::vector<Rgb>& colors) {
  legendFrom_.update(sheet, scale, colors, [&] {
    legend_.repaint(colors.empty() ? QRect{} : legendBounds(sheet),
                    [&](QPainter& painter) { paintLegend(painter, sheet, scale, colors); });
  });
}

void Furniture::setTime(const Sheet& sheet, double time, const std::string& unit) {
  const std::string text = timeText(time, unit);
  clockFrom_.update(sheet, text, [&] {
    clock_.repaint(timeBounds(sheet), [&](QPainter& painter) { paintTime(painter, sheet, text); });
  });
}

void Furniture::setBoreLabels(const Sheet& sheet, const Perspective& perspective, const std::vector<Bore>& bores) {
  boreLabelsFrom_.update(sheet, perspective, bores, [&] {
    const std::vector<BoreLabel> labels = placeBoreLabels(sheet, perspective, bores);
    boreLabels_.repaint(boreLabelBounds(sheet, labels),
                        [&](QPainter& painter) { paintBoreLabels(painter, sheet, labels); });
  });
}

void Furniture::setCards(const Sheet& sheet, const Insets& insets, const std::vector<Fact>& inspection) {
  const QRect corner = insetBounds(sheet, insets);
  insetsFrom_.update(sheet, insets,
                     [&] { insets_.repaint(corner, [&](QPainter& painter) { paintInsets(painter, sheet, insets); }); });
  std::vector<std::string> words;
  for (const Fact& fact : inspection) {
    words.insert(words.end(), {fact.label, fact.value});
  }
  inspectionFrom_.update(sheet, words, corner, [&] {
    const QRect card = inspectionBounds(sheet, inspection, corner);
    inspection_.repaint(card, [&](QPainter& painter) { paintInspection(painter, sheet, inspection, card); });
  });
}

void Furniture::draw(const Canvas& canvas) const {
  const Blending over{Blending::Mode::Over};
  program_.use(canvas);
  for (const Overlay* const overlay : {&outlines_, &boreLabels_, &axes_, &clock_, &legend_, &insets_, &inspection_}) {
    overlay->draw(program_, canvas);
  }
}

}  // namespace fluxarium::render
