#include <fluxarium/map.h>
#include <fluxarium/simulation.h>
#include <gmock/gmock.h>

#include "tests/support/files.h"

namespace fluxarium::api {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

TEST(Library, ALiveKeyGoesOnAnotherRestartsAndABadOneChangesNothing) {
  Simulation simulation{"line_source"};
  simulation.step(10);

  EXPECT_TRUE(simulation.set("source.antenna.frequency", "2 GHz"));
  EXPECT_THAT([&] { simulation.set("source.antenna.frequency", "3 m"); },
              ThrowsMessage<std::runtime_error>(HasSubstr("expected a frequency")));
  EXPECT_EQ(simulation.number("source.antenna.frequency"), 2e9);
  EXPECT_EQ(simulation.steps(), 10);
  EXPECT_EQ(simulation.series().at("receiver").size(), 10);
  EXPECT_EQ(simulation.series().at("time").back(), simulation.time());

  EXPECT_FALSE(simulation.set("domain.cell", "5 mm"));
  EXPECT_EQ(simulation.steps(), 0);
  EXPECT_TRUE(simulation.series().at("receiver").empty());
}

TEST(Library, AMonitorFindsTheResonanceOfABox) {
  Simulation simulation{"resources/validation/cavity_2d.toml"};
  simulation.run();

  const double exact = 0.5 * 299792458 * std::hypot(1 / 0.3, 1 / 0.19);
  EXPECT_NEAR(simulation.monitor("modes").at("frequency").at(0) / exact, 1, 1e-3);
  EXPECT_THAT([&] { simulation.monitor("none"); }, ThrowsMessage<std::runtime_error>(HasSubstr("no monitor")));
}

TEST(Library, ADeckRunsToItsEndAndStartsNoPython) {
  setenv("PYTHONHOME", "/nowhere", 1);  // An interpreter would abort at that.
  Simulation simulation{"tests/compute/saved/samples/FLOOD.DATA"};
  simulation.run();

  EXPECT_TRUE(simulation.hasEnded());
  EXPECT_GT(simulation.series().at("FOPT").back(), 0);
  EXPECT_LT(simulation.figures().at("mass_balance_error"), 1e-5);
}

TEST(Library, AMapKeepsLabelsSurvivesAFileAndItsSnapshotOutlivesIt) {
  const test::TemporaryFolder folder;
  const std::vector<std::uint16_t> depths(16, 1050);
  const std::vector<std::uint16_t> labels(16, 9);
  DepthFrame frame{4, 4, depths.data(), nullptr, labels.data(), 1000, 400, 400, -1, -1};
  std::optional<MapSearch> search;
  {
    Map map{0.1};
    map.integrate(frame);
    frame.worldFromCamera[0] = 3;
    EXPECT_THROW(map.integrate(frame), std::runtime_error);
    EXPECT_THROW(map.integrate({}), std::runtime_error);
    map.exportTo(folder / "a.bt");
    search = map.snapshot();
  }

  const std::vector<Voxel> voxels = search->at({{0.01, 0.01, 1.05}, {0.01, 0.01, 0.5}, {0.01, 0.01, 2}});
  EXPECT_EQ(voxels[0].id, 9);
  EXPECT_NEAR(voxels[0].probability, 0.7, 1e-6);
  EXPECT_EQ(voxels[0].occupancy, Occupancy::Occupied);
  EXPECT_EQ(voxels[1].occupancy, Occupancy::Free);
  EXPECT_EQ(voxels[2].occupancy, Occupancy::Unknown);
  EXPECT_EQ(Map::load(folder / "a.bt").snapshot().occupied().at(0).center, voxels[0].center);
}

}  // namespace
}  // namespace fluxarium::api
