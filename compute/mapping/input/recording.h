#pragma once

#include <filesystem>
#include <memory>

#include "compute/mapping/input/frame_source.h"
#include "compute/mapping/input/up_evidence.h"

namespace fluxarium::mapping {

enum class Layout { Tum, ThreeDMatch, Replica, Redwood };

/// Which recording to read, and what its user says in place of its own files and its layout's customs.
struct RecordingSettings {
  std::filesystem::path folder;
  std::optional<Layout> layout;
  std::filesystem::path trajectory;  ///< The file of poses, in the format of the layout. Empty to have it found.
  std::optional<double> fx;
  std::optional<double> fy;
  std::optional<double> cx;
  std::optional<double> cy;
  std::optional<double> unitsPerMetre;
  double poseWithin = 0.02;  ///< s: how far a pose or a colour image may be from its depth image's time.
  double frameRate = 30;     ///< Hz, for a layout with no times of its own.
  int every = 1;             ///< Only one frame in so many is used.
  bool follow = false;       ///< Waits for more frames at the end. The folder may still be empty.
  /// s: when following, ends after so long with no new frame.
  std::optional<double> timeout;
  /// s: when following, how long a missing or unfinished file is waited for once a later frame is complete.
  double grace = 2;
  /// s: when following, how long frames wait for a file before a warning says which.
  double quietWait = 3;

  bool operator==(const RecordingSettings&) const = default;
};

/// What a quick look at a folder tells, with no image decoded.
struct RecordingSummary {
  std::optional<Layout> layout;  ///< Empty only when following a folder that has nothing in it yet.
  std::int64_t frames = 0;       ///< So far, usable or not, less those that `every` leaves out.
  double duration = 0;           ///< s
  Intrinsics intrinsics;
  double unitsPerMetre = 1000;
  glm::ivec3 up{0, 0, 1};          ///< As `upOf` finds it, from poses spread over the recording.
  std::vector<glm::dvec3> places;  ///< The camera's centre in those poses.
};

/// The world axis that is likely to be up. The TUM layout has z by custom.
glm::ivec3 upOf(Layout layout, const UpEvidence& evidence);

/// Throws InputError, saying what was looked for, unless the folder is a recording or may yet become one.
RecordingSummary summarizeRecording(const RecordingSettings& settings);

/// Every file that a run would read, as the recording is now, sorted. Throws InputError.
std::vector<std::filesystem::path> filesOfRecording(RecordingSettings settings);

/// Decodes ahead on other threads. Its first note says which layout, intrinsics and depth scale it uses, and whence
/// they came. Throws InputError.
std::unique_ptr<FrameSource> openRecording(const RecordingSettings& settings);

}  // namespace fluxarium::mapping
