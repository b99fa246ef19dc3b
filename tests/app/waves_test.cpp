#include <QPainter>

#include <cmath>

#include "tests/app/command_line.h"

namespace fluxarium {
namespace {

/// Three ports between two plates.
constexpr const char* kPorts = R"(solver = "fdtd"
domain = { min = [0, 0, 0], max = ["8 mm", "6 mm", "4 mm"], cell = "1 mm", boundary = { x = "magnetic", y = "magnetic", z = "metal" } }
run.decay = "70 dB"
source = [{ name = "a", kind = "port", from = [0.003, 0.003, 0], to = [0.003, 0.003, 0.004], waveform = "pulse", band = ["0.1 GHz", "3 GHz"] },
          { name = "b", kind = "port", from = [0.005, 0.003, 0], to = [0.005, 0.003, 0.004] },
          { name = "c", kind = "port", from = [0.004, 0.002, 0.004], to = [0.004, 0.002, 0] }]
monitor = [{ name = "tee", kind = "s_parameters", frequencies.count = 7 }]
)";

class WavesCommandLine : public CommandLine {
protected:
  std::vector<std::vector<double>> table(const std::string& file) const {
    std::vector<std::vector<double>> rows;
    const std::vector<std::string> all = lines(file);
    for (std::size_t line = 1; line < all.size(); ++line) {
      std::istringstream cells{all[line]};
      rows.emplace_back();
      for (std::string cell; std::getline(cells, cell, ',');) {
        rows.back().push_back(std::stod(cell));
      }
    }
    return rows;
  }

  QImage screenshot(const std::string& arguments) const {
    const Outcome outcome = run("run " + arguments + " --size 480x360 --screenshot view.png");
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    return QImage{QString::fromStdString(folder / "view.png")};
  }
};

class SharedWaves : public WavesCommandLine {
protected:
  void SetUp() override { test::skipWithoutReferenceData(); }
};

TEST_F(SharedWaves, TheCylinderRunsAsWrittenAndScattersAsMieSays) {
  const Outcome outcome = run("run " + sharedScene("cylinder.toml") + " --out .");
  ASSERT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_THAT(outcome.err, Not(HasSubstr("warning")));
  EXPECT_EQ(lines("rod_width.csv").at(0), "frequency,scattering,absorption");
  const auto ours = table("rod_width.csv");
  const auto exact = table(std::filesystem::absolute(referenceFolder() / "fdtd/d_cylinder_total.csv"));
  ASSERT_EQ(ours.size(), exact.size());
  for (std::size_t row = 0; row < ours.size(); ++row) {
    EXPECT_THAT(ours[row],
                ElementsAre(testing::DoubleNear(exact[row][0], 1),
                            testing::DoubleNear(exact[row][1], 0.016 * exact[row][1]), testing::DoubleNear(0, 0.003)));
  }
}

TEST_F(SharedWaves, TheCavityRunsAsWrittenAndRingsAtItsModes) {
  const Outcome outcome = run("run " + sharedScene("cavity.toml") + " --out . --export box.vtkhdf --export box.npy");
  ASSERT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_THAT(outcome.err, Not(HasSubstr("warning")));
  EXPECT_EQ(lines("modes.csv").at(0), "frequency,q,amplitude");
  const auto modes = table("modes.csv");
  ASSERT_GE(modes.size(), 8U);
  EXPECT_NEAR(modes[0][0] / (149896229 * std::hypot(10, 12.5)), 1, 0.002);
  EXPECT_GT(modes[0][1], 1e5);
  EXPECT_THAT(readFile(folder / "box.npy"), HasSubstr("'shape': (24, 32, 40)"));
  EXPECT_THAT(readFile(folder / "box.vtkhdf"), AllOf(StartsWith("\x89HDF"), HasSubstr("ImageData")));
}

TEST_F(WavesCommandLine, ScikitRfReadsTheTouchstoneFileOfAJunction) {
  writeFile(folder / "tee.toml", kPorts);
  writeFile(folder / "read.py", R"(import skrf
network = skrf.Network("tee.s3p")
with open("read.csv", "w") as file:
    print("heading", file=file)
    print(len(network.f), network.f[-1], network.z0[0, 0].real, sep=",", file=file)
    for row in network.s[0]:
        print(*row.real, sep=",", file=file)
)");
  const Outcome outcome = run("run tee.toml --out . --export copy.s3p");
  ASSERT_EQ(outcome.status, 0) << outcome.err;
  ASSERT_EQ(run("--version", "/usr/bin/python3 read.py").status, 0);
  EXPECT_EQ(readFile(folder / "copy.s3p"), readFile(folder / "tee.s3p"));
  const auto thirds = [](double count) { return testing::DoubleNear(count / 3, 0.01); };
  EXPECT_THAT(table("read.csv"), ElementsAre(ElementsAre(7, 3e9, 50), ElementsAre(thirds(-1), thirds(2), thirds(-2)),
                                             ElementsAre(thirds(2), thirds(-1), thirds(-2)),
                                             ElementsAre(thirds(-2), thirds(-2), thirds(-1))));
  EXPECT_THAT(run("run tee.toml --export tee.s2p").err, HasSubstr("must end in .s3p"));
}

TEST_F(WavesCommandLine, ARunThatEndsTooSoonSaysSoAndKeepsWhatItHas) {
  const Outcome outcome = run("run cylinder_scattering --until 3ns --out .");
  EXPECT_EQ(outcome.status, 0);
  EXPECT_THAT(outcome.err, HasSubstr("the run ended before the monitor \"width\" converged"));
  EXPECT_EQ(table("width.csv").size(), 101U);
}

TEST_F(WavesCommandLine, AnImagesDarkPartIsTheSameAsABoxInItsPlace) {
  QImage plan{40, 20, QImage::Format_ARGB32};
  plan.fill(Qt::transparent);
  QPainter{&plan}.fillRect(20, 0, 3, 12, Qt::darkBlue);
  plan.save(QString::fromStdString(folder / "plan.png"));
  std::vector<std::vector<std::vector<double>>> series;
  for (const std::string shape : {"shape = 'image', file = 'plan.png', min = [0, 0], max = [2, 1]",
                                  "shape = 'box', min = [1, 0.4], max = [1.15, 1]"}) {
    writeFile(folder / "a.toml", R"(solver = "fdtd"
domain = { min = [0, -0.2], max = [2, 1.4], cell = "16 mm" }
source = [{ at = [0.5, 0.6], frequency = "1 GHz" }]
probe = [{ at = [1.5, 0.7] }]
object = [{ material = "brick", )" + shape +
                                     " }]");
    ASSERT_EQ(run("run a.toml --steps 400 --out .").status, 0);
    series.push_back(table("series.csv"));
  }
  double largest = 0;
  for (std::size_t row = 0; row < 400; ++row) {
    EXPECT_NEAR(series[0].at(row)[1], series[1].at(row)[1], 0.05);
    largest = std::max(largest, series[1][row][1]);
  }
  EXPECT_GT(largest, 100);
}

int colouredPixels(const QImage& image) {
  int count = 0;
  for (int y = image.height() / 8; y < image.height() * 7 / 8; ++y) {
    for (int x = image.width() / 8; x < image.width() * 3 / 4; ++x) {
      count += std::abs(qRed(image.pixel(x, y)) - qBlue(image.pixel(x, y))) > 50 ? 1 : 0;
    }
  }
  return count;
}

TEST_F(WavesCommandLine, AFieldInSpaceShowsOnSlicesAndAsAVolume) {
  const std::string scene = "dipole_antenna --until 5ns --set view.volume=";
  const int bare = colouredPixels(screenshot(scene + "0 --set slice.y.shown=false"));
  EXPECT_GT(colouredPixels(screenshot(scene + "0")), bare + 500);
  EXPECT_GT(colouredPixels(screenshot(scene + "1 --set slice.y.shown=false")), bare + 500);
}

}  // namespace
}  // namespace fluxarium
