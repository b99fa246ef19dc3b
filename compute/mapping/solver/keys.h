#pragma once

#include "compute/run/eye_keys.h"
#include "compute/scene/parameter.h"

// The keys of a mapping scene, but for the simulated camera's.
namespace fluxarium::mapping::key {

inline constexpr TakesEffect kAfterRestart = TakesEffect::AfterRestart;
inline constexpr Range kHeights{-1e6, 1e6};
inline constexpr Range kPixels{-1e6, 1e6};

// [input]
inline constexpr Declaration kInputPath{
    .key = "path",
    .label = "Path",
    .kind = Kind::Text,
    .initialNote = "the simulated camera",
    .takesEffect = kAfterRestart,
    .help = "A recording's folder or an OctoMap `.bt`, from the scene file's folder."};
inline constexpr Declaration kLayout{.key = "layout",
                                     .label = "Layout",
                                     .kind = Kind::Choice,
                                     .initial = "auto",
                                     .choices = "auto|tum|3dmatch|replica|redwood",
                                     .takesEffect = kAfterRestart,
                                     .help = "How the folder is arranged. 7-Scenes has the layout of 3DMatch."};
inline constexpr Declaration kTrajectory{
    .key = "trajectory",
    .label = "Trajectory",
    .kind = Kind::Text,
    .initialNote = "the layout's",
    .takesEffect = kAfterRestart,
    .help = "The file of poses, in the layout's format, from the recording's folder. 3DMatch has none."};
inline constexpr Declaration kFx{.key = "fx",
                                 .label = "Focal length x",
                                 .initialNote = "the recording's",
                                 .range = kPixels,
                                 .takesEffect = kAfterRestart,
                                 .help = "Along the rows of the depth image, in pixels."};
inline constexpr Declaration kFy{.key = "fy",
                                 .label = "Focal length y",
                                 .initialNote = "the recording's",
                                 .range = kPixels,
                                 .takesEffect = kAfterRestart,
                                 .help = "Along its columns. It is negative in some rendered data sets."};
inline constexpr Declaration kCx{.key = "cx",
                                 .label = "Centre x",
                                 .initialNote = "the recording's",
                                 .range = kPixels,
                                 .takesEffect = kAfterRestart,
                                 .help = "The column of the optical axis, from 0."};
inline constexpr Declaration kCy{.key = "cy",
                                 .label = "Centre y",
                                 .initialNote = "the recording's",
                                 .range = kPixels,
                                 .takesEffect = kAfterRestart,
                                 .help = "The row of the optical axis, from 0 at the top."};
inline constexpr Declaration kDepthScale{.key = "depth_scale",
                                         .label = "Depth scale",
                                         .initialNote = "the layout's",
                                         .range = {1, 1e7},
                                         .rangeNote = "it counts units in a metre, so millimetres are 1000",
                                         .scale = Scale::Logarithmic,
                                         .takesEffect = kAfterRestart,
                                         .help = "How many units of the depth image make a metre."};
inline constexpr Declaration kPoseWithin{
    .key = "pose_within",
    .label = "Pose within",
    .unit = "s",
    .initial = "20 ms",
    .range = {0, 1e6},
    .scale = Scale::Logarithmic,
    .takesEffect = kAfterRestart,
    .help = "In the TUM layout, how far a pose or a colour image may be from its depth image's time."};
inline constexpr Declaration kInputRate{.key = "frame_rate",
                                        .label = "Frame rate",
                                        .unit = "Hz",
                                        .initial = "30 Hz",
                                        .range = {1e-3, 1e5},
                                        .scale = Scale::Logarithmic,
                                        .takesEffect = kAfterRestart,
                                        .help = "Gives the frames their times, in the layouts that have none."};
inline constexpr Declaration kEvery{.key = "every",
                                    .label = "Every",
                                    .kind = Kind::Integer,
                                    .initial = "1",
                                    .range = {.min = 1},
                                    .takesEffect = kAfterRestart,
                                    .help = "Uses one frame in so many."};
inline constexpr Declaration kFollowInput{.key = "follow",
                                          .label = "Wait for more",
                                          .kind = Kind::Flag,
                                          .initial = "false",
                                          .takesEffect = kAfterRestart,
                                          .help = "Maps frames as a camera's driver adds them to the folder."};
inline constexpr Declaration kTimeout{.key = "timeout",
                                      .label = "Timeout",
                                      .unit = "s",
                                      .initialNote = "none",
                                      .range = {1e-3, 1e7},
                                      .scale = Scale::Logarithmic,
                                      .takesEffect = kAfterRestart,
                                      .help = "With `follow`, ends the run after so long with no new frame."};

// [map]
inline constexpr Declaration kVoxel{.key = "voxel",
                                    .label = "Voxel",
                                    .unit = "m",
                                    .initial = "5 cm",
                                    .range = {1e-4, 100},
                                    .scale = Scale::Logarithmic,
                                    .takesEffect = kAfterRestart,
                                    .help = "The side of a voxel. A `.bt` brings its own."};
inline constexpr Declaration kRangeLimit{
    .key = "range",
    .label = "Range limit",
    .unit = "m",
    .initial = "0",
    .initialNote = "none",
    .range = {0, 1e6},
    .help = "A point farther than this from the camera is no hit, and clears only so far. 0 is no limit."};
inline constexpr Declaration kHit{.key = "hit",
                                  .label = "Hit",
                                  .initial = "0.7",
                                  .range = {0.5001, 0.9999},
                                  .rangeNote = "it is a probability, and a hit must raise the odds",
                                  .help = "The probability that a voxel with a point in it is occupied."};
inline constexpr Declaration kMiss{.key = "miss",
                                   .label = "Miss",
                                   .initial = "0.4",
                                   .range = {0.0001, 0.4999},
                                   .rangeNote = "it is a probability, and a miss must lower the odds",
                                   .help = "The probability that a voxel which a ray has crossed is occupied."};
inline constexpr Declaration kClampMin{
    .key = "clamp_min",
    .label = "Least probability",
    .initial = "0.1192",
    .range = {0.0001, 0.4999},
    .rangeNote = "it is a probability, not log-odds",
    .help = "No voxel's probability falls below this. The higher it is, the sooner something new appears."};
inline constexpr Declaration kClampMax{
    .key = "clamp_max",
    .label = "Greatest probability",
    .initial = "0.971",
    .range = {0.5001, 0.9999},
    .rangeNote = "it is a probability, not log-odds",
    .help = "No voxel's probability rises above this. The lower it is, the sooner what has left is cleared."};
inline constexpr Declaration kThreshold{
    .key = "threshold",
    .label = "Threshold",
    .initial = "0.5",
    .range = {0.0001, 0.9999},
    .rangeNote = "it is a probability, not log-odds",
    .help = "A voxel at least this likely to be occupied counts as such. A change holds at once for the whole map."};
inline constexpr Declaration kMirrorEvery{.key = "mirror_every",
                                          .label = "Mirror every",
                                          .kind = Kind::Integer,
                                          .initial = "10",
                                          .range = {.min = 1},
                                          .help = "Frames between updates of the map's copy in host memory."};
inline constexpr Declaration kMemory{
    .key = "memory",
    .label = "Memory cap",
    .unit = "B",
    .initial = "0",
    .initialNote = "auto",
    .range = {0, 1e15},
    .scale = Scale::Logarithmic,
    .takesEffect = kAfterRestart,
    .help =
        "At this size, as in \"400 MB\", the chunks farthest from the camera move to the mirror. 0 is half of a "
        "GPU's free memory, and no cap on a CPU."};
inline constexpr Declaration kUp{.key = "up",
                                 .label = "Up",
                                 .kind = Kind::Choice,
                                 .initial = "auto",
                                 .choices = "auto|x|y|z|-x|-y|-z",
                                 .help =
                                     "The world axis that pictures, heights and the costmap take as up. With auto "
                                     "it is z, or for a layout other than TUM, the axis that best fits the poses."};

// [costmap]
inline constexpr Declaration kCostmapFrom{.key = "from",
                                          .label = "From",
                                          .unit = "m",
                                          .initialNote = "0.15 m above the floor",
                                          .range = kHeights,
                                          .help =
                                              "The least height, from the world's origin, that an exported "
                                              "costmap takes in."};
inline constexpr Declaration kCostmapTo{.key = "to",
                                        .label = "To",
                                        .unit = "m",
                                        .initialNote = "1.5 m above the floor",
                                        .range = kHeights,
                                        .help = "The greatest height that an exported costmap takes in."};

// [view]
inline constexpr Declaration kVoxelField{.key = "field",
                                         .label = "Field",
                                         .kind = Kind::Choice,
                                         .initialNote = "`color`; for a `.bt`, `height`",
                                         .choices = "color|height|id|hits|probability",
                                         .resets = "limit",
                                         .help = "What colours the voxels."};
inline constexpr Declaration kClipAbove{.key = "clip",
                                        .label = "Clip",
                                        .kind = Kind::Flag,
                                        .initialNote = "on for the simulated camera",
                                        .help = "Hides the voxels above a height, such as a ceiling."};
inline constexpr Declaration kClipHeight{.key = "clip_height",
                                         .label = "Clip above",
                                         .unit = "m",
                                         .initialNote = "under the ceiling of a room",
                                         .range = kHeights,
                                         .help = "That height, from the world's origin."};
inline constexpr Declaration kSlice{.key = "slice",
                                    .label = "Free space",
                                    .kind = Kind::Flag,
                                    .initial = "false",
                                    .help = "Shows what is known to be free in one level slice."};
inline constexpr Declaration kSliceHeight{.key = "slice_height",
                                          .label = "Slice at",
                                          .unit = "m",
                                          .initialNote = "near the floor of a room",
                                          .range = kHeights,
                                          .help = "The height of that slice, from the world's origin."};
inline constexpr Declaration kChunks{.key = "chunks",
                                     .label = "Chunks",
                                     .kind = Kind::Flag,
                                     .initial = "false",
                                     .help = "Outlines the chunks that hold an occupied voxel."};
inline constexpr Declaration kShowCamera{.key = "camera",
                                         .label = "Camera",
                                         .kind = Kind::Flag,
                                         .initial = "true",
                                         .help = "Draws the camera's frustum and its path."};
inline constexpr Declaration kInsets{.key = "insets",
                                     .label = "Insets",
                                     .kind = Kind::Flag,
                                     .initial = "true",
                                     .help = "Shows the latest colour and depth images."};
inline constexpr Declaration kFollowCamera{.key = "follow",
                                           .label = "Follow camera",
                                           .kind = Kind::Flag,
                                           .initial = "false",
                                           .help = "The eye travels with the camera."};
inline constexpr Declaration kEyeAzimuth = eyeAzimuthKey("-115 deg");
inline constexpr Declaration kEyeElevation = eyeElevationKey("40 deg");

}  // namespace fluxarium::mapping::key
