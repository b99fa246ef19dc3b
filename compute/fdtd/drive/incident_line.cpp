#include "compute/fdtd/drive/incident_line.h"

#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>

namespace fluxarium::fdtd {
namespace {

constexpr int kLead = 4;  ///< Nodes before and after the domain, for the interpolation.
constexpr int kAbsorberNodes = 40;

}  // namespace

IncidentLine::IncidentLine(const Domain& domain, const Source& source)
    : direction_{source.direction},
      polarization_{source.polarization,
                    glm::cross(source.direction, source.polarization) * source.refractiveIndex / kImpedance0},
      cell_{glm::length(direction_ * direction_)},
      courant_{domain.courant / (source.refractiveIndex * cell_)} {
  const glm::dvec3 low = direction_ * glm::dvec3{domain.inner().low};
  const glm::dvec3 high = direction_ * glm::dvec3{domain.inner().high};
  start_ = glm::dot(glm::min(low, high), glm::dvec3{1}) - kLead * cell_;
  // The wave may fill a far absorber, and a monitor reach into it.
  const double end = glm::dot(glm::max(direction_ * glm::dvec3{domain.whole().high}, 0.0), glm::dvec3{1});
  nodes_ = static_cast<std::size_t>(std::ceil((end - start_) / cell_)) + kLead + kAbsorberNodes;
  state_.resize(4 * nodes_);
}

double IncidentLine::stretched(double difference, double place, double& memory) const {
  const double depth = (place - static_cast<double>(nodes_ - kAbsorberNodes)) / kAbsorberNodes;
  if (depth <= 0) {
    return difference;
  }
  const double result = std::exp(-1.2 * courant_ * depth * depth * depth * depth) * (memory + difference);
  memory = result - difference;
  return result;
}

void IncidentLine::stepH() {
  for (std::size_t node = 0; node + 1 < nodes_; ++node) {
    state_[nodes_ + node] -= courant_ * stretched(state_[node + 1] - state_[node], static_cast<double>(node) + 0.5,
                                                  state_[3 * nodes_ + node]);
  }
}

void IncidentLine::stepE(double signal) {
  for (std::size_t node = 1; node + 1 < nodes_; ++node) {
    state_[node] -= courant_ * stretched(state_[nodes_ + node] - state_[nodes_ + node - 1], static_cast<double>(node),
                                         state_[2 * nodes_ + node]);
  }
  state_[0] = signal;
}

std::array<Term, 4> IncidentLine::termsAt(glm::dvec3 place, Component component) const {
  const bool isE = isElectric(component);
  const double along = std::max((glm::dot(direction_, place) - start_) / cell_ - (isE ? 0 : 0.5), 1.0);
  const double node = std::floor(along + 1e-9);
  const double t = along - node < 1e-9 ? 0 : along - node;
  const std::array weights{-t * (t - 1) * (t - 2) / 6, (t + 1) * (t - 1) * (t - 2) / 2, -(t + 1) * t * (t - 2) / 2,
                           (t + 1) * t * (t - 1) / 6};
  std::array<Term, 4> terms;
  for (int index = 0; index < 4; ++index) {
    terms.at(index) = {static_cast<int>(node) + index - 1 + (isE ? 0 : static_cast<int>(nodes_)),
                       static_cast<float>(weights.at(index) * polarization_.at(isE ? 0 : 1)[axisOf(component)])};
  }
  return terms;
}

std::pair<int, int> IncidentLine::entry() const {
  return {kLead, static_cast<int>(nodes_) + kLead};
}

}  // namespace fluxarium::fdtd
