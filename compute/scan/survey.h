#pragma once

#include "compute/scan/scan.h"

namespace fluxarium {

/// What it takes to set up a simulation in a scan.
struct Survey {
  std::string file;   ///< As a scene is to name the scan.
  std::string title;  ///< What it is a scan of.
  double voxelSize = 0;
  Box3 bounds;  ///< Of what is occupied, less strays.
  double floor = 0;
  glm::dvec3 open{0};     ///< The middle of the widest free space at about the height of a table.
  glm::dvec3 distant{0};  ///< A free place at that height, far from there.
  Box end;                ///< An end of `bounds` that has a third of the free space over the floor.
  double freeShare = 0;   ///< Of the layer at the height of `open`. It is small if much of the room was not seen.
  /// The IDs that each have a good share of the voxels, as walls and floors do, and the others.
  std::vector<VoxelState> buildingIds;
  std::vector<VoxelState> furnitureIds;
  bool cutsBuilding = false;  ///< Whether the layer at the height of `open` has any of those.
  bool cutsFurniture = false;
};

/// Throws InputError if the scan has no surfaces, or no room between them.
Survey surveyOf(const Scan& scan, std::string file, std::string title);

/// A scene that a solver can make of a scan.
struct ScanUse {
  std::string_view name;   ///< "wifi"
  std::string_view label;  ///< "Wi-Fi Coverage in 2-D"
  std::string (*write)(const Survey& survey);
};

}  // namespace fluxarium
