#include "compute/mapping/input/load_frame.h"

#include <fmt/core.h>

#include <algorithm>

#include "compute/scene/input_error.h"

namespace fluxarium::mapping {
namespace {

// m: no depth camera has half of its readings outside these.
constexpr double kLeastMedian = 0.05;
constexpr double kGreatestMedian = 50;

/// Of a few thousand readings, evenly spread, or of all if those are few. Zero if there is none.
double medianReading(const std::vector<std::uint16_t>& pixels) {
  std::vector<std::uint16_t> readings;
  for (const std::size_t stride : {61, 1}) {
    readings.clear();
    for (std::size_t i = 0; i < pixels.size(); i += stride) {
      if (pixels[i] != 0) {
        readings.push_back(pixels[i]);
      }
    }
    if (readings.size() >= 500) {
      break;
    }
  }
  if (readings.empty()) {
    return 0;
  }
  const auto middle = readings.begin() + std::ssize(readings) / 2;
  std::nth_element(readings.begin(), middle, readings.end());
  return *middle;
}

std::string faultOfScale(const FrameEntry& entry, double median, const Calibration& calibration) {
  const double metres = median / calibration.unitsPerMetre;
  if (median == 0 || (metres >= kLeastMedian && metres <= kGreatestMedian)) {
    return {};
  }
  std::string fault = fmt::format("{} has a median depth of {:.3g} m at a depth scale of {:g} units a metre",
                                  entry.depth.string(), metres, calibration.unitsPerMetre);
  // The inverse is for those who gave metres a unit.
  for (const double scale :
       {1 / calibration.unitsPerMetre, customaryScale(calibration.layout), 1e3, 1e4, 1e2, 1e1, 1.0}) {
    if (median / scale >= 0.3 && median / scale <= 10) {
      return fault + fmt::format("; input.depth_scale = {:g} would make it {:.3g} m", scale, median / scale);
    }
  }
  return fault + "; set input.depth_scale";
}

template <class Pixel>
Image<Pixel> loadSideImage(const SideImage& side, Image<Pixel> (*read)(const std::filesystem::path&),
                           std::string_view what, LoadedFrame& loaded) {
  std::string cause = side.absence;
  if (!side.file.empty()) {
    try {
      return read(side.file);
    } catch (const InputError& error) {
      cause = error.what();
    }
  }
  if (!cause.empty()) {
    loaded.warnings.push_back(fmt::format("{} is used without {}: {}", loaded.frame->name, what, cause));
  }
  return {};
}

LoadedFrame unusable(Fault fault, std::string cause) {
  LoadedFrame loaded;
  loaded.fault = fault;
  loaded.cause = std::move(cause);
  return loaded;
}

}  // namespace

LoadedFrame loadFrame(const FrameEntry& entry, const Calibration& calibration) {
  const RecordedPose pose = entry.readPose();
  if (!pose.fault.empty()) {
    return unusable(Fault::Pose, pose.fault);
  }
  Image<std::uint16_t> depth;
  try {
    depth = readDepthImage(entry.depth);
  } catch (const InputError& error) {
    return unusable(Fault::DepthImage, error.what());
  }
  if (calibration.size && *calibration.size != ImageSize{depth.width, depth.height}) {
    return unusable(Fault::DepthImage,
                    fmt::format("{} is {} x {}, but the recording's depth images are {} x {}", entry.depth.string(),
                                depth.width, depth.height, calibration.size->width, calibration.size->height));
  }
  if (calibration.layout == Layout::ThreeDMatch) {
    std::replace(depth.pixels.begin(), depth.pixels.end(), std::uint16_t{65535}, std::uint16_t{0});
  }
  const double median = medianReading(depth.pixels);
  if (std::string fault = faultOfScale(entry, median, calibration); !fault.empty()) {
    return unusable(Fault::DepthScale, std::move(fault));
  }

  LoadedFrame loaded;
  loaded.medianDepth = median / calibration.unitsPerMetre;
  CameraFrame& frame = loaded.frame.emplace();
  frame.name = entry.name;
  frame.time = entry.time;
  frame.depth = std::move(depth);
  frame.intrinsics = calibration.intrinsics;
  frame.unitsPerMetre = calibration.unitsPerMetre;
  frame.worldFromCamera = pose.worldFromCamera;
  frame.color = loadSideImage(
      entry.color, +[](const std::filesystem::path& path) { return readColorImage(path); }, "colour", loaded);
  frame.labels = loadSideImage(entry.labels, readLabelImage, "labels", loaded);
  return loaded;
}

}  // namespace fluxarium::mapping
