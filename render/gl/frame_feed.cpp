#include "render/gl/frame_feed.h"

#include <fmt/core.h>

#include <stdexcept>

namespace fluxarium::render {

FrameFeed::FrameFeed(std::shared_ptr<FrameChannel> channel, std::string reason)
    : channel_{std::move(channel)}, transfer_{.interop = false, .reason = std::move(reason)} {
  request(0);
}

FrameFeed::FrameFeed(std::shared_ptr<FrameChannel> channel, MakeBuffer makeBuffer, std::size_t bytes)
    : channel_{std::move(channel)}, makeBuffer_{std::move(makeBuffer)}, transfer_{.interop = true} {
  request(bytes);
}

FrameFeed::~FrameFeed() {
  channel_->close();
}

bool FrameFeed::poll(const Receiver& receive) {
  std::optional<Frame> frame = channel_->take();
  return frame && deliver(std::move(*frame), receive);
}

bool FrameFeed::wait(const Receiver& receive, const std::function<ViewRequest(const Frame&)>& next) {
  std::optional<Frame> frame = channel_->wait();
  if (!frame) {
    return false;
  }
  if (next) {
    channel_->setView(next(*frame));
  }
  if (!deliver(std::move(*frame), receive)) {
    throw std::runtime_error("a frame was lost on its way to OpenGL: " + transfer_.reason);
  }
  return true;
}

bool FrameFeed::deliver(Frame frame, const Receiver& receive) {
  const std::size_t bytes = frame.dataBytes;
  if (buffer_) {
    try {
      buffer_->unmap();
    } catch (const std::runtime_error& error) {
      fallBack(error);
    }
  }
  const GLuint holder = frame.inLentMemory && buffer_ ? buffer_->name() : 0;
  const bool intact = holder != 0 || !frame.inLentMemory;
  try {
    if (intact) {
      receive(std::move(frame), holder);
    }
  } catch (...) {
    request(bytes);
    throw;
  }
  request(bytes);
  return intact;
}

void FrameFeed::request(std::size_t bytes) {
  if (channel_->isClosed()) {
    return;
  }
  LentMemory memory;
  if (transfer_.interop) {
    try {
      // It grows before it is full, so that a splash, or a window that is being dragged larger, does not outgrow it.
      if (!buffer_ || buffer_->bytes() < bytes + bytes / 4) {
        const std::size_t capacity = buffer_ ? 2 * bytes : bytes;
        buffer_.reset();
        buffer_ = makeBuffer_(capacity);
      }
      memory = buffer_->map();
    } catch (const std::runtime_error& error) {
      fallBack(error);
    }
  }
  channel_->request(memory);
}

void FrameFeed::fallBack(const std::exception& error) {
  buffer_.reset();
  clearGlErrors();
  transfer_ = {.interop = false, .reason = fmt::format("{} [{}]", interopCure(), error.what())};
}

}  // namespace fluxarium::render
