// Fuses one depth frame into a voxel map, then asks the same questions of the device's map and of its mirror.
#include <fluxarium/map.h>

#include <iomanip>
#include <iostream>

namespace {

using namespace fluxarium::api;

/// What a camera at (0, 0, 1) sees as it looks along x at a red wall 2.05 m away.
void fuseOneFrame(Map& map) {
  DepthFrame frame;
  frame.width = 160;
  frame.height = 120;
  frame.fx = frame.fy = 170;
  frame.cx = 79.5;
  frame.cy = 59.5;
  frame.worldFromCamera = {0, 0, 1, 0, -1, 0, 0, 0, 0, -1, 0, 1, 0, 0, 0, 1};
  const std::vector<std::uint16_t> millimetres(frame.width * frame.height, 2050);
  std::vector<std::uint8_t> colors;
  while (colors.size() < 3 * millimetres.size()) {
    colors.insert(colors.end(), {200, 40, 30});
  }
  frame.depth = millimetres.data();
  frame.rgb = colors.data();

  map.integrate(frame);
}

void report(const char* where, MapSearch search) {
  std::cout << where << ": " << search.occupied().size() << " occupied voxels\n";

  const Voxel wall = search.at({{2.05, 0, 1}}).front();
  std::cout << "  the wall's colour is " << +wall.rgb[0] << ' ' << +wall.rgb[1] << ' ' << +wall.rgb[2] << '\n';

  const Counts counts = search.count({1.81, -0.09, 0.91}, {2.19, 0.09, 1.09});
  std::cout << "  a box through it has " << counts.occupied << " occupied, " << counts.free << " free and "
            << counts.unknown << " unknown\n";

  const Point robot{0.5, 0.05, 1.05};
  for (const std::optional<Obstacle>& hit : search.cast({{robot, {1, 0, 0}}, {robot, {-1, 0, 0}, 10}})) {
    if (hit) {
      std::cout << "  a ray hits after " << hit->distance << " m\n";
    } else {
      std::cout << "  a ray hits nothing\n";
    }
  }

  if (const std::optional<Obstacle> nearest = search.nearest({{1.7, 0.05, 1.05}}, 1).front()) {
    std::cout << "  the nearest obstacle is " << nearest->distance << " m away\n";
  }
}

}  // namespace

int main() try {
  std::cout << std::fixed << std::setprecision(2);
  Map map{0.1};
  fuseOneFrame(map);

  report("device", map.onDevice());
  // Another thread would take map.latest(), which never waits and may be a few frames old.
  report("mirror", map.snapshot());
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
