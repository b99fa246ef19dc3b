#pragma once

#include "compute/device/bin_sort.h"
#include "compute/device/for_each_item.h"
#include "compute/sph/kernels/search_kernels.h"

namespace fluxarium::sph {

/// Owns Neighbours, which take as much room as the particles need, however crowded they are.
class NeighbourList {
public:
  explicit NeighbourList(Executor& executor)
      : executor_{&executor},
        words_{executor},
        groupStarts_{executor},
        counts_{executor},
        sizes_{executor},
        scratch_{executor} {}

  Neighbours view() { return {words_.data(), groupStarts_.data(), counts_.data(), sizes_.data()}; }

  /// `points.workEach` is about the number of neighbours.
  template <class Real>
  void build(const Search<Real>& search, Items points) {
    constexpr double kWorkOfCells = 100;
    const int groups = points.count / kParticlesInGroup + 1;
    counts_.reserveAmply(points.count);
    sizes_.reserveAmply(points.count);
    groupStarts_.reserveAmply(groups + 1);
    forEachItem(*executor_, "sph/bound_words", {points.count, kWorkOfCells}, BoundWords<Real>{search, counts_.data()});
    forEachItem(*executor_, "sph/size_groups", {groups, kParticlesInGroup}, SizeGroups{view(), points.count});
    words_.reserveAmply(std::size_t{accumulate(*executor_, groupStarts_.data(), groups, scratch_)} * kParticlesInGroup);
    if (search.period.any) {
      forEachItem(*executor_, "sph/fill_words", points, FillWords<Real, true>{search, view()});
    } else {
      forEachItem(*executor_, "sph/fill_words", points, FillWords<Real, false>{search, view()});
    }
  }

private:
  Executor* executor_;
  Buffer<NeighbourWord> words_;
  Buffer<std::uint32_t> groupStarts_;
  Buffer<std::uint32_t> counts_;
  Buffer<std::uint16_t> sizes_;
  Buffer<std::byte> scratch_;
};

}  // namespace fluxarium::sph
