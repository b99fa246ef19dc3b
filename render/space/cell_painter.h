#pragma once

#include "render/gl/cell_buffer.h"
#include "render/gl/color_table.h"
#include "render/space/line_painter.h"

namespace fluxarium::render {

/// Draws the faces of cells, each in one colour, with a line round it.
class CellPainter {
public:
  CellPainter();

  /// Into a picture with depth.
  void draw(const SpaceView& view, const CellBuffer& cells, const ColorTable& colors, const ColorScale& scale) const;

private:
  Program program_{"cell_face.vert", "cell_face.frag"};
  GlObject array_{GlObject::Kind::VertexArray};
  GlObject indices_{GlObject::Kind::Buffer};  ///< For one batch of faces.
};

/// The outline and the bores, over the finished picture. A bore is faint where it lies behind `solidDepth`.
void drawCellLines(const LinePainter& lines, const SpaceView& view, const CellLayer& layer, const Texture& solidDepth);

}  // namespace fluxarium::render
