#include "compute/mapping/files/costmap.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <glm/vec2.hpp>

#include "compute/device/executor.h"
#include "compute/io/atomic_file.h"
#include "compute/mapping/view/upright.h"
#include "compute/scan/floor.h"
#include "compute/scene/input_error.h"
#include "compute/scene/units.h"

namespace fluxarium::mapping {
namespace {

namespace fs = std::filesystem;

constexpr char kOccupied = 0;
constexpr char kFree = '\xFE';
constexpr char kUnknown = '\xCD';  ///< 50 / 255 dark, which is just over free_thresh.

constexpr double kFloorClearance = 0.15;  ///< m: more than a depth camera's noise on a floor.
constexpr double kBandHeight = 1.35;      ///< m: stays below any ceiling.
/// Voxels: a band that ends on a voxel's face does not take in the voxel beyond it, however the division rounds.
constexpr double kFaceSlack = 1e-6;

template <class Visit>
void forEachKnown(const Snapshot& map, const Visit& visit) {
  for (const Chunk* chunk : map.chunks()) {
    for (int place = 0; place < kVoxelsInChunk; ++place) {
      if (chunk->known.has(place)) {
        visit(chunk->index * kChunkSide + offsetOfPlace(place), chunk->occupied.has(place));
      }
    }
  }
}

/// The known voxels, upright.
struct Survey {
  glm::ivec3 least{kReach};
  glm::ivec3 most{-kReach};
  FloorFinder floor;
  bool isEmpty = false;

  Survey(const Snapshot& map, const Upright& upright) {
    forEachKnown(map, [&](glm::ivec3 voxel, bool occupied) {
      const glm::ivec3 turned = upright.pictureCell(voxel);
      least = glm::min(least, turned);
      most = glm::max(most, turned);
      if (occupied && map.view().voxelAt(voxel + upright.z).occupancy == Occupancy::Free) {
        floor.addTop(turned.z);
      }
    });
    if (least.x > most.x) {
      isEmpty = true;
      least = most = glm::ivec3{0};
    }
  }
};

struct Band {
  double from = 0;  ///< m
  double to = 0;
};

Band chooseBand(const fs::path& path, const MapExportOptions& options, double floor) {
  Band band{.from = options.costmapFrom.value_or(floor + kFloorClearance),
            .to = options.costmapTo.value_or(floor + kFloorClearance + kBandHeight)};
  if (!options.costmapTo && band.to <= band.from) {
    band.to = band.from + kBandHeight;
  }
  if (!options.costmapFrom && band.to <= band.from) {
    band.from = band.to - kBandHeight;
  }
  if (!(band.from <= band.to)) {
    throw InputError(fmt::format("cannot write {}: costmap.from, {:g} m, is above costmap.to, {:g} m", path.string(),
                                 band.from, band.to));
  }
  return band;
}

/// Rows from the top, which is the greatest y.
std::string flatten(const Snapshot& map, const Upright& upright, const Survey& survey, const Band& band) {
  const double voxelSize = map.view().voxelSize;
  const double first = std::floor(band.from / voxelSize + kFaceSlack);
  const double last = std::max(first, std::floor(band.to / voxelSize - kFaceSlack));
  const std::size_t width = survey.most.x - survey.least.x + 1;
  std::string pixels(width * (survey.most.y - survey.least.y + 1), kUnknown);
  forEachKnown(map, [&](glm::ivec3 voxel, bool occupied) {
    if (const glm::ivec3 turned = upright.pictureCell(voxel); turned.z >= first && turned.z <= last) {
      char& pixel = pixels[(survey.most.y - turned.y) * width + (turned.x - survey.least.x)];
      pixel = occupied || pixel == kOccupied ? kOccupied : kFree;
    }
  });
  return pixels;
}

std::string yamlString(const std::string& text) {
  const auto isPlain = [](unsigned char letter) {
    return std::isalnum(letter) != 0 || letter == '.' || letter == '_' || letter == '-';
  };
  if (std::ranges::all_of(text, isPlain)) {
    return text;
  }
  std::string quoted = "\"";
  for (const char letter : text) {
    const bool escaped = static_cast<unsigned char>(letter) < ' ' || letter == '"' || letter == '\\';
    quoted += escaped ? fmt::format("\\x{:02x}", static_cast<int>(letter)) : std::string{letter};
  }
  return quoted + '"';
}

/// With a point, without which some readers of YAML take "1e-05" for a word.
std::string yamlNumber(double value) {
  std::string text = fmt::format("{:.15g}", value);
  if (text.find('.') == std::string::npos) {
    text.insert(std::min(text.find('e'), text.size()), ".0");
  }
  return text;
}

}  // namespace

std::string nameOfAxis(glm::ivec3 axis) {
  return fmt::format("{}{}", axis.x + axis.y + axis.z < 0 ? "-" : "", "xyz"[std::abs(axis.y + 2 * axis.z)]);
}

std::array<fs::path, 2> costmapPaths(const fs::path& path) {
  if (lowerCaseExtension(path) == ".pgm") {
    return {path, fs::path{path}.replace_extension(".yaml")};
  }
  return {fs::path{path}.replace_extension(".pgm"), path};
}

void writeCostmap(const fs::path& path, const Snapshot& map, const MapExportOptions& options) {
  const double voxelSize = map.view().voxelSize;
  const Upright upright = Upright::about(options.up);
  const Survey survey{map, upright};
  const Band band = chooseBand(path, options, survey.floor.layer().value_or(survey.least.z) * voxelSize);
  const glm::ivec2 size = survey.most - survey.least + 1;
  if (const double bytes = 1.0 * size.x * size.y; bytes > static_cast<double>(freeHostBytes()) / 2) {
    throw InputError(fmt::format("cannot write {}: a costmap of {} x {} cells would take {}, which is too much memory",
                                 path.string(), size.x, size.y, formatBytes(bytes)));
  }

  const std::string pixels = flatten(map, upright, survey, band);
  if (!survey.isEmpty && pixels.find_first_not_of(kUnknown) == std::string::npos) {
    throw InputError(
        fmt::format("cannot write {}: nothing of the map lies between the heights {:g} m and {:g} m. Along {} it "
                    "reaches from {:g} m to {:g} m; set costmap.from and costmap.to, or map.up",
                    path.string(), band.from, band.to, nameOfAxis(options.up), survey.least.z * voxelSize,
                    (survey.most.z + 1) * voxelSize));
  }

  const auto [imagePath, descriptionPath] = costmapPaths(path);
  AtomicFile image{imagePath};
  image.write(fmt::format("P5\n{} {}\n255\n", size.x, size.y));
  image.write(pixels);
  AtomicFile description{descriptionPath};
  description.write(fmt::format("# Here x, y and up are the world's {}, {} and {}. Heights from {:g} m to {:g} m.\n",
                                nameOfAxis(upright.x), nameOfAxis(upright.y), nameOfAxis(upright.z), band.from,
                                band.to));
  description.write(fmt::format("image: {}\nmode: trinary\nresolution: {}\norigin: [{}, {}, 0.0]\n",
                                yamlString(imagePath.filename().string()), yamlNumber(voxelSize),
                                yamlNumber(survey.least.x * voxelSize), yamlNumber(survey.least.y * voxelSize)));
  description.write("negate: 0\noccupied_thresh: 0.65\nfree_thresh: 0.196\n");
  image.commit();
  description.commit();
}

}  // namespace fluxarium::mapping
