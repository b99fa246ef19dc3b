#include "compute/fdtd/view/field_publisher.h"

#include <glm/common.hpp>
#include <numbers>

#include "compute/device/for_each.h"
#include "compute/run/line_points.h"
#include "compute/run/volume_layer.h"

namespace fluxarium::fdtd {
namespace {

/// Texels on a grid of their own, which is fixed to the domain so that panning does not make the picture shimmer.
struct TexelWindow {
  int side = 1;  ///< In nodes.
  glm::ivec2 first{0};
  glm::ivec2 count{0};
};

TexelWindow windowFor(const Domain& domain, const ViewRequest& request) {
  const Box region = request.region.empty() ? flat(domain.bounds()) : request.region;
  const glm::dvec2 cells{domain.cells};
  const glm::dvec2 cellsPerPixel =
      region.size() / domain.cell / glm::max(glm::dvec2{request.width, request.height}, 1.0);
  const double side =
      std::clamp(std::round(std::max(cellsPerPixel.x, cellsPerPixel.y)), 1.0, std::max(cells.x, cells.y));
  // One more texel all round, for the interpolation at the picture's edge.
  const glm::dvec2 lastTexel = glm::floor(cells / side);
  const glm::dvec2 first =
      glm::clamp(glm::floor(glm::dvec2{domain.cellsFromWorld({region.min, 0})} / side) - 1.0, glm::dvec2{0}, lastTexel);
  const glm::dvec2 last =
      glm::clamp(glm::floor(glm::dvec2{domain.cellsFromWorld({region.max, 0})} / side) + 1.0, first, lastTexel);
  return {static_cast<int>(side), glm::ivec2{first}, glm::ivec2{last - first + 1.0}};
}

/// A lattice over a block, with nodes `pitch` apart. It may overhang the block by less than that.
struct Sampling {
  VolumeLayer::Lattice lattice;
  glm::ivec3 first{0};
  int pitch = 1;
};

Sampling samplingOf(const Domain& domain, const Block& block, double mostTexels, std::size_t& bytes) {
  const glm::ivec3 span = block.high - block.low;
  const auto sizeFor = [span](int pitch) { return span / pitch + 1; };
  int pitch = 1;
  while (1.0 * sizeFor(pitch).x * sizeFor(pitch).y * sizeFor(pitch).z > mostTexels) {
    ++pitch;
  }
  const glm::ivec3 first = block.low + span % pitch / 2;
  const Sampling sampling{{domain.boxOf({first, first + span / pitch * pitch}), sizeFor(pitch), bytes}, first, pitch};
  bytes += sizeof(float) * sampling.lattice.count();
  return sampling;
}

}  // namespace

void FieldPublisher::watch(const Domain& domain, const std::vector<Site>& sites) {
  // A lattice over the domain, and some of the sites, where a young wave is still smaller than the lattice's mesh.
  constexpr std::size_t kSites = 32;
  const glm::ivec3 counts = glm::min(domain.cells, domain.isFlat() ? 96 : 21);
  newGauges_.clear();
  for (int index = 0; index < counts.x * counts.y * counts.z; ++index) {
    const glm::dvec3 place = glm::ivec3{index % counts.x, index / counts.x % counts.y, index / counts.x / counts.y};
    newGauges_.push_back(nodeOf((place + 0.5) * glm::dvec3{domain.cells} / glm::dvec3{counts}));
  }
  for (std::size_t index = 0; index < sites.size(); index += sites.size() / kSites + 1) {
    newGauges_.push_back(nodeOf(glm::ivec3{sites[index].i, sites[index].j, sites[index].k} - domain.margin()));
  }
}

void FieldPublisher::publish(const Setup& setup, const FieldSampler& sampler, const ViewRequest& request,
                             FrameStorage& storage, Frame& frame) {
  const ViewField& field = sampler.field;
  frame.field = {
      .label = field.label(), .unit = field.unit(), .isSigned = field.isSigned(), .isPower = field.isPower()};
  if (setup.domain.isFlat()) {
    publishFlat(setup.domain, sampler, request, storage, *frame.field);
  } else {
    frame.volume = publishVolume(setup, sampler, storage);
  }
  measure(sampler, *frame.field);
}

void FieldPublisher::publishFlat(const Domain& domain, const FieldSampler& sampler, const ViewRequest& request,
                                 FrameStorage& storage, FieldLayer& layer) {
  const TexelWindow window = windowFor(domain, request);
  const glm::ivec2 firstNode = window.first * window.side;
  const glm::dvec2 corner = glm::dvec2{domain.origin} + (glm::dvec2{firstNode} - 0.5) * domain.cell;
  layer.extent = {corner, corner + glm::dvec2{window.count} * (window.side * domain.cell)};
  layer.width = window.count.x;
  layer.height = window.count.y;

  void* texels = storage.acquire(sizeof(float) * layer.width * layer.height);
  const Node side{window.side, window.side, 1};
  forEachCell(
      *executor_, "fdtd/reduce_field", {layer.width, layer.height, 2.0 * window.side * window.side},
      ReduceField{
          sampler, {firstNode.x, firstNode.y}, side, side, layer.width, layer.height, static_cast<float*>(texels)});
  if (request.cursor && flat(domain.bounds()).contains(*request.cursor)) {
    layer.atCursor = valuesAt(domain, sampler, {{*request.cursor, 0}}).front();
  }
}

std::shared_ptr<const VolumeLayer> FieldPublisher::publishVolume(const Setup& setup, const FieldSampler& sampler,
                                                                 FrameStorage& storage) {
  constexpr double kMostInSlice = 1 << 20;
  const double mostInHaze = executor_->backend() == Backend::Cuda ? 2.2e6 : 1.4e5;
  const Domain& domain = setup.domain;
  const Block seen = domain.inner();
  const auto volume = std::make_shared<VolumeLayer>();
  std::vector<Sampling> samplings;
  std::size_t bytes = 0;
  for (int axis = 0; axis < 3; ++axis) {
    if (const Slice& slice = setup.view.slices.at(axis); slice.isShown) {
      Block plane = seen;
      plane.low[axis] = plane.high[axis] =
          std::clamp(domain.nearestNode(glm::dvec3{slice.at})[axis], 0, domain.cells[axis]);
      volume->slices.push_back(samplings.emplace_back(samplingOf(domain, plane, kMostInSlice, bytes)).lattice);
    }
  }
  if (setup.view.haze > 0) {
    volume->haze = samplings.emplace_back(samplingOf(domain, seen, mostInHaze, bytes)).lattice;
    volume->opacity = setup.view.haze;
  }
  std::byte* data = storage.acquire(bytes);
  for (const auto& [lattice, first, pitch] : samplings) {
    forEachCell(*executor_, "fdtd/sample_lattice", {lattice.size.x, lattice.size.y * lattice.size.z, 10},
                ReduceField{sampler,
                            nodeOf(first),
                            {pitch, pitch, pitch},
                            {1, 1, 1},
                            lattice.size.x,
                            lattice.size.y,
                            reinterpret_cast<float*>(data + lattice.offset)});
  }
  return volume;
}

void FieldPublisher::measure(const FieldSampler& sampler, FieldLayer& layer) {
  if (sampler.field.kind == ViewField::Kind::Phase) {
    layer.level = layer.peak = std::numbers::pi;
    return;
  }
  if (!newGauges_.empty()) {
    gauges_.assign(std::exchange(newGauges_, {}));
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
          .label = sampler.field.label(),
          .unit = sampler.field.unit(),
          .values = valuesAt(domain, sampler, pointsAlong(line, domain.cell))};
}

std::vector<float> FieldPublisher::valuesAt(const Domain& domain, const FieldSampler& sampler,
                                            const std::vector<glm::dvec3>& points) {
  if (points.empty()) {
    return {};
  }
  std::vector<PointInCell> inCells;
  for (const glm::dvec3& point : points) {
    const glm::dvec3 cells = glm::clamp(domain.cellsFromWorld(point), glm::dvec3{0}, glm::dvec3{domain.whole().high});
    const glm::ivec3 node = glm::min(glm::ivec3{cells}, domain.cells - 1);
    const glm::vec3 way{cells - glm::dvec3{node}};
    inCells.push_back({nodeOf(node), {way.x, way.y, way.z}});
  }
  points_.write(0, inCells);
  results_.reserve(points.size());
  forEachCell(*executor_, "fdtd/interpolate_field", {static_cast<int>(points.size())},
              InterpolateField{sampler, points_.data(), results_.data()});
  std::vector<float> values = results_.download(points.size());
  for (std::size_t index = 0; index < points.size(); ++index) {
    const bool isInside = domain.bounds().contains(points[index] * glm::dvec3{domain.axes()});
    values[index] = isInside ? values[index] : kGapInProfile;
  }
  return values;
}

}  // namespace fluxarium::fdtd
