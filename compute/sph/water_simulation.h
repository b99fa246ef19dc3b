#pragma once

#include "compute/sph/particles/flow.h"
#include "compute/sph/scenery/scenery.h"
#include "compute/sph/water_model.h"

namespace fluxarium::sph {

/// Between steps, the particles' rates and the loads on floating bodies have been found for the present time.
class WaterSimulation final : public Simulation {
public:
  WaterSimulation(Executor& executor, std::shared_ptr<const WaterModel> model, const Layout& layout,
                  const StartOptions& options);

  std::int64_t step() const override { return progress_.step; }
  double time() const override { return progress_.time; }
  bool hasReached(double time) const override;
  double workPerStep() const override { return flow_->liquidCount() + flow_->wallCount(); }
  std::vector<Column> columns() const override;
  std::vector<Tally> tallies() const override;

  void advance(const Goal& goal, Samples& samples, const std::stop_token& stop) override;
  void retune(std::shared_ptr<const Model> model) override;
  void touch(const std::optional<Touch>& touch) override;
  void publish(const ViewRequest& request, FrameStorage& storage, Frame& frame) override;
  Profile profile(const Segment& line) override;
  void exportTo(const std::filesystem::path& path) const override;
  State save() const override;
  FrozenState freeze() const override;
  void restore(const State& state) override;

  Readings& readings() const { return flow_->readings(); }

private:
  /// All of the state that is not in arrays. It has no padding, so equal states have equal bytes.
  struct Progress {
    std::int64_t step = 0;
    double time = 0;
    double lastStep = 0;
    double soundSpeed = 0;
    Extremes extremes;
    Departures departures;
    Touch pointer;  ///< Its radius is zero unless it is held down.
    glm::dvec3 stirrer{0};
  };

  const Setup& setup() const { return model_->setup(); }
  void takeStep();
  /// Moves the stirrer after the pointer.
  Stirring stir(double step);
  /// Lets a layer in at each inlet that has room for one, and says whether any had.
  bool pour(double step);
  void sort(bool wallsMoved);
  /// Brings the particles in line with the model and the bodies.
  void settle();
  void evaluate();
  void sample(Samples& samples) const;

  Executor* executor_;
  std::shared_ptr<const WaterModel> model_;
  Bodies bodies_;
  Scenery scenery_;
  std::unique_ptr<Flow> flow_;
  std::vector<Duct> ducts_;
  glm::dvec3 pitch_;
  double lightness_;

  Progress progress_;
  std::vector<double> poured_;  ///< How far the outermost layer of each inlet has come.
  std::vector<BodyState> bodiesAtSort_;
  std::vector<Load> loads_;
  std::optional<std::string> instability_;
};

}  // namespace fluxarium::sph
