#include "compute/fdtd/drive/guided_mode.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace fluxarium::fdtd {
namespace {

/// Symmetric. `beside[i]` joins rows i - 1 and i.
struct Tridiagonal {
  std::vector<double> diagonal;
  std::vector<double> beside;

  /// Of the matrix less `shift`. As many are positive as it has eigenvalues above that.
  std::vector<double> pivots(double shift) const {
    std::vector<double> result(diagonal.size());
    for (std::size_t row = 0; row < result.size(); ++row) {
      const double pivot = diagonal[row] - shift - (row > 0 ? beside[row] * beside[row] / result[row - 1] : 0);
      result[row] = pivot == 0 ? -1e-30 : pivot;
    }
    return result;
  }

  int countAbove(double value) const {
    return static_cast<int>(std::ranges::count_if(pivots(value), [](double pivot) { return pivot > 0; }));
  }

  /// By inverse iteration.
  std::vector<double> eigenvector(double value) const {
    const std::vector<double> pivot = pivots(value * (1 + 1e-11));
    std::vector<double> vector(diagonal.size());
    for (std::size_t row = 0; row < vector.size(); ++row) {
      vector[row] = 1 + std::sin(static_cast<double>(row * row));
    }
    for (int round = 0; round < 3; ++round) {
      for (std::size_t row = 1; row < vector.size(); ++row) {
        vector[row] -= beside[row] / pivot[row - 1] * vector[row - 1];
      }
      for (std::size_t row = vector.size(); row-- > 0;) {
        vector[row] = (vector[row] - (row + 1 < vector.size() ? beside[row + 1] * vector[row + 1] : 0)) / pivot[row];
      }
    }
    return vector;
  }
};

/// Its eigenvalues are the squares of the wavenumbers along the guide, for the square `free` of that in vacuum.
Tridiagonal operatorOf(const std::vector<double>& along, const std::vector<double>& across, double free) {
  Tridiagonal matrix;
  const auto inverse = [&](std::size_t index) { return across[index] > 0 ? 1 / across[index] : 0; };
  for (std::size_t row = 0; row < along.size(); ++row) {
    const double joined = row > 0 ? std::sqrt(along[row - 1] * along[row]) : 0;
    if (across.empty()) {
      matrix.diagonal.push_back(free * along[row] - 2);
      matrix.beside.push_back(joined > 0 ? 1 : 0);
    } else {
      matrix.diagonal.push_back(along[row] > 0 ? along[row] * (free - inverse(row) - inverse(row + 1)) : -2);
      matrix.beside.push_back(joined * inverse(row));
    }
  }
  return matrix;
}

}  // namespace

GuideSection::GuideSection(const Filling& filling, const Domain& domain, const Sheet& sheet)
    : domain_{domain}, turn_{sheet.turn()} {
  const int lengthwise = 1 - sheet.normal;
  const auto permittivity = [&](glm::ivec3 cell, int axis) {
    return cell[lengthwise] == domain.cells[lengthwise] && !domain.wraps(lengthwise) ? 0
                                                                                     : filling.permittivity(cell, axis);
  };
  glm::ivec3 cell = sheet.first;
  for (std::size_t index = 0; index <= sheet.size(); ++index, ++cell[lengthwise]) {
    if (index < sheet.size()) {
      along_.push_back(permittivity(cell, axisOf(sheet.e)));
    }
    if (domain.polarization == Polarization::TE) {
      across_.push_back(permittivity(cell, sheet.normal));
    }
  }
  const std::vector<double>& ends = across_.empty() ? along_ : across_;
  cladding_ = std::max(ends.front(), ends.back());
}

std::optional<GuidedMode> GuideSection::mode(double frequency, int order) const {
  // Lengths are in cells, and slopes in time and space are those that the grid's differences give.
  const double free = 2 * std::sin(std::numbers::pi * frequency * domain_.timeStep()) / domain_.courant;
  const Tridiagonal matrix = operatorOf(along_, across_, free * free);
  double low = free * free * cladding_;
  double high = 4;
  if (matrix.countAbove(low) < order || matrix.countAbove(high) >= order) {
    return std::nullopt;
  }
  for (int halving = 0; halving < 60; ++halving) {
    const double middle = 0.5 * (low + high);
    (matrix.countAbove(middle) >= order ? low : high) = middle;
  }
  const double index = std::sqrt(low) / free;
  GuidedMode mode{.e = matrix.eigenvector(low), .phasePerCell = 2 * std::asin(0.5 * std::sqrt(low))};
  for (std::size_t cell = 0; cell < along_.size(); ++cell) {
    if (along_[cell] == 0 || !across_.empty()) {
      mode.e[cell] = along_[cell] > 0 ? mode.e[cell] / std::sqrt(along_[cell]) : 0;
    }
  }
  const double peak = std::ranges::max(mode.e, {}, [](double value) { return std::abs(value); });
  for (std::size_t cell = 0; cell < along_.size(); ++cell) {
    mode.e[cell] /= peak;
    mode.h.push_back(turn_ * mode.e[cell] / kImpedance0 * (across_.empty() ? index : along_[cell] / index));
  }
  return mode;
}

}  // namespace fluxarium::fdtd
