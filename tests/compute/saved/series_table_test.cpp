#include "compute/saved/series_table.h"

#include <gmock/gmock.h>

#include <algorithm>

namespace fluxarium {
namespace {

using testing::ElementsAre;

/// Rows whose time and one value are both `first`, `first` + 1, and so on.
Samples counting(int first, int count) {
  Samples samples;
  for (int row = first; row < first + count; ++row) {
    samples.times.push_back(row);
    samples.values.push_back(static_cast<float>(row));
  }
  return samples;
}

TEST(SeriesTable, ACopyKeepsItsRowsWhileTheOriginalBranches) {
  SeriesTable table;
  table.setColumns({{"a"}});
  table.append(counting(0, 300'000));
  const SeriesTable copy = table;

  table.dropAfter(100'000.5);
  table.append(counting(100'001, 9));

  EXPECT_EQ(copy.samples().values, counting(0, 300'000).values);
  EXPECT_EQ(table.samples().times, counting(0, 100'010).times);
  EXPECT_EQ(table.samples().values, counting(0, 100'010).values);
  EXPECT_FALSE(table.thinnedUntil());
}

TEST(SeriesTable, AColumnReadsZeroWhileItIsAwayAndComesBackWithItsValues) {
  SeriesTable table;
  table.setColumns({{"a"}});
  table.append({{1}, {10}});
  table.setColumns({{"b"}});
  table.append({{2}, {20}});
  EXPECT_THAT(table.allColumns(), ElementsAre(Column{"b"}, Column{"a"}));

  table.setColumns({{"a"}, {"b"}});
  EXPECT_THAT(table.samples().values, ElementsAre(10, 0, 0, 20));
}

TEST(SeriesTable, PastItsBudgetItThinsTheOldestRowsAndSaysUpToWhen) {
  constexpr std::size_t kRowsInBudget = 10'000;
  constexpr int kRows = 200'000;
  SeriesTable table{kRowsInBudget * (sizeof(double) + sizeof(float))};
  table.setColumns({{"a"}});
  table.append(counting(0, kRows));

  const Samples kept = table.samples();
  EXPECT_LT(kept.times.size(), kRowsInBudget * 11 / 10);
  EXPECT_TRUE(std::ranges::equal(kept.times, kept.values));
  EXPECT_EQ(kept.times.front(), 0);
  // What is whole fills about half of the budget, and the rest is spread over all that came before.
  ASSERT_TRUE(table.thinnedUntil());
  const auto whole = static_cast<std::size_t>(kRows - 1 - *table.thinnedUntil());
  EXPECT_GT(whole, kRowsInBudget * 4 / 10);
  EXPECT_EQ(kept.times[kept.times.size() - whole], *table.thinnedUntil() + 1);
  EXPECT_EQ(std::ranges::adjacent_find(kept.times, [](double a, double b) { return b <= a || b - a > 256; }),
            kept.times.end());
}

}  // namespace
}  // namespace fluxarium
