#include "compute/fdtd/field_publisher.h"

#include <glm/common.hpp>

#include "compute/device/for_each.h"
#include "compute/run/line_points.h"

namespace fluxarium::fdtd {
namespace {

/// A lattice over the domain, and some of the sites, where a young wave is still smaller than the lattice's mesh.
std::vector<Site> chooseGauges(const Layout& layout, const std::vector<Site>& sites) {
  constexpr int kPerSide = 96;
  constexpr std::size_t kSites = 32;
  const auto place = [](int index, int count, int cells) { return static_cast<int>((index + 0.5) * cells / count); };
  const int columns = std::min(kPerSide, layout.nx);
  const int rows = std::min(kPerSide, layout.ny);
  std::vector<Site> gauges;
  for (int y = 0; y < rows; ++y) {
    for (int x = 0; x < columns; ++x) {
      gauges.push_back({place(x, columns, layout.nx), place(y, rows, layout.ny)});
    }
  }
  for (std::size_t index = 0; index < sites.size(); index += sites.size() / kSites + 1) {
    gauges.push_back(sites[index]);
  }
  if (!sites.empty()) {
    gauges.push_back(sites.back());  // Sources come last, and a lone one must not be skipped.
  }
  return gauges;
}

/// Texels on a grid of their own, which is fixed to the domain so that panning does not make the picture shimmer.
struct TexelWindow {
  int side = 1;  ///< In nodes.
  glm::ivec2 first{0};
  glm::ivec2 count{0};
};

TexelWindow windowFor(const Domain& domain, const ViewRequest& request) {
  const Box region = request.region.empty() ? domain.bounds() : request.region;
  const glm::dvec2 cells{domain.cells};
  const glm::dvec2 cellsPerPixel =
      region.size() / domain.cell / glm::max(glm::dvec2{request.width, request.height}, 1.0);
  const double side =
      std::clamp(std::round(std::max(cellsPerPixel.x, cellsPerPixel.y)), 1.0, std::max(cells.x, cells.y));
  // One more texel all round, for the interpolation at the picture's edge.
  const glm::dvec2 lastTexel = glm::floor(cells / side);
  const glm::dvec2 first =
      glm::clamp(glm::floor(domain.cellsFromWorld(region.min) / side) - 1.0, glm::dvec2{0}, lastTexel);
  const glm::dvec2 last = glm::clamp(glm::floor(domain.cellsFromWorld(region.max) / side) + 1.0, first, lastTexel);
  return {static_cast<int>(side), glm::ivec2{first}, glm::ivec2{last - first + 1.0}};
}

}  // namespace

FieldLayer FieldPublisher::publish(const Domain& domain, const FieldSampler& sampler, const std::vector<Site>& sites,
                                   const ViewRequest& request, FrameStorage& storage) {
  const TexelWindow window = windowFor(domain, request);
  const glm::ivec2 firstNode = window.first * window.side;
  const glm::dvec2 corner = domain.origin + (glm::dvec2{firstNode} - 0.5) * domain.cell;
  FieldLayer layer{.label = labelOf(sampler.field),
                   .unit = unitOf(sampler.field),
                   .isSigned = sampler.field == ViewField::Ez,
                   .isPower = sampler.field == ViewField::Intensity,
                   .extent = {corner, corner + glm::dvec2{window.count} * (window.side * domain.cell)},
                   .width = window.count.x,
                   .height = window.count.y};

  void* texels = storage.acquire(sizeof(float) * layer.width * layer.height);
  forEachCell(*executor_, "fdtd/reduce_field", {layer.width, layer.height, 1.0 * window.side * window.side},
              ReduceField{sampler, firstNode.x, firstNode.y, window.side, layer.width, static_cast<float*>(texels)});
  measure(sampler, sites, layer);
  if (request.cursor && domain.bounds().contains(*request.cursor)) {
    layer.atCursor = valuesAt(domain, sampler, {{*request.cursor, 0}}).front();
  }
  return layer;
}

void FieldPublisher::measure(const FieldSampler& sampler, const std::vector<Site>& sites, FieldLayer& layer) {
  if (std::exchange(gaugesStale_, false)) {
    gauges_.assign(chooseGauges(sampler.grid.layout, sites));
  }
  results_.reserve(gauges_.size());
  forEachCell(*executor_, "fdtd/sample_strength", {static_cast<int>(gauges_.size())},
              SampleStrength{sampler, gauges_.data(), results_.data()});
  std::vector<float> strengths = results_.download(gauges_.size());

  // The field round a point source is singular, so the level leaves out the strongest two-hundredth of the domain, or
  // the strongest tenth of a wave that is still small.
  const std::size_t gaugeCount = strengths.size();
  const float peak = *std::ranges::max_element(strengths);
  const float faint = peak * (layer.isPower ? 1e-6F : 1e-3F);
  std::erase_if(strengths, [faint](float strength) { return !(strength > faint); });
  if (!strengths.empty()) {
    const auto level =
        strengths.begin() + static_cast<std::ptrdiff_t>(std::min(gaugeCount / 200, strengths.size() / 10));
    std::ranges::nth_element(strengths, level, std::greater{});
    layer.level = *level;
    layer.peak = peak;
  }
}

Profile FieldPublisher::profile(const Domain& domain, const FieldSampler& sampler, const Segment& line) {
  return {.line = line,
          .label = labelOf(sampler.field),
          .unit = unitOf(sampler.field),
          .values = valuesAt(domain, sampler, pointsAlong(line, domain.cell))};
}

std::vector<float> FieldPublisher::valuesAt(const Domain& domain, const FieldSampler& sampler,
                                            const std::vector<glm::dvec3>& points) {
  if (points.empty()) {
    return {};
  }
  std::vector<PointInCell> inCells;
  for (const glm::dvec3& point : points) {
    const glm::dvec2 cells = glm::clamp(domain.cellsFromWorld(point), glm::dvec2{0}, glm::dvec2{domain.cells});
    const glm::ivec2 node = glm::min(glm::ivec2{cells}, domain.cells - 1);
    const glm::vec2 way{cells - glm::dvec2{node}};
    inCells.push_back({{node.x, node.y}, way.x, way.y});
  }
  points_.write(0, inCells);
  results_.reserve(points.size());
  forEachCell(*executor_, "fdtd/interpolate_field", {static_cast<int>(points.size())},
              InterpolateField{sampler, points_.data(), results_.data()});
  std::vector<float> values = results_.download(points.size());
  for (std::size_t index = 0; index < points.size(); ++index) {
    values[index] = domain.bounds().contains(points[index]) ? values[index] : kGapInProfile;
  }
  return values;
}

}  // namespace fluxarium::fdtd
