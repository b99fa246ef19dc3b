#pragma once

#include <QColor>

#include "compute/run/frame.h"
#include "render/space/space_view.h"

namespace fluxarium::render {

/// Draws the lines of a Space over the finished picture, at a constant width in pixels.
class LinePainter {
public:
  struct Stroke {
    QColor color;
    double width = 1;
    double opacity = 1;
    double hiddenShare = 0;  ///< Of its opacity, behind a solid.
    /// How far it may lie behind a solid and still show; by default, enough for one that lies on a slanted face.
    std::optional<double> lead;
  };

  /// What lies behind `solidDepth` is faint or hidden, as its style says.
  void draw(const SpaceView& view, std::span<const LineLayer> layers, const Texture& solidDepth) const;
  /// Lines of two ends each, in each stroke in turn.
  void draw(const SpaceView& view, std::span<const glm::vec3> ends, std::initializer_list<Stroke> strokes,
            const Texture& solidDepth, const glm::dmat4& worldFromEnds = glm::dmat4{1}) const;

private:
  Program program_{"line.vert", "line.frag"};
  GlObject array_{GlObject::Kind::VertexArray};
  /// The vertex shader reads the ends as a texture: an instance a line is slow on a software rasteriser.
  GlObject buffer_{GlObject::Kind::Buffer};
  GlObject ends_{GlObject::Kind::Texture};
};

}  // namespace fluxarium::render
