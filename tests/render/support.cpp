#include "tests/render/support.h"

#include <cstring>
#include <thread>

#include "render/gl/picture_buffer.h"

namespace fluxarium::render {
namespace {

/// Publishes one frame, as a solver would.
class Still final : public Simulation {
public:
  Still(Executor& executor, const Frame& frame) : executor_{&executor}, frame_{&frame} {}

  std::int64_t step() const override { return frame_->step; }
  double time() const override { return frame_->time; }
  bool hasReached(double time) const override { return frame_->time >= time; }
  double workPerStep() const override { return 0; }
  std::vector<Column> columns() const override { return {}; }
  void advance(const Goal& /*goal*/, Samples& /*samples*/, const std::stop_token& /*stop*/) override {}
  void retune(std::shared_ptr<const Model> /*model*/) override {}
  void exportTo(const std::filesystem::path& /*path*/) const override {}
  State save() const override { return {}; }
  void restore(const State& /*state*/) override {}

  void publish(const ViewRequest& view, FrameStorage& storage, Frame& frame) override {
    frame = *frame_;
    frame.hostData.clear();
    executor_->upload(storage.acquire(frame_->hostData.size()), frame_->hostData.data(), frame_->hostData.size());
    request = view;
  }

  std::optional<ViewRequest> request;

private:
  Executor* executor_;
  const Frame* frame_;
};

}  // namespace

Frame fieldFrame(const std::function<double(glm::dvec2)>& value, int columns) {
  const int rows = columns * 3 / 4;
  // Bytes before the field stand for another layer's.
  constexpr std::size_t kOffset = 16;
  Frame frame{.time = 12.4e-9, .runNumber = 1, .title = "Test", .domain = kDomain};
  frame.field = FieldLayer{.label = "Ez",
                           .unit = "V/m",
                           .isSigned = true,
                           .extent = kDomain,
                           .width = columns,
                           .height = rows,
                           .offset = kOffset,
                           .level = 1,
                           .peak = 1};
  std::vector<float> values;
  for (int j = 0; j < rows; ++j) {
    for (int i = 0; i < columns; ++i) {
      values.push_back(static_cast<float>(value(kDomain.size() * glm::dvec2{(i + 0.5) / columns, (j + 0.5) / rows})));
    }
  }
  frame.dataBytes = kOffset + values.size() * sizeof(float);
  frame.hostData.resize(frame.dataBytes, std::byte{0x7f});
  std::memcpy(&frame.hostData[kOffset], values.data(), values.size() * sizeof(float));
  return frame;
}

Frame uniformFrame(double value) {
  return fieldFrame([=](glm::dvec2) { return value; });
}

FrameSource::FrameSource(std::shared_ptr<Executor> executor)
    : executor_{std::move(executor)}, server_{*executor_, [] {}} {}

bool FrameSource::offer(const Frame& frame) {
  Still still{*executor_, frame};
  server_.invalidate();
  server_.serve(still, [] { return Frame{}; });
  request_ = still.request.value_or(request_);
  return still.request.has_value();
}

bool FrameSource::deliver(const Frame& frame, const FrameChannel& channel) {
  while (!offer(frame)) {
    if (channel.isClosed()) {
      return false;
    }
    std::this_thread::sleep_for(std::chrono::milliseconds{1});
  }
  return true;
}

void needQt() {
  // Never destroyed: by the time statics are, Qt's own have gone.
  static const auto* const kApplication = new std::shared_ptr<void>{startHeadlessQt()};
  static_cast<void>(kApplication);
}

QImage pictureOf(Renderer& renderer, const Canvas& canvas, const Camera& camera, Theme theme) {
  const PictureBuffer target{canvas};
  renderer.draw(target.name(), canvas, camera, theme);
  return target.read();
}

QColor colorAt(const QImage& picture, glm::dvec2 point, const Canvas& canvas, const Camera& camera) {
  const glm::dvec2 pixel = camera.projection(canvas, kDomain).pixelFromWorld(point);
  return picture.pixelColor(static_cast<int>(pixel.x), static_cast<int>(pixel.y));
}

QColor mapColor(std::string_view map, double place) {
  const Rgb color = colormapColors(map, 1001).at(std::lround(place * 1000));
  return {color.red, color.green, color.blue};
}

int distance(const QColor& a, const QColor& b) {
  return std::max({std::abs(a.red() - b.red()), std::abs(a.green() - b.green()), std::abs(a.blue() - b.blue())});
}

ScopedVariable::ScopedVariable(const char* name, const std::string& value) : name_{name} {
  if (const char* const before = std::getenv(name)) {
    before_ = before;
  }
  setenv(name, value.c_str(), 1);
}

ScopedVariable::~ScopedVariable() {
  if (before_) {
    setenv(name_, before_->c_str(), 1);
  } else {
    unsetenv(name_);
  }
}

}  // namespace fluxarium::render
