#include "render/renderer.h"

#include <algorithm>
#include <cstdlib>
#include <glm/matrix.hpp>

#include "render/cell_colors.h"
#include "render/gl/disc_painter.h"
#include "render/gl/field_painter.h"
#include "render/gl/frame_feed.h"
#include "render/gl/furniture.h"
#include "render/gl/supersampler.h"
#include "render/marks/space_marks.h"
#include "render/shown_values.h"
#include "render/space/space_painter.h"

namespace fluxarium::render {
namespace {

/// Odd, so that zero has a colour of its own on a diverging map.
constexpr int kColorCount = 1025;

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

ColorScale scaleOf(const Frame& frame, const ColorRange& range) {
  if (frame.voxels) {
    return colorScaleOf(*frame.voxels, frame.view);
  }
  if (frame.cells) {
    return colorScaleOf(*frame.cells, frame.view);
  }
  ColorScale scale;
  if (frame.field) {
    const FieldLayer& field = *frame.field;
    scale = {.label = field.label, .unit = field.unit, .isSigned = field.isSigned, .isPower = field.isPower};
  } else if (frame.particles) {
    scale = {.label = frame.particles->label, .unit = frame.particles->unit, .base = frame.particles->base};
  }
  scale.top = range.top();
  scale.decibels = frame.view.range == ViewSettings::RangeMode::Decibels ? frame.view.decibels : 0;
  return scale;
}

bool hasLegend(const Frame& frame, const ColorScale& scale) {
  return showsValues(frame) || scale.mixture || !scale.keys.empty();
}

Rgb plainGround(Theme theme) {
  return theme == Theme::Dark ? Rgb{} : Rgb{255, 255, 255};
}

void clearTo(GLuint framebuffer, const Canvas& canvas, const QColor& color) {
  drawInto(framebuffer, canvas);
  glClearColor(color.redF(), color.greenF(), color.blueF(), 1);
  glClear(GL_COLOR_BUFFER_BIT);
}

/// Painters compile their shaders when they are made, so each is made when it is first needed.
template <class Painter>
Painter& made(std::optional<Painter>& painter) {
  return painter ? *painter : painter.emplace();
}

}  // namespace

struct Renderer::Parts {
  Parts(Backend backend, std::shared_ptr<FrameChannel> channel, const Canvas& expected)
      : feed{openFeed(backend, std::move(channel), expected)} {}

  void receive(Frame next, GLuint buffer) {
    clearGlErrors();
    if (next.volume) {
      made(volumePainter).load(*next.volume, buffer, next.hostData);
    } else if (next.field) {
      fieldPainter.load(*next.field, buffer, next.hostData);
    }
    particles.load(next.particles.value_or(ParticleLayer{}), buffer, next.hostData);
    voxels.load(next.voxels, buffer, next.hostData);
    cells.load(next.cells, buffer, next.hostData);
    next.hostData = std::vector<std::byte>{};
    range.observe(next);
    frame = std::move(next);
  }

  FrameFeed::Receiver receiver() {
    return [this](Frame next, GLuint buffer) { receive(std::move(next), buffer); };
  }

  void chooseColors(const Frame& shown, const ColorScale& scale, Theme theme) {
    ViewSettings view = shown.view;
    const std::optional<CellLayer::Hue> hue = shown.cells && view.colormap == "auto" ? shown.cells->hue : std::nullopt;
    if (!shown.field && view.colormap == "auto") {
      view.colormap = kParticleColormap;
    }
    const bool byCategory = shown.voxels && shown.voxels->paint == VoxelLayer::Paint::Category;
    colorsFrom.update(view, scale.isSigned, theme, byCategory, hue, [&] {
      if (hue) {
        colors = hueColors(*hue, kColorCount);
      } else {
        colors = byCategory ? categoryColors() : legendColors(view, scale.isSigned, theme, kColorCount);
      }
      colorTable.assign(colors);
    });
  }

  void drawLayers(GLuint framebuffer, const Canvas& canvas, Camera camera, Theme theme, const Frame& shown,
                  const ColorScale& scale) {
    if (shown.space) {
      OrbitCamera& eye = camera.inSpace();
      eye.follow(shown, canvas);
      const SpaceView view{canvas, eye.perspective(), theme, shown.space->bounds, eye.bounds()};
      made(spacePainter)
          .draw(framebuffer, view, *shown.space, particles, voxels, cells, shown.volume ? &*volumePainter : nullptr,
                colorTable, scale);
      return;
    }
    const Sheet sheet{canvas, camera, shown.domain, theme};
    clearTo(framebuffer, canvas, sheet.palette().background);
    if (shown.field) {
      fieldPainter.draw(canvas, sheet.projection, sheet.domain, colorTable, scale);
    }
    if (shown.particles) {
      made(discPainter).draw(framebuffer, sheet, particles, colorTable, scale);
    }
  }

  void furnishFlat(const Sheet& sheet, const Frame& shown, const ColorScale& scale) {
    const Rgb ground =
        shown.field ? colors[scale.isSigned && scale.decibels == 0 ? kColorCount / 2 : 0] : plainGround(sheet.theme);
    const std::vector<Outline> none;
    furniture.setOutlines(sheet, shown.view.outlines ? shown.outlines : none, ground);
    furniture.setBoreLabels(sheet, {}, {});
    furniture.setAxes(sheet, shown.title);
  }

  void furnishSpace(const Sheet& sheet, const Frame& shown, OrbitCamera camera, const ColorScale& scale) {
    camera.follow(shown, sheet.canvas);
    const Perspective perspective = camera.perspective();
    furniture.setOutlines(
        sheet, shown.view.outlines ? flatten(shown.space->markers, sheet, perspective) : std::vector<Outline>{},
        plainGround(sheet.theme));
    furniture.setBoreLabels(sheet, perspective, shown.cells ? shown.cells->bores : std::vector<Bore>{});
    // The triad names the axes that the voxels' positions are given in.
    Perspective named = perspective;
    named.axes = shown.voxels ? glm::transpose(shown.voxels->spaceFromGrid) * named.axes : named.axes;
    Footnote footnote = footnoteOf(shown, gridPitch(camera.bounds(), perspective));
    footnote.bar = spaceScaleBar(sheet, shown, camera);
    furniture.setSpaceMarks(sheet, named, shown.title, footnote, hasLegend(shown, scale));
  }

  void draw(GLuint framebuffer, const Canvas& canvas, const Camera& camera, Theme theme, int samples,
            const Frame& shown) {
    const ColorScale scale = scaleOf(shown, range);
    chooseColors(shown, scale, theme);
    if (samples > 1) {
      const Canvas fine = canvas.finer(samples);
      drawLayers(made(supersampler).begin(fine), fine, camera, theme, shown, scale);
      supersampler->resolve(framebuffer, canvas);
    } else {
      drawLayers(framebuffer, canvas, camera, theme, shown, scale);
    }
    const Sheet sheet = shown.space ? Sheet{canvas, theme} : Sheet{canvas, camera, shown.domain, theme};
    if (shown.space) {
      furnishSpace(sheet, shown, camera.inSpace(), scale);
    } else {
      furnishFlat(sheet, shown, scale);
    }
    furniture.setLegend(sheet, scale, hasLegend(shown, scale) ? colors : std::vector<Rgb>{});
    furniture.setTime(sheet, shown.time, shown.timeUnit);
    furniture.setCards(sheet, shown.insets, shown.inspection);
    furniture.draw(canvas);
  }

  std::optional<Frame> frame;
  ColorRange range;
  std::vector<Rgb> colors;
  ColorTable colorTable;
  Cached<ViewSettings, bool, Theme, bool, std::optional<CellLayer::Hue>> colorsFrom;
  ParticleBuffer particles;
  VoxelBuffer voxels;
  CellBuffer cells;
  FieldPainter fieldPainter;
  std::optional<DiscPainter> discPainter;
  std::optional<SpacePainter> spacePainter;
  std::optional<VolumePainter> volumePainter;
  std::optional<Supersampler> supersampler;
  Furniture furniture;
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

bool Renderer::wait(const std::function<ViewRequest(const Frame&)>& next) {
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

void Renderer::draw(unsigned framebuffer, const Canvas& canvas, const Camera& camera, Theme theme, int samples) {
  parts_->range.ease();
  redraw(framebuffer, canvas, camera, theme, samples);
}

void Renderer::redraw(unsigned framebuffer, const Canvas& canvas, const Camera& camera, Theme theme, int samples) {
  clearGlErrors();
  for (const GLenum feature : {GL_BLEND, GL_CULL_FACE, GL_DEPTH_TEST, GL_DITHER, GL_SCISSOR_TEST, GL_STENCIL_TEST}) {
    glDisable(feature);
  }
  const Frame* const shown = frame();
  if (shown != nullptr && (shown->space || !shown->domain.empty())) {
    parts_->draw(framebuffer, canvas, camera, theme, samples, *shown);
  } else {
    clearTo(framebuffer, canvas, paletteOf(theme, canvas).background);
  }
  checkGl("drawing a picture");
}

}  // namespace fluxarium::render
