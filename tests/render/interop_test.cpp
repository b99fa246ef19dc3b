#include <cmath>

#include "render/capture.h"
#include "render/diagnostics.h"
#include "render/gl/field_painter.h"
#include "render/gl/frame_feed.h"
#include "render/gl/picture_buffer.h"
#include "render/space/space_painter.h"
#include "tests/render/particle_frames.h"

namespace fluxarium::render {
namespace {

using testing::HasSubstr;

Frame ripples(double phase, int columns = 80) {
  return fieldFrame([=](glm::dvec2 point) { return std::sin(9 * point.x + 5 * point.y * point.y + phase); }, columns);
}

/// A pool of more particles the higher its `level`.
Frame pool(double level, ParticleLayer::Style style) {
  Frame frame = spaceFrame(block({{0.2, 0, 0}, {1.4, 1, level}}, 0.05, level), 0.05, style);
  frame.space = Space{.bounds = kTank, .meshes = {boxMesh({{1, 0.3, 0}, {1.7, 0.6, 0.7}})}};
  return frame;
}

/// Passes over host data skip the tiles that no particle touches, which may change a pixel's rounding.
void expectAlike(const QImage& one, const QImage& other) {
  ASSERT_EQ(one.size(), other.size());
  int most = 0;
  for (int y = 0; y < one.height(); ++y) {
    for (int x = 0; x < one.width(); ++x) {
      most = std::max(most, distance(one.pixelColor(x, y), other.pixelColor(x, y)));
    }
  }
  EXPECT_LE(most, 2);
}

/// Lends host memory through glMapBuffer, so that the hand-over can be tested with no GPU.
class MappedBuffer final : public SharedBuffer {
public:
  MappedBuffer(std::size_t size, const bool& broken) : SharedBuffer{size}, broken_{&broken} {}

  LentMemory map() override {
    glBindBuffer(GL_ARRAY_BUFFER, name());
    void* const data = glMapBuffer(GL_ARRAY_BUFFER, GL_WRITE_ONLY);
    checkGl("mapping");
    return {data, bytes()};
  }

  void unmap() override {
    if (*broken_) {
      throw DeviceError("the card fell out");
    }
    glBindBuffer(GL_ARRAY_BUFFER, name());
    glUnmapBuffer(GL_ARRAY_BUFFER);
    checkGl("unmapping");
  }

private:
  const bool* broken_;
};

class HandOver : public WithGl {
protected:
  HandOver() { source.attach(feed->channel()); }

  /// Sends a frame through the feed, and returns the picture of what arrives.
  QImage send(const Frame& frame) {
    EXPECT_TRUE(source.offer(frame));
    QImage picture;
    feed->poll([&](const Frame& arrived, GLuint buffer) {
      lent = buffer != 0;
      picture = paint(arrived, buffer);
    });
    return picture;
  }

  static QImage paint(const Frame& frame, GLuint buffer) {
    const Canvas canvas{80, 60, 1};
    const PictureBuffer target{canvas};
    glViewport(0, 0, canvas.width, canvas.height);
    FieldPainter painter;
    painter.load(frame.field.value_or(FieldLayer{}), buffer, frame.hostData);
    ColorTable colors;
    colors.assign(colormapColors("grey"));
    painter.draw(canvas, Camera{}.projection(canvas, kDomain), kDomain, colors, {.isSigned = true});
    return target.read();
  }

  bool broken = false;
  bool lent = false;
  int buffersMade = 0;
  FrameSource source;
  std::unique_ptr<FrameFeed> feed = std::make_unique<FrameFeed>(
      std::make_shared<FrameChannel>(),
      [this](std::size_t bytes) {
        ++buffersMade;
        return std::make_unique<MappedBuffer>(bytes, broken);
      },
      ripples(0).dataBytes);
};

TEST_F(HandOver, FramesInALentBufferLookLikeThoseInHostMemory) {
  ASSERT_NE(paint(ripples(0), 0), paint(ripples(1), 0));
  for (const double phase : {0, 1, 2}) {
    EXPECT_EQ(send(ripples(phase)), paint(ripples(phase), 0));
    EXPECT_TRUE(lent);
  }
}

TEST_F(HandOver, AFrameTooLargeComesThroughHostMemoryAndTheBufferGrows) {
  EXPECT_EQ(send(ripples(0, 200)), paint(ripples(0, 200), 0));
  EXPECT_FALSE(lent);
  EXPECT_EQ(send(ripples(1, 200)), paint(ripples(1, 200), 0));
  EXPECT_TRUE(lent);
}

TEST_F(HandOver, ParticlesStayInTheLentBufferAsTheirNumberGrowsAndLookTheSame) {
  const Canvas canvas{320, 240, 1};
  const PictureBuffer target{canvas};
  SpacePainter painter;
  ParticleBuffer particles;
  ColorTable colors;
  colors.assign(colormapColors("grey"));
  const auto paintSpace = [&](const Frame& frame, GLuint buffer) {
    OrbitCamera camera;
    camera.follow(frame, canvas);
    particles.load(frame.particles.value_or(ParticleLayer{}), buffer, frame.hostData);
    painter.draw(target.name(), {canvas, camera.perspective(), Theme::Dark, kTank}, frame.space.value_or(Space{}),
                 particles, VoxelBuffer{}, CellBuffer{}, nullptr, colors, {});
    return target.read();
  };

  // From half the first buffer to nearly twice it.
  for (int layers = 9; layers <= 45; layers += 4) {
    const Frame frame = pool(0.1 * layers, layers % 8 == 1 ? ParticleLayer::Style::Liquid : ParticleLayer::Style{});
    ASSERT_TRUE(source.offer(frame));
    ASSERT_TRUE(feed->poll([&](const Frame& arrived, GLuint buffer) {
      EXPECT_NE(buffer, 0) << layers;
      expectAlike(paintSpace(arrived, buffer), paintSpace(frame, 0));
    }));
  }
  EXPECT_LE(buffersMade, 3);
}

TEST_F(HandOver, GoesOnThroughHostMemoryWhenTheBufferFailsAndSaysWhy) {
  broken = true;
  EXPECT_TRUE(send(ripples(0)).isNull());
  EXPECT_FALSE(feed->transfer().interop);
  EXPECT_THAT(feed->transfer().reason, HasSubstr("the card fell out"));
  EXPECT_EQ(send(ripples(1)), paint(ripples(1), 0));
}

TEST_F(HandOver, ARecordingIsToldOfALostFrame) {
  broken = true;
  ASSERT_TRUE(source.offer(ripples(0)));
  EXPECT_THAT(errorOf([&] { feed->wait([](const Frame&, GLuint) {}, {}); }), HasSubstr("a frame was lost"));
}

TEST_F(HandOver, NothingIsWrittenToABufferThatHasBeenFreed) {
  feed.reset();
  EXPECT_FALSE(source.offer(ripples(0)));
}

using Fallback = WithGl;

TEST_F(Fallback, SoftwareOpenGlStillDrawsACudaRunAndSaysWhyItCopies) {
  if (!describeGl().isSoftware) {
    GTEST_SKIP() << "OpenGL is on a GPU";
  }
  const ScopedVariable allowed{"FLUXARIUM_INTEROP", "1"};
  Renderer renderer{Backend::Cuda};
  FrameSource source;
  source.attach(renderer.channel());

  EXPECT_FALSE(renderer.transfer().interop);
  EXPECT_THAT(renderer.transfer().reason, testing::AnyOf(HasSubstr("in software"), HasSubstr("WSL2")));
  ASSERT_TRUE(source.offer(uniformFrame(1)) && renderer.poll());
  EXPECT_EQ(colorAt(pictureOf(renderer), {2, 1}), mapColor("blue-amber", 1));
}

TEST_F(Fallback, CanBeForced) {
  const ScopedVariable forbidden{"FLUXARIUM_INTEROP", "0"};
  EXPECT_EQ(Renderer{Backend::Cuda}.transfer().reason, "FLUXARIUM_INTEROP is 0");
}

class CudaInterop : public testing::Test {
protected:
  void SetUp() override {
    try {
      cuda = makeCudaExecutor();
    } catch (const DeviceError& error) {
      GTEST_SKIP() << error.what();
    }
    needQt();
    context_ = makeHeadlessContext(Backend::Cuda);
    current_.emplace(*context_);
    if (const GlInfo gl = describeGl(); gl.vendor.find("NVIDIA") == std::string::npos) {
      GTEST_SKIP() << "OpenGL is not on the CUDA card, but on " << gl.renderer;
    }
  }

  std::shared_ptr<Executor> cuda;

private:
  ScopedVariable allowed_{"FLUXARIUM_INTEROP", "1"};
  std::unique_ptr<GlContext> context_;
  std::optional<CurrentContext> current_;
};

TEST_F(CudaInterop, PassesTheRoundTrip) {
  const InteropReport report = testInterop(*cuda);
  EXPECT_TRUE(report.works) << report.cause << "; " << report.cure;
}

TEST_F(CudaInterop, DrawsTheSamePicturesAsTheHostCopyAndGrowsItsBuffer) {
  Renderer shared{Backend::Cuda, std::make_shared<FrameChannel>(), {64, 64, 1}};
  const ScopedVariable forbidden{"FLUXARIUM_INTEROP", "0"};
  Renderer copied{Backend::Cuda};
  FrameSource source{cuda};
  source.attach(shared.channel());
  source.attach(copied.channel());

  std::vector<bool> lent;
  QImage before;
  for (const int columns : {80, 80, 1001, 1001, 80}) {
    ASSERT_TRUE(source.offer(ripples(static_cast<double>(lent.size()), columns)) && shared.poll() && copied.poll());
    lent.push_back(shared.frame()->inLentMemory);
    const QImage picture = pictureOf(shared);
    EXPECT_FALSE(copied.frame()->inLentMemory);
    EXPECT_EQ(picture, pictureOf(copied));
    EXPECT_NE(picture, std::exchange(before, picture));
  }
  EXPECT_THAT(lent, testing::ElementsAre(true, true, false, true, true)) << shared.transfer().reason;
}

TEST_F(CudaInterop, DrawsParticlesOfAnyNumberAsTheHostCopyDoes) {
  Renderer shared{Backend::Cuda};
  const ScopedVariable forbidden{"FLUXARIUM_INTEROP", "0"};
  Renderer copied{Backend::Cuda};
  FrameSource source{cuda};
  source.attach(shared.channel());
  source.attach(copied.channel());

  using Style = ParticleLayer::Style;
  const std::vector<glm::dvec4> flat = block({{1, 0, 0}, {3, 1, 0}}, 0.02, 0.5);
  QImage before;
  for (const Frame& frame : {pool(0.3, Style::Particles), pool(0.8, Style::Liquid), spaceFrame({}, 0.05),
                             pool(0.5, Style::Liquid), flatFrame(flat, 0.02), flatFrame(flat, 0.02, Style::Liquid)}) {
    ASSERT_TRUE(source.offer(frame) && shared.poll() && copied.poll());
    EXPECT_TRUE(shared.frame()->inLentMemory) << shared.transfer().reason;
    const QImage picture = pictureOf(shared);
    expectAlike(picture, pictureOf(copied));
    EXPECT_NE(picture, std::exchange(before, picture));
  }
}

TEST_F(CudaInterop, ServesASingleScreenshot) {
  FrameSource source{cuda};
  const auto capture =
      Capture::screenshot(makeHeadlessContext(Backend::Cuda), {.backend = Backend::Cuda, .canvas = kCanvas});
  source.attach(capture->channel());
  source.deliver(fieldFrame([](glm::dvec2) { return 1; }, kCanvas.width), *capture->channel());
  capture->finish();

  EXPECT_TRUE(capture->transfer().interop) << capture->transfer().reason;
  EXPECT_EQ(colorAt(capture->image(), {2, 1}), mapColor("blue-amber", 1));
}

}  // namespace
}  // namespace fluxarium::render
