#include <fluxarium/map.h>
#include <glm/gtc/type_ptr.hpp>

#include <algorithm>

#include "api/executor_for.h"
#include "compute/mapping/files/map_file.h"
#include "compute/mapping/map/voxel_map.h"
#include "compute/mapping/search/search.h"
#include "compute/scene/input_error.h"

namespace fluxarium::api {
namespace {

glm::dvec3 vectorOf(const Point& point) {
  return {point[0], point[1], point[2]};
}

template <class From, class Convert>
auto converted(const std::vector<From>& all, const Convert& convert) {
  std::vector<decltype(convert(all.front()))> result(all.size());
  std::ranges::transform(all, result.begin(), convert);
  return result;
}

}  // namespace

struct MapSearch::Parts {
  Voxel voxelOf(const mapping::Voxel& voxel) const {
    const glm::dvec3 center = (glm::dvec3{voxel.index} + 0.5) * voxelSize;
    return {{center.x, center.y, center.z},
            static_cast<Occupancy>(voxel.occupancy),
            mapping::probabilityOf(voxel.logOdds),
            {voxel.color.r, voxel.color.g, voxel.color.b},
            voxel.id};
  }

  std::vector<Voxel> voxelsOf(const std::vector<mapping::Voxel>& voxels) const {
    return converted(voxels, [this](const mapping::Voxel& voxel) { return voxelOf(voxel); });
  }

  template <class Answer>
  std::vector<std::optional<Obstacle>> obstaclesOf(const std::vector<Answer>& answers) const {
    return converted(answers, [this](const Answer& answer) {
      return answer.found ? std::optional{Obstacle{voxelOf(answer.voxel), answer.distance}} : std::nullopt;
    });
  }

  std::shared_ptr<Executor> executor;  ///< Kept for the search's buffers, if they are the map's executor's.
  mapping::Search search;
  double voxelSize = 0;
};

MapSearch::MapSearch(std::unique_ptr<Parts> parts) : parts_{std::move(parts)} {}
MapSearch::~MapSearch() = default;
MapSearch::MapSearch(MapSearch&& other) noexcept = default;
MapSearch& MapSearch::operator=(MapSearch&& other) noexcept = default;

std::vector<Voxel> MapSearch::at(const std::vector<Point>& points) {
  return parts_->voxelsOf(parts_->search.at(converted(points, vectorOf)));
}

std::vector<std::optional<Obstacle>> MapSearch::cast(const std::vector<Ray>& rays) {
  return parts_->obstaclesOf(parts_->search.cast(converted(rays, [](const Ray& ray) {
    return mapping::RayQuery{vectorOf(ray.origin), vectorOf(ray.direction), ray.maxDistance, ray.stopAtUnknown};
  })));
}

std::vector<std::optional<Obstacle>> MapSearch::nearest(const std::vector<Point>& points, double maxDistance) {
  return parts_->obstaclesOf(parts_->search.nearest(converted(points, [&](const Point& point) {
    return mapping::NearestQuery{vectorOf(point), maxDistance};
  })));
}

Counts MapSearch::count(const Point& least, const Point& most) {
  const mapping::BoxCounts counts = parts_->search.count(parts_->search.boxBetween(vectorOf(least), vectorOf(most)));
  return {counts.occupied, counts.free, counts.unknown};
}

std::vector<Voxel> MapSearch::occupied(const Point& least, const Point& most) {
  return parts_->voxelsOf(parts_->search.occupied(parts_->search.boxBetween(vectorOf(least), vectorOf(most))));
}

struct Map::Parts {
  Parts(Device device, const mapping::MapSettings& settings)
      : executor{executorFor(device)}, voxelSize{settings.voxelSize}, map{*executor, settings} {}

  MapSearch searchOf(mapping::Search search, std::shared_ptr<Executor> kept = nullptr) const {
    return MapSearch{std::make_unique<MapSearch::Parts>(std::move(kept), std::move(search), voxelSize)};
  }

  std::shared_ptr<Executor> executor;
  double voxelSize;
  mapping::VoxelMap map;
};

Map::Map(double voxelSize, Device device, double range, std::size_t memoryCap)
    : parts_{std::make_unique<Parts>(device, mapping::MapSettings{voxelSize, {.range = range}, memoryCap})} {}

Map Map::load(const std::string& path, Device device) {
  Map map{readBtVoxelSize(path), device};
  mapping::loadBt(path, map.parts_->map);
  map.parts_->map.refreshMirror();
  return map;
}

Map::~Map() = default;
Map::Map(Map&& other) noexcept = default;
Map& Map::operator=(Map&& other) noexcept = default;

void Map::integrate(const DepthFrame& frame) {
  static_assert(sizeof(Rgb) == 3);
  if (frame.depth == nullptr || frame.width <= 0 || frame.height <= 0) {
    throw InputError("the frame has no depth image");
  }
  const auto viewOf = [&]<class Pixel>(const Pixel* pixels) {
    return pixels != nullptr ? ImageView<Pixel>{frame.width, frame.height, pixels} : ImageView<Pixel>{};
  };
  parts_->map.integrate({viewOf(frame.depth), {frame.fx, frame.fy, frame.cx, frame.cy}, frame.unitsPerMetre},
                        viewOf(reinterpret_cast<const Rgb*>(frame.rgb)),
                        glm::transpose(glm::make_mat4(frame.worldFromCamera.data())), viewOf(frame.labels));
}

MapSearch Map::snapshot() {
  return parts_->searchOf(mapping::Search{parts_->map.currentSnapshot()});
}

MapSearch Map::latest() const {
  return parts_->searchOf(mapping::Search{parts_->map.mirror()});
}

MapSearch Map::onDevice() {
  return parts_->searchOf({*parts_->executor, parts_->map.view()}, parts_->executor);
}

void Map::exportTo(const std::string& path) {
  mapping::exportMap(path, *parts_->map.currentSnapshot());
}

}  // namespace fluxarium::api
