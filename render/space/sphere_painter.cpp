#include "render/space/sphere_painter.h"

#include <glm/ext/matrix_transform.hpp>

namespace fluxarium::render {
namespace {

/// In pixels. Up to here a square passes for a disc.
constexpr double kLargestDotRadius = 3;

bool areAllSmall(const SpaceView& view, double radius) {
  for (int corner = 0; corner < 8; ++corner) {
    const double depth = view.perspective.viewFromWorld(view.bounds.corner(corner)).z;
    if (radius * view.perspective.focalLength > kLargestDotRadius * depth) {
      return false;
    }
  }
  return true;
}

void placeSpheres(const Program& program, const SpaceView& view, const ParticleBuffer& particles, double radii) {
  program.set("viewFromLayer", glm::translate(view.viewFromWorld(), particles.layer().origin));
  program.set("radius", radii * particles.layer().radius);
}

}  // namespace

void SpherePainter::draw(const SpaceView& view, const ParticleBuffer& particles, const ColorTable& colors,
                         const ColorScale& scale) const {
  const bool asDots = areAllSmall(view, kRadius * particles.layer().radius);
  const Program& program = asDots ? dots_ : program_;
  view.use(program);
  colors.apply(program, scale);
  if (asDots) {
    const Enabled pointSizes{GL_PROGRAM_POINT_SIZE};
    placeSpheres(program, view, particles, kRadius);
    particles.draw(program, GL_POINTS);
  } else {
    drawSpheres(program, view, particles, kRadius);
  }
}

void drawSpheres(const Program& program, const SpaceView& view, const ParticleBuffer& particles, double radii) {
  placeSpheres(program, view, particles, radii);
  program.set("leastPixels", 0.75);  // Any smaller, and it could fall between the pixels.
  particles.draw(program);
}

void coverSpheres(Coverage& coverage, const SpaceView& view, const ParticleBuffer& particles, double radii,
                  double spare) {
  const Perspective& perspective = view.perspective;
  const double radius = radii * particles.layer().radius;
  if (particles.hostCopy().empty()) {
    const std::optional<Box3>& bounds = particles.layer().bounds;
    const Box pixels = bounds ? view.pixelsOf({bounds->min - radius, bounds->max + radius}) : view.wholePicture();
    coverage.add({pixels.min - spare, pixels.max + spare});
  }
  for (const glm::vec4& particle : particles.hostCopy()) {
    const glm::dvec3 point = particles.layer().origin + glm::dvec3{particle};
    const glm::dvec3 seen = perspective.viewFromWorld(point);
    if (const std::optional<glm::dvec2> pixel = perspective.pixelFromWorld(point); pixel && seen.z > radius) {
      // Away from the middle of the picture a sphere is stretched.
      const double reach = perspective.focalLength * radius * glm::length(seen) / (seen.z * (seen.z - radius)) + spare;
      coverage.add({*pixel - reach, *pixel + reach});
    }
  }
}

}  // namespace fluxarium::render
