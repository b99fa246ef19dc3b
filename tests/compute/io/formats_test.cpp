#include <gmock/gmock.h>

#include <bit>
#include <charconv>
#include <cmath>
#include <cstring>
#include <random>

#include "compute/io/grid_file.h"
#include "compute/io/series_file.h"
#include "compute/io/text_fields.h"
#include "tests/compute/scene/error_of.h"
#include "tests/support/files.h"

namespace fluxarium {
namespace {

ScalarGrid smallGrid() {
  return {.name = "Ez",
          .width = 4,
          .height = 2,
          .origin = {-0.3, 1, 0},
          .spacing = 0.1,
          .values = {1, -0.0F, 0.1F, 4, -2.5F, 1e-20F, 7, 8}};
}

std::string written(std::string_view name) {
  const test::TemporaryFolder folder;
  writeGrid(folder / name, smallGrid());
  return test::readFile(folder / name);
}

TEST(GridFile, TextHasALineForEachY) {
  EXPECT_EQ(written("Ez.TXT"), "1 0 0.100000001 4\n-2.5 9.99999968e-21 7 8\n");
}

TEST(GridFile, CsvHasCleanCoordinates) {
  EXPECT_THAT(written("Ez.csv"),
              testing::StartsWith("x,y,Ez\n-0.3,1,1\n-0.2,1,0\n-0.1,1,0.100000001\n0,1,4\n-0.3,1.1,-2.5\n"));
}

TEST(GridFile, NpyHasAnAlignedHeaderAndTheRawValues) {
  const std::string bytes = written("Ez.npy");
  std::string header{"\x93NUMPY\x01\x00\x76\x00", 10};
  header += "{'descr': '<f4', 'fortran_order': False, 'shape': (2, 4), }";
  header.resize(127, ' ');

  ASSERT_EQ(bytes.size(), 128 + 8 * sizeof(float));
  EXPECT_EQ(bytes.substr(0, 128), header + '\n');
  std::vector<float> values(8);
  std::memcpy(values.data(), &bytes[128], 8 * sizeof(float));
  EXPECT_EQ(values, smallGrid().values);
}

TEST(GridFile, AnUnknownExtensionListsTheKnownOnes) {
  EXPECT_THAT(test::errorOf([] { requireGridFormat("Ez.xlsx"); }), testing::HasSubstr(".txt, .npy or .csv"));
  EXPECT_THROW(requireGridFormat("Ez"), InputError);
  EXPECT_NO_THROW(requireGridFormat("/dev/stdout"));
}

TEST(TextFields, EveryFloatReadsBackToTheSameBits) {
  std::mt19937 random{5};
  for (int i = 0; i < 100'000; ++i) {
    const auto value = std::bit_cast<float>(static_cast<std::uint32_t>(random()));
    std::string text;
    appendFloat(text, value);
    double read = 0;
    std::from_chars(text.data(), text.data() + text.size(), read);
    ASSERT_TRUE(std::isnan(value) ? text == "nan" : static_cast<float>(read) == value) << text;
  }
}

TEST(TextFields, HeadingsAreQuotedAndNeverFormulas) {
  EXPECT_EQ(csvHeading("probe-1"), "probe-1");
  EXPECT_EQ(csvHeading(R"(a, "b")"), R"("a, ""b""")");
  EXPECT_EQ(csvHeading("-x side"), "'-x side");
  EXPECT_EQ(csvHeading(" =SUM(1,2)"), "\"' =SUM(1,2)\"");
}

TEST(SeriesFile, RowsStreamUnderOneHeader) {
  const test::TemporaryFolder folder;
  SeriesFile file{folder / "series.csv", std::vector<Column>{{.name = "a"}, {.name = "b,c"}}};
  file.append({.times = {0, 0.1 + 0.2}, .values = {1, -0.0F, 0.1F, 4}});
  file.append({});
  file.append({.times = {1.5e-11}, .values = {5, 6}});
  EXPECT_THROW(file.append({.times = {1}, .values = {5}}), std::invalid_argument);
  file.commit();

  EXPECT_EQ(test::readFile(folder / "series.csv"),
            "time,a,\"b,c\"\n0,1,0\n0.30000000000000004,0.100000001,4\n1.5e-11,5,6\n");
}

TEST(SeriesFile, TimeTakesTheGivenNameAndUnit) {
  const test::TemporaryFolder folder;
  SeriesFile file{folder / "series.csv", std::vector<Column>{{.name = "FPR"}}, {"TIME", 86400}};
  file.append({.times = {0.1 * 86400 + 0.2 * 86400, 3650 * 86400.0}, .values = {1, 2}});
  file.commit();

  EXPECT_EQ(test::readFile(folder / "series.csv"), "TIME,FPR\n0.3,1\n3650,2\n");
}

}  // namespace
}  // namespace fluxarium
