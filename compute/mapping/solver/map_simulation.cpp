#include "compute/mapping/solver/map_simulation.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "compute/mapping/input/layout.h"
#include "compute/mapping/map/checks.h"
#include "compute/mapping/room/room.h"
#include "compute/mapping/view/upright.h"

namespace fluxarium::mapping {
namespace {

/// A frame's time may fall short of a round one by this share of it.
constexpr double kRounding = 1e-10;
/// As long as the runner goes without looking at its commands.
constexpr std::chrono::milliseconds kPatience{10};
/// Longer than a camera takes between frames.
constexpr std::chrono::milliseconds kLull{500};
constexpr std::int64_t kMostRefusalsTold = 20;
/// With so many frames refused and none fused, the fault is not a stray pose.
constexpr std::int64_t kHopeless = 5;

std::unique_ptr<FrameSource> openSource(const Executor& executor, const Setup& setup) {
  if (setup.room) {
    return openSimulatedCamera(executor, *setup.room);
  }
  return setup.recording ? openRecording(setup.recording->settings) : nullptr;
}

}  // namespace

MapSimulation::MapSimulation(Executor& executor, std::shared_ptr<const MapModel> model)
    : executor_{&executor},
      model_{std::move(model)},
      source_{openSource(executor, setup())},
      map_{std::make_unique<VoxelMap>(executor, setup().map)} {
  if (const auto& path = setup().storedMap) {
    loadBt(*path, *map_);
    map_->refreshMirror();
  }
  if (const auto& recording = setup().recording) {
    layout_ = recording->summary.layout;
    autoUp_ = recording->summary.up;
  }
}

bool MapSimulation::hasEnded() const {
  // If every frame was refused, `advance` has yet to say so.
  return !source_ || isCutOff_ || (source_->hasEnded() && !hasOnlyRefused());
}

bool MapSimulation::hasReached(double time) const {
  return this->time() * (1 + kRounding) >= time;
}

double MapSimulation::workPerStep() const {
  const std::vector<std::uint16_t>& depths = journey_.lastFrame.depth.pixels;
  return static_cast<double>(std::ssize(depths) - std::ranges::count(depths, std::uint16_t{0}));
}

std::vector<Column> MapSimulation::columns() const {
  return {{"occupied", "occupied voxels", ""}, {"free", "free voxels", ""}};
}

std::vector<Tally> MapSimulation::tallies() const {
  const MapCounts counts = map_->counts();
  const std::int64_t away = map_->usage().chunksAway;
  const std::int64_t skipped = journey_.refused + (source_ ? source_->skipped() : 0);
  std::vector<Tally> tallies{
      {"occupied_voxels", counts.occupied == 1 ? "occupied voxel" : "occupied voxels", counts.occupied},
      {"free_voxels", counts.free == 1 ? "free voxel" : "free voxels", counts.free},
      {"chunks_away", away == 1 ? "chunk paged out" : "chunks paged out", away},
      {"skipped_frames", skipped == 1 ? "frame was skipped" : "frames were skipped", skipped, true}};
  if (setup().recording && setup().recording->settings.follow) {
    const std::int64_t held = source_->heldUp();
    tallies.push_back(
        {"waiting_frames", held == 1 ? "frame is waiting, not mapped" : "frames are waiting, not mapped", held, true});
  }
  return tallies;
}

void MapSimulation::collectNotes() {
  if (source_) {
    std::ranges::move(source_->takeNotes(), std::back_inserter(notes_));
  }
}

void MapSimulation::tell(Note note) {
  collectNotes();
  notes_.push_back(std::move(note));
}

std::vector<Note> MapSimulation::takeNotes() {
  collectNotes();
  return std::exchange(notes_, {});
}

void MapSimulation::advance(const Goal& goal, Samples& samples, const std::stop_token& stop) {
  for (std::int64_t done = 0; done < goal.steps && !hasReached(goal.until) && !hasEnded() && !stop.stop_requested();
       ++done) {
    std::optional<CameraFrame> frame = nextFrame();
    idle_ = frame ? std::chrono::milliseconds{0} : idle_ + kPatience;
    if (!frame || !fuse(std::move(*frame))) {
      break;
    }
    const MapCounts counts = map_->counts();
    samples.times.push_back(time());
    samples.values.push_back(static_cast<float>(counts.occupied));
    samples.values.push_back(static_cast<float>(counts.free));
  }
  if (hasOnlyRefused() && (journey_.refused >= kHopeless || source_->hasEnded())) {
    throw InputError(fmt::format("no frame can be mapped ({} tried): {}", journey_.refused, lastRefusal_));
  }
  // No frame is coming soon that would bring the mirror its turn.
  if (hasEnded() || idle_ >= kLull) {
    map_->refreshMirror();
  }
}

std::optional<CameraFrame> MapSimulation::nextFrame() {
  try {
    return source_->next(kPatience);
  } catch (const InputError& error) {
    if (map_->counts().chunks == 0) {
      throw;
    }
    isCutOff_ = true;  // To fail now would lose the map.
    tell({fmt::format("the input ends here, as no more of it can be read: {}", error.what())});
    return std::nullopt;
  }
}

bool MapSimulation::fuse(CameraFrame frame) {
  bool isUsable = false;
  try {
    requireUsable(frame.depthImage(), frame.worldFromCamera, setup().map.voxelSize);
    isUsable = true;
    map_->integrate(frame.depthImage(), frame.color.view(), frame.worldFromCamera, frame.labels.view());
  } catch (const InputError& error) {
    // If an empty map has no room for a good frame, the fault is the scene's. Later on, ending would lose the map.
    if ((isUsable && step() == 0) || setup().room) {
      throw InputError(fmt::format("{}: {}", frame.name, error.what()));
    }
    refuse(frame, error.what());
    return false;
  }
  if (journey_.upEvidence.poses < UpEvidence::kEnough) {
    journey_.upEvidence.add(frame.worldFromCamera);
  }
  journey_.path.emplace_back(frame.worldFromCamera[3]);
  journey_.lastFrame = std::move(frame);
  settleUp();
  return true;
}

void MapSimulation::refuse(const CameraFrame& frame, const char* cause) {
  lastRefusal_ = fmt::format("{}: {}", frame.name, cause);
  if (++journey_.refused <= kMostRefusalsTold) {
    tell({"skipped " + lastRefusal_});
  }
}

/// What a followed folder held at the start is a matter of chance, so its axis comes from the first frames fused.
void MapSimulation::settleUp() {
  if (const auto& recording = setup().recording; recording && recording->settings.follow && step() > 0) {
    if (!layout_) {
      layout_ = locate(recording->settings, false).value_or(Location{}).layout;
    }
    autoUp_ = upOf(*layout_, journey_.upEvidence);
  }
  if (setup().isUpAuto && std::exchange(toldUp_, autoUp_) != autoUp_) {
    tell({fmt::format("The poses suggest that {} is up; set map.up if it is not", nameOfAxis(autoUp_)), false});
  }
}

void MapSimulation::retune(std::shared_ptr<const Model> model) {
  const auto next = std::static_pointer_cast<const MapModel>(model);
  const Setup& wanted = next->setup();
  map_->setSensorModel(wanted.map.sensor);
  map_->setMirrorEvery(wanted.map.mirrorEvery);
  if (auto* camera = dynamic_cast<SimulatedCamera*>(source_.get()); camera != nullptr && wanted.room) {
    camera->retune(*wanted.room);
  }
  model_ = next;
  if (hasEnded()) {
    map_->refreshMirror();
  }
}

void MapSimulation::touch(const std::optional<Touch>& touch) {
  if (!source_) {
    return;
  }
  std::optional<Touch> inWorld = touch;
  if (inWorld) {
    const Upright upright = Upright::about(up());
    inWorld->point = upright.worldFromPicture(inWorld->point);
    inWorld->direction = upright.worldFromPicture(inWorld->direction);
  }
  source_->fly(inWorld);
}

void MapSimulation::publish(const ViewRequest& request, FrameStorage& storage, Frame& frame) {
  if (!picture_) {
    picture_ = std::make_unique<MapPicture>(*executor_, *map_);
  }
  const std::optional<RoomSetup>& room = setup().room;
  const MapSurroundings surroundings{.lastFrame = step() > 0 ? &journey_.lastFrame : nullptr,
                                     .path = journey_.path,
                                     .flyable = room.has_value(),
                                     .bounds = room ? std::optional{room->bounds} : std::nullopt};
  MapViewSettings view = setup().view;
  view.up = up();
  picture_->publish(view, surroundings, request, storage, frame);
}

void MapSimulation::exportTo(const std::filesystem::path& path) const {
  MapExportOptions options = setup().exports;
  options.up = up();
  options.time = time();
  exportMap(path, *map_->currentSnapshot(), options);
}

State MapSimulation::save() const {
  return freeze()();
}

FrozenState MapSimulation::freeze() const {
  State state;
  saveJourney(journey_, state);
  if (source_) {
    source_->save(state);
  }
  return [state = std::move(state), voxels = map_->currentSnapshot()]() mutable {
    saveVoxels(*std::exchange(voxels, nullptr), state);
    return std::move(state);
  };
}

void MapSimulation::restore(const State& state) {
  Journey journey = fetchJourney(state);
  auto map = std::make_unique<VoxelMap>(*executor_, setup().map);
  loadVoxels(state, std::ssize(journey.path), *map);
  if (source_) {
    source_->restore(state);
  }

  isCutOff_ = false;
  picture_.reset();
  map_ = std::move(map);
  journey_ = std::move(journey);
  settleUp();
  map_->refreshMirror();
}

}  // namespace fluxarium::mapping
