#pragma once

#include <functional>

#include "render/gl/shared_buffer.h"
#include "render/transfer.h"

namespace fluxarium::render {

/// The drawing side of a FrameChannel: keeps one request open, lending a shared buffer for as long as that works.
class FrameFeed {
public:
  using MakeBuffer = std::function<std::unique_ptr<SharedBuffer>(std::size_t bytes)>;
  /// Gets a frame, and the OpenGL buffer that holds its data, or 0 if hostData does. It must copy what it needs.
  using Receiver = std::function<void(Frame frame, GLuint buffer)>;

  /// Through host memory, for this reason.
  FrameFeed(std::shared_ptr<FrameChannel> channel, std::string reason);
  /// Through shared buffers, the first of `bytes`.
  FrameFeed(std::shared_ptr<FrameChannel> channel, MakeBuffer makeBuffer, std::size_t bytes);
  /// Closes the channel, so that the worker has let go of the buffer before it is freed.
  ~FrameFeed();
  FrameFeed(const FrameFeed&) = delete;
  FrameFeed& operator=(const FrameFeed&) = delete;

  const std::shared_ptr<FrameChannel>& channel() const { return channel_; }
  const Transfer& transfer() const { return transfer_; }

  /// As Renderer::poll and Renderer::wait. If a buffer fails with a frame in it, poll skips the frame and wait throws.
  bool poll(const Receiver& receive);
  bool wait(const Receiver& receive, const std::function<ViewRequest(const Frame&)>& next);

private:
  bool deliver(Frame frame, const Receiver& receive);
  void request(std::size_t bytes);
  void fallBack(const std::exception& error);

  std::shared_ptr<FrameChannel> channel_;
  MakeBuffer makeBuffer_;
  std::unique_ptr<SharedBuffer> buffer_;
  Transfer transfer_;
};

}  // namespace fluxarium::render
