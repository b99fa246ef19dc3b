#pragma once

#include <span>

#include "compute/fdtd/drive/mix.h"
#include "compute/fdtd/setup.h"

namespace fluxarium::fdtd {

/// A plane wave as a grid of one dimension, which runs along its direction and is stepped on the host. Its cells are as
/// long as gives it the main grid's own dispersion in that direction: exactly along an axis or a diagonal, and
/// otherwise to the leading order.
class IncidentLine {
public:
  IncidentLine(const Domain& domain, const Source& source);

  /// E at its nodes, Z H between them, and the memory of the absorber at its far end: all that changes.
  std::vector<double>& state() { return state_; }
  const std::vector<double>& state() const { return state_; }
  /// The first two of those.
  std::span<const double> fields() const { return std::span{state_}.first(2 * nodes_); }
  std::size_t nodes() const { return nodes_; }

  void stepH();
  /// `signal` is E where the line begins, after the step.
  void stepE(double signal);

  /// A component of the wave at `place`, in cells of the main grid, as a sum over fields(). Some weights may be zero.
  std::array<Term, 4> termsAt(glm::dvec3 place, Component component) const;
  /// The indices in fields() of the E where the wave enters the domain, and of the H after that.
  std::pair<int, int> entry() const;

private:
  double stretched(double difference, double place, double& memory) const;

  glm::dvec3 direction_;
  std::array<glm::dvec3, 2> polarization_;  ///< Of E and of H.
  double cell_ = 0;                         ///< In cells of the main grid, as is the next.
  double start_ = 0;
  double courant_ = 0;
  std::size_t nodes_ = 0;
  std::vector<double> state_;
};

}  // namespace fluxarium::fdtd
