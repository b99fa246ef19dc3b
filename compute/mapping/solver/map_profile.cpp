#include <algorithm>

#include "compute/mapping/search/search.h"
#include "compute/mapping/solver/map_simulation.h"
#include "compute/mapping/view/cuts.h"
#include "compute/mapping/view/upright.h"
#include "compute/run/line_points.h"

namespace fluxarium::mapping {
namespace {

using Field = MapViewSettings::Field;

/// Of the top of the highest voxel that is shown, above or below each point.
std::vector<float> heightsAt(Search& search, const MapView& map, const MapViewSettings& view,
                             const std::vector<glm::dvec3>& points) {
  const glm::dvec3 up{view.up};
  const double ceiling = std::max(glm::dot(map.centerOf(map.least), up), glm::dot(map.centerOf(map.most), up));
  const Cuts cuts{view, map.voxelSize};
  std::vector<RayQuery> rays(points.size());
  std::ranges::transform(points, rays.begin(), [&](const glm::dvec3& point) {
    return RayQuery{.origin = point + (ceiling - glm::dot(point, up)) * up, .direction = -up, .within = cuts.shown};
  });
  std::vector<float> heights;
  for (const RayAnswer& answer : search.cast(rays)) {
    const double top = glm::dot(map.centerOf(answer.voxel.index), up) + map.voxelSize / 2;
    heights.push_back(answer.found ? static_cast<float>(top) : kGapInProfile);
  }
  return heights;
}

float valueOf(const Voxel& voxel, Field field) {
  if (voxel.occupancy == Occupancy::Unknown) {
    return kGapInProfile;
  }
  if (field == Field::Id || field == Field::Hits) {
    return field == Field::Id ? static_cast<float>(voxel.id) : static_cast<float>(voxel.hits);
  }
  return static_cast<float>(probabilityOf(voxel.logOdds));
}

}  // namespace

Profile MapSimulation::profile(const Segment& line) {
  MapViewSettings view = setup().view;
  view.up = up();
  const MapView map = map_->view();
  std::vector<glm::dvec3> points = pointsAlong(line, map.voxelSize / 2);
  for (glm::dvec3& point : points) {
    point = Upright::about(view.up).worldFromPicture(point);
  }

  Search search{*executor_, map};
  if (view.field == Field::Height) {
    return {.line = line, .label = "Height", .unit = "m", .values = heightsAt(search, map, view, points)};
  }
  // A colour cannot be plotted, so the probability stands in for it.
  Profile profile{.line = line, .label = view.field == Field::Id ? "ID" : "Probability", .isSi = false};
  if (view.field == Field::Hits) {
    profile.label = "Hits";
    profile.unit = "frames";
  }
  for (const Voxel& voxel : search.at(points)) {
    profile.values.push_back(valueOf(voxel, view.field));
  }
  return profile;
}

}  // namespace fluxarium::mapping
