#pragma once

#include "compute/mapping/solver/map_model.h"
#include "compute/mapping/solver/map_state.h"
#include "compute/mapping/view/map_picture.h"

namespace fluxarium::mapping {

/// Fuses a source's frames into a map, one a step.
class MapSimulation final : public Simulation {
public:
  MapSimulation(Executor& executor, std::shared_ptr<const MapModel> model);

  const VoxelMap& map() const { return *map_; }
  /// The axis that pictures and exports take as up.
  glm::ivec3 up() const { return setup().isUpAuto ? autoUp_ : setup().view.up; }

  std::int64_t step() const override { return std::ssize(journey_.path); }
  double time() const override { return journey_.lastFrame.time; }
  bool hasReached(double time) const override;
  double workPerStep() const override;
  std::vector<Column> columns() const override;
  std::vector<Tally> tallies() const override;
  std::vector<Note> takeNotes() override;
  bool hasEnded() const override;

  void advance(const Goal& goal, Samples& samples, const std::stop_token& stop) override;
  void retune(std::shared_ptr<const Model> model) override;
  void touch(const std::optional<Touch>& touch) override;
  void publish(const ViewRequest& request, FrameStorage& storage, Frame& frame) override;
  Profile profile(const Segment& line) override;
  void exportTo(const std::filesystem::path& path) const override;
  State save() const override;
  FrozenState freeze() const override;
  void restore(const State& state) override;

private:
  const Setup& setup() const { return model_->setup(); }
  std::optional<CameraFrame> nextFrame();
  /// Returns whether the map took the frame.
  bool fuse(CameraFrame frame);
  void refuse(const CameraFrame& frame, const char* cause);
  bool hasOnlyRefused() const { return step() == 0 && journey_.refused > 0; }
  void settleUp();
  void tell(Note note);
  void collectNotes();

  Executor* executor_;
  std::shared_ptr<const MapModel> model_;
  std::unique_ptr<FrameSource> source_;  ///< Null for a stored map.
  std::unique_ptr<VoxelMap> map_;
  std::unique_ptr<MapPicture> picture_;  ///< Null until one is asked for.
  Journey journey_;
  std::string lastRefusal_;
  std::optional<Layout> layout_;  ///< Of a recording, once it shows one.
  glm::ivec3 autoUp_{0, 0, 1};    ///< No edit of the scene changes it.
  glm::ivec3 toldUp_{0, 0, 1};
  std::vector<Note> notes_;
  bool isCutOff_ = false;              ///< From a source that has failed.
  std::chrono::milliseconds idle_{0};  ///< Spent waiting for the next frame.
};

}  // namespace fluxarium::mapping
