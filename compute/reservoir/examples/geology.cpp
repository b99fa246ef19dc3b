#include "compute/reservoir/examples/geology.h"

#include <algorithm>
#include <cmath>
#include <vector>

#include "compute/reservoir/grid/geometry.h"

namespace fluxarium::reservoir {
namespace {

constexpr int kLengthDigits = 7;
constexpr int kRockDigits = 4;

int atLeastOne(double count) {
  return std::max(1, static_cast<int>(std::lround(count)));
}

std::string pillarsText(const Geology& geology, glm::ivec3 size) {
  std::vector<double> points;
  for (int j = 0; j <= size.y; ++j) {
    for (int i = 0; i <= size.x; ++i) {
      const glm::dvec2 at = glm::dvec2{i, j} / glm::dvec2{size};
      for (const double down : {0.0, 1.0}) {
        const double depth = geology.depth({at, down}, at);
        const glm::dvec2 point =
            at * geology.extent + (geology.shift != nullptr ? geology.shift(at, depth) : glm::dvec2{0});
        points.insert(points.end(), {point.x, point.y, depth});
      }
    }
  }
  return arrayText("COORD", points, kLengthDigits, 6);
}

}  // namespace

glm::ivec3 Geology::size(double cell) const {
  return blocks * glm::ivec3{atLeastOne(extent.x / cell / blocks.x), atLeastOne(extent.y / cell / blocks.y),
                             atLeastOne(usualLayersInZone * std::pow(usualCell / cell, 0.6))};
}

std::string Geology::gridText(double cell) const {
  const Grid box{.size = size(cell)};
  const glm::dvec3 counts{box.size};
  const int places = box.size.x * box.size.y * box.size.z;
  std::vector<double> corners(8 * static_cast<std::size_t>(places));
  std::vector<double> active;
  std::vector<double> porosity;
  std::vector<double> horizontal;
  std::vector<double> vertical;
  for (int place = 0; place < places; ++place) {
    const glm::ivec3 index = box.indexOfPlace(place);
    const glm::dvec3 center = (glm::dvec3{index} + 0.5) / counts;
    for (int corner = 0; corner < 8; ++corner) {
      const glm::dvec3 node{index + glm::ivec3{corner & 1, (corner >> 1) & 1, corner >> 2}};
      corners[cornerSlot(box.size, index, corner)] = depth(node / counts, glm::dvec2{center});
    }
    const Stone here = stone(center);
    active.push_back(here.active ? 1 : 0);
    porosity.push_back(0.1 + 0.05 * std::log10(here.permeability));  // A sandstone's usual trend.
    horizontal.push_back(here.permeability);
    vertical.push_back(here.permeability * here.verticalShare);
  }
  return "\nGRID\nINIT\n" + pillarsText(*this, box.size) + arrayText("ZCORN", corners, kLengthDigits) +
         arrayText("ACTNUM", active, 1, 40) + arrayText("PORO", porosity, kRockDigits) +
         arrayText("PERMX", horizontal, kRockDigits) + arrayText("PERMZ", vertical, kRockDigits) +
         "COPY\nPERMX PERMY /\n/\n";
}

WellSite Geology::bore(double cell, std::string_view name, std::string_view phase, glm::dvec2 at, int firstZone,
                       int lastZone) const {
  const glm::ivec3 counts = size(cell);
  const glm::ivec2 column{at * glm::dvec2{counts}};
  const int layersInZone = counts.z / blocks.z;
  return {name, phase, column.x + 1, column.y + 1, (firstZone - 1) * layersInZone + 1, lastZone * layersInZone};
}

double undulation(glm::dvec2 at, int variant) {
  constexpr int kWaves = 8;
  constexpr double kGoldenAngle = 2.399963;  // No two of its multiples point the same way.
  double sum = 0;
  for (int wave = 0; wave < kWaves; ++wave) {
    const int turn = kWaves * variant + wave;
    const double along = at.x * std::cos(kGoldenAngle * turn) + at.y * std::sin(kGoldenAngle * turn);
    sum += std::sin((1 + 0.4 * wave) * along + turn * turn);
  }
  return sum * std::sqrt(2.0 / kWaves);
}

double band(double distance, double halfWidth) {
  return std::exp(-std::pow(distance / halfWidth, 4));
}

}  // namespace fluxarium::reservoir
