#include "compute/mapping/input/recording.h"

#include <algorithm>
#include <cmath>

#include "compute/mapping/input/recording_source.h"
#include "compute/scene/progress.h"

namespace fluxarium::mapping {
namespace {

namespace fs = std::filesystem;

/// A file system's clock ticks more coarsely than ours: a file this fresh may change again and keep its stamp.
constexpr std::chrono::milliseconds kClockTick{50};

struct KeptSummary {
  RecordingSettings settings;
  RecordingSummary summary;
  std::vector<FileStamp> stamps;
};

void requireSense(const RecordingSettings& settings) {
  const auto require = [](bool holds, const std::string& key, const char* what) {
    if (!holds) {
      throw InputError("input." + key + " must be " + what);
    }
  };
  const auto isPositive = [](double value) { return std::isfinite(value) && value > 0; };
  require(settings.every >= 1, "every", "at least 1");
  require(isPositive(settings.frameRate), "frame_rate", "above zero");
  require(isPositive(settings.unitsPerMetre.value_or(1)), "depth_scale", "above zero");
  require(settings.poseWithin >= 0, "pose_within", "zero or more");
}

/// Adds what it rests on to `sources`.
RecordingSummary summarize(RecordingSettings settings, std::vector<fs::path>& sources) {
  RecordingSummary summary;
  reportProgress("Looking for the recording");
  const auto location = locate(settings, !settings.follow);
  if (!location) {
    return summary;
  }
  settings.grace = 0;  // This one look cannot wait for frames that come out of order.
  const auto catalog = makeCatalog(*location, settings);
  reportProgress("Listing the frames");
  catalog->refresh(!settings.follow);
  sources = catalog->sources();
  const std::vector<fs::path> files = calibrationFiles(*location);
  sources.insert(sources.end(), files.begin(), files.end());
  sources.push_back(settings.folder);

  Calibration calibration = assumeCalibration(*location, settings);
  try {
    calibration = calibrate(*location, settings);
  } catch (const InputError&) {
    if (!settings.follow) {  // Or else the file may be half written.
      throw;
    }
  }
  summary.layout = location->layout;
  summary.intrinsics = calibration.intrinsics;
  summary.unitsPerMetre = calibration.unitsPerMetre;

  const auto every = static_cast<std::size_t>(settings.every);
  const std::size_t frames = (catalog->size() + every - 1) / every;
  summary.frames = static_cast<std::int64_t>(frames);
  summary.duration = frames == 0 ? 0 : catalog->entry((frames - 1) * every).time;

  const std::size_t samples = std::min<std::size_t>(frames, UpEvidence::kEnough);
  UpEvidence evidence;
  for (std::size_t i = 0; i < samples; ++i) {
    reportProgress("Reading the poses", static_cast<double>(i) / static_cast<double>(samples));
    const FrameEntry entry = catalog->entry(i * frames / samples * every);
    if (!entry.poseFile.empty()) {
      sources.push_back(entry.poseFile);
    }
    if (const RecordedPose pose = entry.readPose(); pose.fault.empty()) {
      evidence.add(pose.worldFromCamera);
      summary.places.emplace_back(pose.worldFromCamera[3]);
    }
  }
  summary.up = upOf(location->layout, evidence);
  return summary;
}

}  // namespace

glm::ivec3 upOf(Layout layout, const UpEvidence& evidence) {
  return layout == Layout::Tum ? glm::ivec3{0, 0, 1} : evidence.axis();
}

RecordingSummary summarizeRecording(const RecordingSettings& settings) {
  requireSense(settings);
  // Every edit of a scene asks again, about the same recording.
  static std::mutex mutex;
  static std::optional<KeptSummary> kept;
  const std::scoped_lock lock{mutex};
  if (kept && kept->settings == settings &&
      std::all_of(kept->stamps.begin(), kept->stamps.end(),
                  [](const FileStamp& old) { return stampOf(old.path) == old; })) {
    return kept->summary;
  }

  const auto start = fs::file_time_type::clock::now();
  std::vector<fs::path> sources;
  KeptSummary fresh{settings, summarize(settings, sources), {}};
  const auto end = fs::file_time_type::clock::now();
  bool isSettled = fresh.summary.layout.has_value();
  for (const fs::path& source : sources) {
    const auto written = fresh.stamps.emplace_back(stampOf(source)).written;
    isSettled = isSettled && (written < start - kClockTick || written > end + std::chrono::seconds{1});
  }
  kept = isSettled ? std::optional{fresh} : std::nullopt;
  return fresh.summary;
}

std::vector<fs::path> filesOfRecording(RecordingSettings settings) {
  const auto location = locate(settings, !settings.follow);
  if (!location) {
    return {};
  }
  settings.grace = 0;
  const auto catalog = makeCatalog(*location, settings);
  catalog->refresh(!settings.follow);
  std::vector<fs::path> files = calibrationFiles(*location);
  std::ranges::copy(catalog->sources(), std::back_inserter(files));
  for (std::size_t index = 0; index < catalog->size(); index += static_cast<std::size_t>(settings.every)) {
    const FrameEntry entry = catalog->entry(index);
    files.insert(files.end(), {entry.depth, entry.color.file, entry.labels.file, entry.poseFile});
  }
  std::ranges::sort(files);
  files.erase(std::unique(files.begin(), files.end()), files.end());
  std::erase_if(files, [](const fs::path& file) {
    std::error_code ignored;
    return !fs::is_regular_file(file, ignored);
  });
  return files;
}

std::unique_ptr<FrameSource> openRecording(const RecordingSettings& settings) {
  requireSense(settings);
  return std::make_unique<RecordingSource>(settings);
}

}  // namespace fluxarium::mapping
