#pragma once

#include <fluxarium/device.h>

#include <array>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <memory>
#include <optional>
#include <string>
#include <vector>

// A voxel map, fed and searched directly. Lengths are in metres. Failures throw std::runtime_error.
namespace fluxarium::api {

using Point = std::array<double, 3>;
inline constexpr double kNoLimit = std::numeric_limits<double>::infinity();

/// Images run row after row from the top, with no padding. The camera's x is right, y down and z forward.
struct DepthFrame {
  int width = 0;
  int height = 0;
  const std::uint16_t* depth = nullptr;   ///< Along the optical axis; zero for no reading.
  const std::uint8_t* rgb = nullptr;      ///< Three bytes a pixel, or null.
  const std::uint16_t* labels = nullptr;  ///< IDs, or null.
  double unitsPerMetre = 1000;
  double fx = 0;  ///< A pinhole's, in pixels.
  double fy = 0;
  double cx = 0;
  double cy = 0;
  /// Rigid, row by row.
  std::array<double, 16> worldFromCamera{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};
};

enum class Occupancy { Unknown, Free, Occupied };

struct Voxel {
  Point center{};
  Occupancy occupancy = Occupancy::Unknown;
  double probability = 0.5;
  std::array<std::uint8_t, 3> rgb{};
  std::uint16_t id = 0;
};

struct Counts {
  std::uint64_t occupied = 0;
  std::uint64_t free = 0;
  std::uint64_t unknown = 0;
};

struct Ray {
  Point origin{};
  Point direction{1, 0, 0};
  double maxDistance = kNoLimit;
  bool stopAtUnknown = false;
};

struct Obstacle {
  Voxel voxel;
  double distance = 0;  ///< To its cube.
};

/// Answers come in the order asked. One thread uses it at a time.
class MapSearch {
public:
  ~MapSearch();
  MapSearch(MapSearch&& other) noexcept;
  MapSearch& operator=(MapSearch&& other) noexcept;

  std::vector<Voxel> at(const std::vector<Point>& points);
  std::vector<std::optional<Obstacle>> cast(const std::vector<Ray>& rays);
  std::vector<std::optional<Obstacle>> nearest(const std::vector<Point>& points, double maxDistance = kNoLimit);
  /// Of the voxels that hold a point of the box between two corners.
  Counts count(const Point& least, const Point& most);
  std::vector<Voxel> occupied(const Point& least = {-kNoLimit, -kNoLimit, -kNoLimit},
                              const Point& most = {kNoLimit, kNoLimit, kNoLimit});

private:
  friend class Map;
  struct Parts;
  explicit MapSearch(std::unique_ptr<Parts> parts);
  std::unique_ptr<Parts> parts_;
};

/// One thread drives it. Any may call latest().
class Map {
public:
  /// A point beyond `range` is no hit, and clears only so far. `memoryCap` is in bytes; zero leaves it to the map.
  explicit Map(double voxelSize, Device device = Device::Auto, double range = kNoLimit, std::size_t memoryCap = 0);
  /// From an OctoMap .bt.
  static Map load(const std::string& path, Device device = Device::Auto);
  ~Map();
  Map(Map&& other) noexcept;
  Map& operator=(Map&& other) noexcept;

  /// It is done with the pixels on return. A frame that is refused leaves the map as it was.
  void integrate(const DepthFrame& frame);

  /// Searches a copy of the map as it is now. That never changes, and may outlive the map.
  MapSearch snapshot();
  /// Likewise, but never waits: the copy may be some ten frames old.
  MapSearch latest() const;
  /// Searches the map itself, on its device and its thread, until it next changes. Suits large batches.
  MapSearch onDevice();

  /// As --export does, with z up.
  void exportTo(const std::string& path);

private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace fluxarium::api
