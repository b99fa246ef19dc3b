#include "compute/solvers.h"
#include "gui/pictures/captures.h"
#include "gui/text.h"
#include "render/diagnostics.h"
#include "tests/gui/window_test.h"

namespace fluxarium::gui {
namespace {

using testing::HasSubstr;

class CudaWindow : public WindowTest {
protected:
  void SetUp() override {
    try {
      executor_ = makeCudaExecutor();
    } catch (const DeviceError& error) {
      GTEST_SKIP() << error.what();
    }
    WindowTest::SetUp();
  }

  LaunchOptions onCuda(const std::vector<std::string>& assignments = {}) const {
    LaunchOptions result = options(assignments);
    result.executor = executor_;
    return result;
  }

  /// A GPU that does not drive the display cannot share buffers with it, and that is no fault of the window.
  bool drawsOnNvidia();

  void expectTransfer(const std::string& name) {
    waitFor("the status bar", [&] { return label("backend").find("copy") != std::string::npos; });
    EXPECT_THAT(label("backend"), HasSubstr(name)) << view().transfer().value_or(render::Transfer{}).reason;
    EXPECT_EQ(frame().inLentMemory, name == "zero-copy");
    EXPECT_EQ(notice(Topic::Drawing), "");
  }

private:
  std::shared_ptr<Executor> executor_;
};

bool CudaWindow::drawsOnNvidia() {
  view().makeCurrent();
  return render::describeGl().vendor.find("NVIDIA") != std::string::npos;
}

TEST_F(CudaWindow, ZeroCopyDrawsThePixelsThatAHostCopyDoes) {
  // A fixed range, since an automatic one depends on which frames happened to be drawn.
  const std::vector<std::string> fixed{"view.range=fixed", "view.limit=500"};
  launchTo(1, onCuda(fixed));
  if (!drawsOnNvidia()) {
    GTEST_SKIP() << "the display is not drawn by the NVIDIA card";
  }
  const QImage early = picture();
  session().runSteps(399);
  waitUntilPausedAt(400);
  expectTransfer("zero-copy");
  const QImage shared = picture();

  destroyWindow();
  const ScopedVariable noInterop{"FLUXARIUM_INTEROP", "0"};
  launchTo(400, onCuda(fixed));
  expectTransfer("host copy");
  EXPECT_EQ(meanDifference(shared, picture()), 0);
  EXPECT_GT(meanDifference(shared, early), 5) << "the picture shows the wave";
}

TEST_F(CudaWindow, SlidersResizingScreenshotsAndClosingWorkUnderInterop) {
  const LaunchOptions asked = onCuda({"domain.cell=1mm"});
  const std::size_t idleBytes = asked.executor->usedBytes();
  launch(asked);
  if (!drawsOnNvidia()) {
    GTEST_SKIP() << "the display is not drawn by the NVIDIA card";
  }
  type("run.speed", "maximum");
  const std::uint64_t run = frame().runNumber;
  const std::uint64_t revision = frame().revision;
  dragAndRelease("source.antenna.frequency", 0.5);
  waitFor("the edit", [&] { return frame().revision != revision; });
  EXPECT_EQ(frame().runNumber, run);

  for (const QSize size : {QSize{1270, 900}, QSize{900, 560}, QSize{1111, 777}}) {
    const render::Canvas before = view().canvas();
    window().resize(size);
    waitFor("the new size", [&] { return view().canvas() != before; });
    waitForSteps(2000);
    waitFor("a frame in shared memory", [&] { return frame().inLentMemory; });
  }
  expectTransfer("zero-copy");
  EXPECT_GT(frame().field->peak, 0);

  window().captures().screenshot(folder() / "wave.png", QSize{1920, 1080});
  waitForNotice(Topic::Output, "wave.png");
  EXPECT_EQ(QImage{fromPath(folder() / "wave.png")}.size(), QSize(1920, 1080));
  EXPECT_EQ(notice(Topic::SceneError), "");

  EXPECT_TRUE(session().isRunning());
  destroyWindow();
  EXPECT_NO_THROW(asked.executor->synchronize());
  EXPECT_EQ(asked.executor->usedBytes(), idleBytes);
}

TEST_F(CudaWindow, WaterStartsFinerAndComesThroughSharedMemory) {
  for (const char* name : {"dam_break_2d", "dam_break_3d"}) {
    LaunchOptions asked = onCuda();
    asked.builtIn = true;
    asked.scene = openScene(name);
    launchTo(1, asked);
    if (!drawsOnNvidia()) {
      GTEST_SKIP() << "the display is not drawn by the NVIDIA card";
    }
    EXPECT_NEAR(session().detail().value_or(0), asked.scene->detail.gpuFactor, 1e-9) << name;
    const QImage early = picture();
    session().runSteps(1999);
    waitUntilPausedAt(2000);
    expectTransfer("zero-copy");
    EXPECT_GT(meanDifference(early, picture()), 1) << name;
    destroyWindow();
  }
}

TEST_F(CudaWindow, AMapAndItsSliceComeThroughSharedMemoryAsThroughTheHost) {
  LaunchOptions asked = onCuda();
  asked.scene = openScene("room_scan", {"view.slice=true", "view.insets=false"});
  launchTo(1, asked);
  if (!drawsOnNvidia()) {
    GTEST_SKIP() << "the display is not drawn by the NVIDIA card";
  }
  const QImage early = picture();
  session().runSteps(39);
  waitUntilPausedAt(40);
  expectTransfer("zero-copy");
  const QImage shared = picture();

  destroyWindow();
  const ScopedVariable noInterop{"FLUXARIUM_INTEROP", "0"};
  launchTo(40, asked);
  expectTransfer("host copy");
  EXPECT_EQ(meanDifference(shared, picture()), 0);
  EXPECT_GT(meanDifference(shared, early), 1) << "the picture shows the map";
}

TEST_F(CudaWindow, SlicesAndAVolumeComeThroughSharedMemoryAsThroughTheHost) {
  LaunchOptions asked = onCuda();
  asked.scene = openScene("dipole_antenna", {"view.range=fixed", "view.limit=0.01", "slice.z.shown=true"});
  launchTo(1, asked);
  if (!drawsOnNvidia()) {
    GTEST_SKIP() << "the display is not drawn by the NVIDIA card";
  }
  const QImage early = picture();
  session().runSteps(369);
  waitUntilPausedAt(370);
  expectTransfer("zero-copy");
  const QImage shared = picture();

  destroyWindow();
  const ScopedVariable noInterop{"FLUXARIUM_INTEROP", "0"};
  launchTo(370, asked);
  expectTransfer("host copy");
  EXPECT_EQ(meanDifference(shared, picture()), 0);
  EXPECT_GT(meanDifference(shared, early), 1) << "the picture shows the wave";
}

TEST_F(CudaWindow, ASmallDeckRunsOnTheCpuAndTheNextSceneOnTheGpu) {
  LaunchOptions asked = onCuda();
  asked.cpu = makeCpuExecutor(1);
  asked.scene =
      readScene(Document::parse("solver = 'reservoir'\ninput = { example = 'five_spot', cell = 100 }", "few"));
  launchTo(2, asked);
  EXPECT_EQ(session().executor().backend(), Backend::Cpu);
  EXPECT_TRUE(frame().cells && !frame().inLentMemory);
  EXPECT_EQ(notice(Topic::Drawing), "");

  drop(sceneFile());
  waitFor("a wave", [&] { return frame().field && frame().step > 100; });
  EXPECT_EQ(session().executor().backend(), Backend::Cuda);
  if (drawsOnNvidia()) {
    expectTransfer("zero-copy");
  }
}

TEST_F(CudaWindow, BuiltInScenesStartInTwiceTheDetailUnlessItWasSet) {
  LaunchOptions asked = onCuda();
  launch(asked);
  EXPECT_DOUBLE_EQ(session().detail().value_or(0), 1);

  asked.builtIn = true;
  asked.scene = openScene("line_source");
  launch(asked);
  EXPECT_THAT(label("resolution"), HasSubstr("960 × 960"));
  EXPECT_FALSE(window().isWindowModified());

  asked.scene = openScene("line_source", {"domain.cell=2cm"});
  launch(asked);
  EXPECT_THAT(label("resolution"), HasSubstr("240 × 240"));
}

}  // namespace
}  // namespace fluxarium::gui
