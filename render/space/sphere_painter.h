#pragma once

#include "render/gl/color_table.h"
#include "render/gl/coverage.h"
#include "render/gl/particle_buffer.h"
#include "render/space/space_view.h"

namespace fluxarium::render {

/// Draws particles as lit spheres.
class SpherePainter {
public:
  /// In radii of a particle: enough to close a shell that is one particle deep.
  static constexpr double kRadius = 1.42;

  void draw(const SpaceView& view, const ParticleBuffer& particles, const ColorTable& colors,
            const ColorScale& scale) const;

private:
  Program program_{"sphere.vert", "sphere.frag"};
  Program dots_{"sphere_dot.vert", "sphere_dot.frag"};
};

/// Draws each particle as a sphere of `radii` times its radius. `program` is in use, and has sphere.vert.
void drawSpheres(const Program& program, const SpaceView& view, const ParticleBuffer& particles, double radii);

/// Adds what those spheres may cover, and `spare` pixels round it.
void coverSpheres(Coverage& coverage, const SpaceView& view, const ParticleBuffer& particles, double radii,
                  double spare);

}  // namespace fluxarium::render
