#include "tests/render/particle_frames.h"

#include <cstring>
#include <glm/common.hpp>
#include <numbers>

namespace fluxarium::render {

Frame flatFrame(const std::vector<glm::dvec4>& particles, double radius, ParticleLayer::Style style) {
  // Bytes before the particles stand for another layer's.
  constexpr std::size_t kOffset = 16;
  constexpr glm::dvec4 kOrigin{0.5, 0.25, 0.125, 0};
  Frame frame{.time = 1.5, .runNumber = 1, .title = "Test", .domain = kDomain};
  frame.particles = ParticleLayer{.label = "Speed",
                                  .unit = "m/s",
                                  .style = style,
                                  .count = particles.size(),
                                  .offset = kOffset,
                                  .origin = kOrigin,
                                  .radius = radius,
                                  .level = 1,
                                  .peak = 1};
  frame.dataBytes = kOffset + particles.size() * sizeof(glm::vec4);
  frame.hostData.resize(frame.dataBytes, std::byte{0x7f});
  for (std::size_t i = 0; i < particles.size(); ++i) {
    const glm::vec4 stored{particles[i] - kOrigin};
    const glm::dvec3 place{particles[i]};
    const Box3 before = frame.particles->bounds.value_or(Box3{place, place});
    frame.particles->bounds = Box3{glm::min(before.min, place), glm::max(before.max, place)};
    std::memcpy(&frame.hostData[kOffset + i * sizeof stored], &stored, sizeof stored);
  }
  return frame;
}

Frame spaceFrame(const std::vector<glm::dvec4>& particles, double radius, ParticleLayer::Style style) {
  Frame frame = flatFrame(particles, radius, style);
  frame.space = Space{.bounds = kTank, .azimuth = -std::numbers::pi / 2, .elevation = 0.2};
  return frame;
}

std::vector<glm::dvec4> block(const Box3& box, double radius, double speed) {
  const glm::ivec3 count = glm::max(glm::ivec3{glm::round(box.size() / (2 * radius))}, 1);
  std::vector<glm::dvec4> particles;
  for (int i = 0; i < count.x * count.y * count.z; ++i) {
    const glm::ivec3 cell{i % count.x, i / count.x % count.y, i / (count.x * count.y)};
    const glm::ivec3 depth = glm::min(cell, count - 1 - cell);
    if (std::min({depth.x, depth.y, depth.z}) == 0) {
      particles.emplace_back(box.min + (2.0 * glm::dvec3{cell} + 1.0) * radius, speed);
    }
  }
  return particles;
}

MeshLayer boxMesh(const Box3& box, MeshLayer::Style style) {
  auto mesh = std::make_shared<TriangleMesh>();
  for (int corner = 0; corner < 8; ++corner) {
    mesh->vertices.push_back(box.corner(corner));
  }
  mesh->triangles = {{0, 2, 3}, {0, 3, 1}, {0, 1, 5}, {0, 5, 4}, {2, 6, 7}, {2, 7, 3},
                     {0, 4, 6}, {0, 6, 2}, {1, 3, 7}, {1, 7, 5}, {4, 5, 7}, {4, 7, 6}};
  return {.name = "box", .style = style, .mesh = std::move(mesh)};
}

}  // namespace fluxarium::render
