#include "compute/fdtd/step/patch.h"

#include "compute/device/for_each_item.h"

namespace fluxarium::fdtd {
namespace {

/// In a step, a change reaches one cell further along each axis.
constexpr int kKeptReach = 1;
/// Likewise the errors at the patch's edge, in each of two.
constexpr int kSteppedReach = kKeptReach + 2;

/// A set of a grid's cells, with a byte for each stint.
class CellSet {
public:
  explicit CellSet(const Layout& layout)
      : inRow_{(layout.nx - 1) / kStintCells + 1}, words_(Place{inRow_} * layout.ny * layout.nz / 8 + 1) {}

  void insert(int stint, int row, unsigned cells) {
    const Place byte = Place{row} * inRow_ + stint;
    words_[byte / 8] |= std::uint64_t{cells} << 8 * (byte % 8);
  }

  std::vector<Stint> list() const {
    std::vector<Stint> stints;
    for (Place word = 0; word < std::ssize(words_); ++word) {
      Place byte = 8 * word;
      for (std::uint64_t rest = words_[word]; rest != 0; rest >>= 8, ++byte) {
        if (const auto cells = static_cast<std::uint8_t>(rest); cells != 0) {
          stints.push_back({static_cast<int>(byte % inRow_) * kStintCells, static_cast<int>(byte / inRow_), cells});
        }
      }
    }
    return stints;
  }

private:
  int inRow_;
  std::vector<std::uint64_t> words_;
};

std::vector<Stint> stintsNear(const Layout& layout, std::span<const glm::ivec3> seeds, int reach) {
  CellSet alongX{layout};
  for (const glm::ivec3 seed : seeds) {
    for (int i = std::max(seed.x - reach, 0); i <= std::min(seed.x + reach, layout.nx - 1); ++i) {
      alongX.insert(i / kStintCells, seed.z * layout.ny + seed.y, 1U << i % kStintCells);
    }
  }
  CellSet near{layout};
  for (const Stint& stint : alongX.list()) {
    const glm::ivec2 centre{stint.row % layout.ny, stint.row / layout.ny};
    const glm::ivec2 least = glm::max(centre - reach, 0);
    const glm::ivec2 most = glm::min(centre + reach, glm::ivec2{layout.ny, layout.nz} - 1);
    for (int k = least.y; k <= most.y; ++k) {
      for (int j = least.x; j <= most.x; ++j) {
        near.insert(stint.i / kStintCells, k * layout.ny + j, stint.cells);
      }
    }
  }
  return near.list();
}

Items cellsOf(const Buffer<Stint>& stints) {
  return {static_cast<int>(stints.size()) * kStintCells, 20};
}

}  // namespace

Patch::Patch(Executor& executor)
    : executor_{&executor}, stepped_{executor}, kept_{executor}, starts_{executor}, values_{executor} {}

bool Patch::plan(const Grid& grid, std::span<const glm::ivec3> seeds, double mostCells) {
  grid_ = grid;
  std::vector<Stint> stepped = stintsNear(grid.layout, seeds, kSteppedReach);
  const bool fits = static_cast<double>(stepped.size()) * kStintCells <= mostCells;
  if (!fits) {
    stepped.clear();
    seeds = {};
  }
  const std::vector<Stint> kept = stintsNear(grid.layout, seeds, kKeptReach);
  std::vector<Place> starts{0};
  for (const Stint& stint : kept) {
    // An absorber along x covers whole quads, and may hold either half of a stint.
    Place most = 0;
    for (const int i : {stint.i, stint.i + kStintCells / 2}) {
      Place values = 0;
      CopyStints::forEachValue(grid, i, stint.row, [&values](Place /*place*/) { ++values; });
      most = std::max(most, values);
    }
    starts.push_back(starts.back() + most * kStintCells);
  }
  stepped_.assign(stepped);
  kept_.assign(kept);
  starts_.assign(starts);
  values_.reset(starts.back());
  return fits;
}

void Patch::step(const float* fields, float* scratch, const std::function<void()>& between) {
  forEachItem(*executor_, "fdtd/copy_patch", cellsOf(stepped_),
              CopyStints{grid_, stepped_.data(), nullptr, fields, scratch, CopyStints::Packed::Neither});
  update(scratch);
  between();
  update(scratch);
  forEachItem(*executor_, "fdtd/keep_patch", cellsOf(kept_),
              CopyStints{grid_, kept_.data(), starts_.data(), scratch, values_.data(), CopyStints::Packed::To});
}

void Patch::update(float* fields) const {
  forEachItem(*executor_, "fdtd/patch_h", cellsOf(stepped_), UpdateStints<false>{{grid_, fields}, stepped_.data()});
  forEachItem(*executor_, "fdtd/patch_e", cellsOf(stepped_), UpdateStints<true>{{grid_, fields}, stepped_.data()});
}

void Patch::layOver(float* fields) const {
  forEachItem(*executor_, "fdtd/lay_patch", cellsOf(kept_),
              CopyStints{grid_, kept_.data(), starts_.data(), values_.data(), fields, CopyStints::Packed::From});
}

}  // namespace fluxarium::fdtd
