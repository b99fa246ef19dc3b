#pragma once

#include <QString>

#include <memory>
#include <vector>

#include "compute/run/scene.h"
#include "gui/plots/sample_store.h"

namespace fluxarium::gui {

/// A run that was started again, or a branch that was left.
struct EarlierRun {
  std::shared_ptr<const SampleStore> samples;
  double from = Range{}.min;          ///< For a branch: before this it is the run itself.
  std::vector<Parameter> parameters;  ///< As they were at its end.
  int number = 0;
  int pattern = 0;  ///< See Curve.
  QString name;
};

/// The samples of the present run, and of the earlier ones that it is compared with.
class RunHistory {
public:
  static constexpr std::size_t kMostEarlier = 4;
  /// For the present run, and again for all the earlier ones.
  static constexpr std::size_t kMostBytes = std::size_t{1} << 29U;

  /// Forgets everything.
  void clear();
  /// The run so far becomes an earlier one.
  void restart(const ScenePtr& scene, const std::vector<Column>& columns);
  /// Another version of the scene is in force.
  void retune(const ScenePtr& scene, const std::vector<Column>& columns);
  void append(const Samples& samples);
  /// What came after `time` becomes an earlier branch.
  void branch(double time);
  void forget(int number);

  std::shared_ptr<const SampleStore> present() const { return present_; }
  const std::vector<EarlierRun>& earlier() const { return earlier_; }
  /// Names each earlier run by how it differs from the scene in force.
  void updateNames();

private:
  void setAside(double from);

  std::shared_ptr<SampleStore> present_ = std::make_shared<SampleStore>();
  ScenePtr inForce_;
  ScenePtr sampled_;  ///< The one that was in force at the last sample.
  std::vector<EarlierRun> earlier_;
  int count_ = 0;
  bool named_ = true;
};

/// The parameters that bear on its results.
std::vector<Parameter> steeringOf(const Scene& scene);

/// What a run with the parameters `then` had that one with `now` has not: "without baffle", "antenna frequency 2 GHz".
/// Empty if nothing differs.
QString describeDifference(const std::vector<Parameter>& then, const std::vector<Parameter>& now);

}  // namespace fluxarium::gui
