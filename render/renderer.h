#pragma once

#include <functional>
#include <memory>

#include "compute/device/executor.h"
#include "compute/run/frame_channel.h"
#include "render/camera.h"
#include "render/color_range.h"
#include "render/transfer.h"

namespace fluxarium::render {

/// Takes frames from a channel and draws the latest. One OpenGL 3.3 core context (see surfaceFormat) must be current
/// for the constructor, the destructor and every call that is not const. Failures throw std::runtime_error.
///
/// A window attaches channel() to the runner, gives the channel camera.request(canvas) whenever that changes, calls
/// poll() on a timer, and draws when poll() says so or while !range().isSettled(). Before it moves or asks
/// camera.inSpace(), it lets that follow() the latest frame.
class Renderer {
public:
  /// Asks `channel` for its first frame. With CUDA as `backend` it tries interop, unless FLUXARIUM_INTEROP is 0, and
  /// starts with room for the frames of a picture the size of `expected`.
  explicit Renderer(Backend backend, std::shared_ptr<FrameChannel> channel = std::make_shared<FrameChannel>(),
                    const Canvas& expected = {});
  /// Closes the channel.
  ~Renderer();
  Renderer(const Renderer&) = delete;
  Renderer& operator=(const Renderer&) = delete;

  const std::shared_ptr<FrameChannel>& channel() const;
  const Transfer& transfer() const;

  /// Takes the channel's frame, if it has come, and asks for the next. Returns whether it had.
  bool poll();
  /// The same, but waits, and lets `next` choose from this frame the view of the next, before that is asked for. False
  /// once the channel is closed and empty.
  bool wait(const std::function<ViewRequest(const Frame&)>& next = {});
  /// Shows a frame that came another way, with its data in `hostData`.
  void show(Frame frame);
  /// The latest frame, less its data; null before the first. Valid until the next one.
  const Frame* frame() const;
  /// Whether that frame is 3-D, and so is drawn through Camera::inSpace().
  bool showsSpace() const { return frame() != nullptr && frame()->space.has_value(); }

  const ColorRange& range() const;
  /// Carries on from another renderer's range.
  void setRange(const ColorRange& range);

  /// Covers `canvas` in `framebuffer`; with no frame yet, in the background colour. Each call eases the range a step.
  /// All but the furniture, which has smooth edges already, is drawn `samples` times finer each way and averaged.
  void draw(unsigned framebuffer, const Canvas& canvas, const Camera& camera, Theme theme, int samples = 1);
  /// The same, but the range stays as it is.
  void redraw(unsigned framebuffer, const Canvas& canvas, const Camera& camera, Theme theme, int samples = 1);

private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace fluxarium::render
