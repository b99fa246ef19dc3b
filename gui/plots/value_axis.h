#pragma once

#include <glm/vec2.hpp>

#include <optional>
#include <vector>

namespace fluxarium::gui {

/// The values that a chart spans. It grows at once, shrinks only when the curves would be lost on it, and does not let
/// a narrow spike flatten everything else. It leaves out zero for readings that keep far from it, as a wave gauge's do.
class ValueAxis {
public:
  struct Span {
    double low = 0;
    double high = 0;
    double tick = 0;  ///< Labels stand at its multiples.
  };

  /// Its ticks are round multiples of `unit`, which is given in SI units: a degree, for an angle. Where samples are
  /// few, each of them counts, and it must not cut spikes.
  explicit ValueAxis(double unit = 1, bool cutsSpikes = true) : unit_{unit}, cutsSpikes_{cutsSpikes} {}

  /// `lines` are (time, value) points, about two to a pixel.
  void follow(const std::vector<std::vector<glm::dvec2>>& lines);

  Span span() const;
  /// The most extreme value, if it lies beyond the span.
  std::optional<double> cutOff() const { return cutOff_; }

private:
  double roundUp(double value) const;
  void followFromZero(double lowest, double highest, double lasting);
  void followBand(double lowest, double highest);

  double unit_;
  bool cutsSpikes_;
  double reach_ = 0;  ///< From zero to the farther end.
  double below_ = 0;  ///< As shares of the reach.
  double above_ = 0;
  std::optional<Span> band_;  ///< In place of those, while zero is left out.
  std::optional<double> cutOff_;
};

}  // namespace fluxarium::gui
