#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <QImage>
#include <filesystem>
#include <functional>

#include "compute/run/frame_server.h"
#include "render/colormap.h"
#include "render/gl_context.h"
#include "render/renderer.h"

namespace fluxarium::render {

inline constexpr Box kDomain{{0, 0}, {4, 3}};
inline constexpr Canvas kCanvas{640, 480, 1};

/// A signed field, with a level of 1, of `value` at the middle of each of `columns` x 3/4 `columns` texels.
Frame fieldFrame(const std::function<double(glm::dvec2)>& value, int columns = 80);
Frame uniformFrame(double value);

/// Stands in for the runner: answers channels, on the caller's thread, with given frames.
class FrameSource {
public:
  explicit FrameSource(std::shared_ptr<Executor> executor = makeCpuExecutor(1));

  void attach(std::shared_ptr<FrameChannel> channel, Cadence cadence = {}) {
    server_.attach(std::move(channel), cadence, 0);
  }
  /// Whether a channel had asked, and so got it.
  bool offer(const Frame& frame);
  /// Waits until `channel` has asked for the frame. False if it closes instead.
  bool deliver(const Frame& frame, const FrameChannel& channel);
  const ViewRequest& lastRequest() const { return request_; }

private:
  std::shared_ptr<Executor> executor_;
  FrameServer server_;
  ViewRequest request_;
};

/// Starts Qt for the rest of the process.
void needQt();

/// A test with a current OpenGL context.
class WithGl : public testing::Test {
protected:
  WithGl() { needQt(); }

private:
  std::unique_ptr<GlContext> context_ = makeHeadlessContext(Backend::Cpu);
  CurrentContext current_{*context_};
};

QImage pictureOf(Renderer& renderer, const Canvas& canvas = kCanvas, const Camera& camera = {},
                 Theme theme = Theme::Dark);
QColor colorAt(const QImage& picture, glm::dvec2 point, const Canvas& canvas = kCanvas, const Camera& camera = {});
/// The colour at `place`, from 0 to 1, on a map.
QColor mapColor(std::string_view map, double place);
/// The largest difference in any channel.
int distance(const QColor& a, const QColor& b);

/// Sets an environment variable for one scope.
class ScopedVariable {
public:
  ScopedVariable(const char* name, const std::string& value);
  ~ScopedVariable();
  ScopedVariable(const ScopedVariable&) = delete;
  ScopedVariable& operator=(const ScopedVariable&) = delete;

private:
  const char* name_;
  std::optional<std::string> before_;
};

/// The message of the `Error` that `action` throws; "nothing was thrown" otherwise.
template <class Error = std::runtime_error>
std::string errorOf(const std::function<void()>& action) {
  try {
    action();
  } catch (const Error& error) {
    return error.what();
  }
  return "nothing was thrown";
}

}  // namespace fluxarium::render
