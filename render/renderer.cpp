#include "render/renderer.h"

#include <algorithm>
#include <cstdlib>
#include <tuple>

#include "render/gl/field_painter.h"
#include "render/gl/frame_feed.h"
#include "render/gl/overlay.h"
#include "render/marks/axes.h"
#include "render/marks/legend.h"
#include "render/marks/outlines.h"

namespace fluxarium::render {
namespace {

/// Odd, so that zero has a colour of its own on a diverging map.
constexpr int kColorCount = 1025;

/// Remembers what something was last made from.
template <class... Inputs>
class Cached {
public:
  /// Calls `make` unless it has already run for these inputs.
  void update(const Inputs&... inputs, const std::function<void()>& make) {
    if (!inputs_ || *inputs_ != std::tie(inputs...)) {
      inputs_.reset();
      make();
      inputs_.emplace(inputs...);
    }
  }

private:
  std::optional<std::tuple<Inputs...>> inputs_;
};

/// Room for a field with twice the picture's pixels each way, or just its pixels where that would be a burden.
std::size_t firstCapacity(const Canvas& canvas) {
  constexpr std::size_t kMostSpare = std::size_t{64} << 20U;
  const std::size_t bytes = sizeof(float) * (canvas.width + 8) * (canvas.height + 8);
  return bytes + std::min(3 * bytes, kMostSpare);
}

FrameFeed openFeed(Backend backend, std::shared_ptr<FrameChannel> channel, const Canvas& expected) {
  if (backend != Backend::Cuda) {
    return {std::move(channel), "the solver runs on the CPU"};
  }
  const char* const setting = std::getenv("FLUXARIUM_INTEROP");
  if (setting != nullptr && std::string_view{setting} == "0") {
    return {std::move(channel), "FLUXARIUM_INTEROP is 0"};
  }
  return {std::move(channel), shareWithCuda, firstCapacity(expected)};
}

ColorScale scaleOf(const FieldLayer& field, const ViewSettings& view, const ColorRange& range) {
  return {.label = field.label,
          .unit = field.unit,
          .isSigned = field.isSigned,
          .isPower = field.isPower,
          .top = range.top(),
          .decibels = view.range == ViewSettings::RangeMode::Decibels ? view.decibels : 0};
}

void clearTo(GLuint framebuffer, const Canvas& canvas, const QColor& color) {
  glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
  glViewport(0, 0, canvas.width, canvas.height);
  for (const GLenum feature : {GL_BLEND, GL_CULL_FACE, GL_DEPTH_TEST, GL_DITHER, GL_SCISSOR_TEST, GL_STENCIL_TEST}) {
    glDisable(feature);
  }
  glClearColor(color.redF(), color.greenF(), color.blueF(), 1);
  glClear(GL_COLOR_BUFFER_BIT);
}

}  // namespace

struct Renderer::Parts {
  Parts(Backend backend, std::shared_ptr<FrameChannel> channel, const Canvas& expected)
      : feed{openFeed(backend, std::move(channel), expected)} {}

  void receive(Frame next, GLuint buffer) {
    clearGlErrors();
    if (next.field) {
      fieldPainter.load(*next.field, buffer, next.hostData);
    }
    next.hostData = std::vector<std::byte>{};
    range.observe(next);
    frame = std::move(next);
  }

  FrameFeed::Receiver receiver() {
    return [this](Frame next, GLuint buffer) { receive(std::move(next), buffer); };
  }

  /// Also brings its legend up to date. Returns the colour of no field.
  Rgb drawField(const Sheet& sheet, const FieldLayer& field, const ViewSettings& view) {
    colorsFrom.update(view, field.isSigned, sheet.theme, [&] {
      colors = legendColors(view, field.isSigned, sheet.theme, kColorCount);
      fieldPainter.setColors(colors);
    });
    const ColorScale scale = scaleOf(field, view, range);
    fieldPainter.draw(sheet.canvas, sheet.projection, sheet.domain, scale);
    legendFrom.update(sheet, scale, view, [&] {
      legend.repaint(legendBounds(sheet), [&](QPainter& painter) { paintLegend(painter, sheet, scale, colors); });
    });
    return colors[scale.isSigned && scale.decibels == 0 ? kColorCount / 2 : 0];
  }

  void drawOverlays(const Sheet& sheet, const Frame& shown, Rgb ground) {
    const Canvas& canvas = sheet.canvas;
    geometryFrom.update(sheet, shown.title, shown.outlines, shown.view.outlines, ground, [&] {
      geometry.repaint({0, 0, canvas.width, canvas.height}, [&](QPainter& painter) {
        if (shown.view.outlines) {
          paintOutlines(painter, sheet, shown.outlines, ground);
        }
        paintAxes(painter, sheet, shown.title);
      });
    });
    const std::string text = timeText(shown.time);
    clockFrom.update(sheet, text, [&] {
      clock.repaint(timeBounds(sheet), [&](QPainter& painter) { paintTime(painter, sheet, text); });
    });

    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    overlayProgram.use(canvas);
    geometry.draw(overlayProgram, canvas);
    clock.draw(overlayProgram, canvas);
    if (shown.field) {
      legend.draw(overlayProgram, canvas);
    }
    glDisable(GL_BLEND);
  }

  std::optional<Frame> frame;
  ColorRange range;
  std::vector<Rgb> colors;
  FieldPainter fieldPainter;
  Program overlayProgram{"overlay.frag"};
  Overlay geometry;
  Overlay legend;
  Overlay clock;
  Cached<ViewSettings, bool, Theme> colorsFrom;
  Cached<Sheet, std::string, std::vector<Outline>, bool, Rgb> geometryFrom;
  Cached<Sheet, ColorScale, ViewSettings> legendFrom;
  Cached<Sheet, std::string> clockFrom;
  FrameFeed feed;
};

Renderer::Renderer(Backend backend, std::shared_ptr<FrameChannel> channel, const Canvas& expected) {
  if (!epoxy_is_desktop_gl() || epoxy_gl_version() < 33) {
    throw std::runtime_error(
        "drawing needs OpenGL 3.3, which this driver lacks; LIBGL_ALWAYS_SOFTWARE=1 draws in software instead");
  }
  clearGlErrors();
  parts_ = std::make_unique<Parts>(backend, std::move(channel), expected);
}

Renderer::~Renderer() = default;

const std::shared_ptr<FrameChannel>& Renderer::channel() const {
  return parts_->feed.channel();
}

const Transfer& Renderer::transfer() const {
  return parts_->feed.transfer();
}

bool Renderer::poll() {
  return parts_->feed.poll(parts_->receiver());
}

bool Renderer::wait(const std::optional<ViewRequest>& next) {
  return parts_->feed.wait(parts_->receiver(), next);
}

void Renderer::show(Frame frame) {
  parts_->receive(std::move(frame), 0);
}

const Frame* Renderer::frame() const {
  const std::optional<Frame>& latest = parts_->frame;
  return latest ? &*latest : nullptr;
}

const ColorRange& Renderer::range() const {
  return parts_->range;
}

void Renderer::setRange(const ColorRange& range) {
  parts_->range = range;
}

void Renderer::draw(unsigned framebuffer, const Canvas& canvas, const Camera& camera, Theme theme) {
  clearGlErrors();
  parts_->range.ease();
  const QColor background = paletteOf(theme).background;
  clearTo(framebuffer, canvas, background);
  const Frame* const shown = frame();
  if (shown != nullptr && !shown->domain.empty()) {
    const Sheet sheet{canvas, camera, shown->domain, theme};
    const Rgb plain = theme == Theme::Dark ? Rgb{} : Rgb{255, 255, 255};
    parts_->drawOverlays(sheet, *shown, shown->field ? parts_->drawField(sheet, *shown->field, shown->view) : plain);
  }
  checkGl("drawing a picture");
}

}  // namespace fluxarium::render
