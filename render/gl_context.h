#pragma once

#include <memory>

#include "compute/device/executor.h"

class QSurfaceFormat;

namespace fluxarium::render {

/// An OpenGL context with no window. One thread makes and destroys it; that thread or another uses it, once, inside
/// a CurrentContext.
class GlContext {
public:
  virtual ~GlContext() = default;

private:
  friend class CurrentContext;

  virtual void acquire() = 0;
  virtual void release() noexcept = 0;
};

/// Makes a context current on this thread for one scope.
class [[nodiscard]] CurrentContext {
public:
  explicit CurrentContext(GlContext& context) : context_{&context} { context.acquire(); }
  ~CurrentContext() { context_->release(); }
  CurrentContext(const CurrentContext&) = delete;
  CurrentContext& operator=(const CurrentContext&) = delete;

private:
  GlContext* context_;
};

/// Through EGL, with no display: on the NVIDIA card if `backend` is CUDA and its driver can draw, else through Mesa.
/// Throws std::runtime_error, naming the packages to install, if there is none to be had.
std::unique_ptr<GlContext> makeHeadlessContext(Backend backend);

/// Through Qt, on the window's own driver. Make and destroy it on the GUI thread.
std::unique_ptr<GlContext> makeQtContext();

/// What a Renderer needs, for QSurfaceFormat::setDefaultFormat before the QApplication is made.
QSurfaceFormat surfaceFormat();

/// Gives a program with no window the QGuiApplication that text needs, whatever DISPLAY holds, unless it has one.
/// Call it on the main thread, and keep the result until the last Renderer or Capture has gone.
[[nodiscard]] std::shared_ptr<void> startHeadlessQt();

}  // namespace fluxarium::render
