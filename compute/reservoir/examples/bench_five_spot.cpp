#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <numbers>
#include <random>

#include "compute/reservoir/examples/deck_text.h"
#include "compute/reservoir/examples/examples.h"
#include "compute/scene/input_error.h"

// The reference results for this deck were made from a Python script, so its random numbers are Python's.
namespace fluxarium::reservoir {
namespace {

/// The state of the Mersenne Twister after random.seed(1): its authors' seeding by an array, here of one word.
struct PythonSeed {
  using result_type = std::uint32_t;  // NOLINT(readability-identifier-naming)

  static void generate(result_type* state, const result_type* end) {
    constexpr result_type kSeed = 1;
    const auto words = static_cast<result_type>(end - state);
    const auto before = [state](result_type i) { return state[i - 1] ^ (state[i - 1] >> 30); };
    state[0] = 19650218;
    for (result_type i = 1; i < words; ++i) {
      state[i] = 1812433253U * before(i) + i;
    }
    result_type i = 1;
    for (result_type turn = 0; turn < 2 * words - 1; ++turn) {
      state[i] =
          turn < words ? (state[i] ^ (1664525U * before(i))) + kSeed : (state[i] ^ (1566083941U * before(i))) - i;
      if (++i == words) {
        state[0] = state[words - 1];
        i = 1;
      }
    }
    state[0] = 0x80000000U;
  }
};

/// As from so many calls of random.gauss(0, 1).
std::vector<double> normalNumbers(std::size_t count) {
  PythonSeed seed;
  std::mt19937 twister{seed};
  const auto uniform = [&twister] {
    const auto high = static_cast<double>(twister() >> 5);
    const auto low = static_cast<double>(twister() >> 6);
    return (high * 0x1p26 + low) * 0x1p-53;
  };
  std::vector<double> numbers;
  while (numbers.size() < count) {
    const double angle = uniform() * 2 * std::numbers::pi;
    const double radius = std::sqrt(-2 * std::log(1 - uniform()));
    numbers.insert(numbers.end(), {std::cos(angle) * radius, std::sin(angle) * radius});
  }
  numbers.resize(count);
  return numbers;
}

/// Of unit variance, with a correlation that falls exponentially.
std::vector<double> correlatedField(glm::ivec3 size) {
  constexpr std::array<double, 3> kLengthsInCells{8, 8, 1.5};
  std::vector<double> field = normalNumbers(static_cast<std::size_t>(size.x) * size.y * size.z);
  std::size_t stride = 1;
  for (int axis = 0; axis < 3; ++axis) {
    const double keep = std::exp(-1 / kLengthsInCells[axis]);
    const double fresh = std::sqrt(1 - keep * keep);
    for (std::size_t cell = 0; cell < field.size(); ++cell) {
      if (cell / stride % size[axis] != 0) {
        field[cell] = keep * field[cell - stride] + fresh * field[cell];
      }
    }
    stride *= size[axis];
  }
  return field;
}

std::string blockGridText(glm::ivec3 size) {
  std::vector<double> porosity;
  std::vector<double> permeability;
  for (const double value : correlatedField(size)) {
    porosity.push_back(std::clamp(0.2 + 0.04 * value, 0.05, 0.35));
    permeability.push_back(150 * std::exp(1.3 * value));
  }
  return fmt::format("\nGRID\nINIT\nDX\n{0}*20 /\nDY\n{0}*20 /\nDZ\n{0}*4 /\nTOPS\n{1}*2000 /\n", porosity.size(),
                     size.x * size.y) +
         arrayText("PORO", porosity, 4) + arrayText("PERMX", permeability, 4) +
         "COPY\nPERMX PERMY /\nPERMX PERMZ /\n/\nMULTIPLY\nPERMZ 0.1 /\n/\n";
}

std::string reportsText(int days) {
  constexpr int kStep = 30;
  const std::string whole = days >= kStep ? fmt::format("{}*{} ", days / kStep, kStep) : "";
  const std::string rest = days % kStep > 0 ? fmt::format("{} ", days % kStep) : "";
  return "TSTEP\n" + whole + rest + "/\n";
}

}  // namespace

std::string benchFiveSpot(int nx, int ny, int nz, int days) {
  if (std::min(nx, ny) < 3 || std::min(nz, days) < 1) {
    throw InputError(
        fmt::format("a five-spot needs at least 3 x 3 x 1 cells and a day, not {} x {} x {} and {}", nx, ny, nz, days));
  }
  const glm::ivec3 size{nx, ny, nz};
  const std::vector<WellSite> bores{{"INJ", "WATER", (nx + 1) / 2, (ny + 1) / 2, 1, nz},
                                    {"P1", "OIL", 1, 1, 1, nz},
                                    {"P2", "OIL", nx, 1, 1, nz},
                                    {"P3", "OIL", 1, ny, 1, nz},
                                    {"P4", "OIL", nx, ny, 1, nz}};
  return runspecText("FIVE SPOT", size, Fluids::LiveOil, 5) + blockGridText(size) + propsText(Fluids::LiveOil) +
         solutionText({.datum = 2000,
                       .pressure = 200,
                       .waterContact = 2100.0 + 4 * nz,
                       .gasContact = 1900,
                       .bubblePoint = 190}) +
         summaryText(Fluids::LiveOil, {"WBHP", "WGOR"}) + "\nSCHEDULE\n" + drillingText(bores, "2002") +
         fmt::format("WCONINJE\n'INJ' 'WATER' 'OPEN' 'RATE' {} 1* 350 /\n/\n", 200 * nz) +
         fmt::format("WCONPROD\n'P*' 'OPEN' 'ORAT' {} 4* 100 /\n/\n", 50 * nz) + reportsText(days) + "END\n";
}

}  // namespace fluxarium::reservoir
