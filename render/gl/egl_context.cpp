#include <epoxy/egl.h>
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <stdexcept>
#include <vector>

#include "render/gl_context.h"

namespace fluxarium::render {
namespace {

class EglContext final : public GlContext {
public:
  EglContext(EGLDisplay display, EGLContext context) : display_{display}, context_{context} {}
  // The display is not terminated: EGL gives the same one to every context on the device.
  ~EglContext() override { eglDestroyContext(display_, context_); }
  EglContext(const EglContext&) = delete;
  EglContext& operator=(const EglContext&) = delete;

private:
  void acquire() override {
    if (eglBindAPI(EGL_OPENGL_API) == EGL_FALSE ||
        eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, context_) == EGL_FALSE) {
      throw std::runtime_error(fmt::format("cannot draw through EGL: error {:#06x}", eglGetError()));
    }
  }

  void release() noexcept override {
    eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    eglReleaseThread();
  }

  EGLDisplay display_;
  EGLContext context_;
};

/// libepoxy would abort on a missing extension, and looks for these among those of the current display.
template <class Function>
Function lookUp(const char* name) {
  return reinterpret_cast<Function>(eglGetProcAddress(name));
}

/// Somewhere to draw. Lower ranks are tried first.
struct Candidate {
  int rank = 0;
  EGLenum platform = EGL_PLATFORM_DEVICE_EXT;
  void* device = nullptr;
};

std::vector<Candidate> candidatesFor(Backend backend) {
  constexpr int kSolversCard = 0;
  constexpr int kOtherCudaCard = 1;
  constexpr int kMesaDefault = 2;
  constexpr int kAnyDevice = 3;
  std::vector<Candidate> candidates{{kMesaDefault, EGL_PLATFORM_SURFACELESS_MESA, nullptr}};

  const auto queryDevices = lookUp<PFNEGLQUERYDEVICESEXTPROC>("eglQueryDevicesEXT");
  const auto queryString = lookUp<PFNEGLQUERYDEVICESTRINGEXTPROC>("eglQueryDeviceStringEXT");
  const auto queryAttribute = lookUp<PFNEGLQUERYDEVICEATTRIBEXTPROC>("eglQueryDeviceAttribEXT");
  std::array<EGLDeviceEXT, 64> devices{};
  EGLint count = 0;
  if (queryDevices == nullptr || queryString == nullptr || queryAttribute == nullptr ||
      queryDevices(devices.size(), devices.data(), &count) == EGL_FALSE) {
    return candidates;
  }
  for (EGLint i = 0; i < count; ++i) {
    const char* const extensions = queryString(devices.at(i), EGL_EXTENSIONS);
    int rank = kAnyDevice;
    if (backend == Backend::Cuda && extensions != nullptr &&
        std::string_view{extensions}.find("EGL_NV_device_cuda") != std::string_view::npos) {
      EGLAttrib ordinal = -1;
      queryAttribute(devices.at(i), EGL_CUDA_DEVICE_NV, &ordinal);
      rank = ordinal == 0 ? kSolversCard : kOtherCudaCard;
    }
    candidates.push_back({rank, EGL_PLATFORM_DEVICE_EXT, devices.at(i)});
  }
  std::ranges::stable_sort(candidates, {}, &Candidate::rank);
  return candidates;
}

std::unique_ptr<GlContext> tryContext(const Candidate& candidate) {
  const auto getDisplay = lookUp<PFNEGLGETPLATFORMDISPLAYEXTPROC>("eglGetPlatformDisplayEXT");
  EGLDisplay display = getDisplay != nullptr ? getDisplay(candidate.platform, candidate.device, nullptr) : nullptr;
  if (display == EGL_NO_DISPLAY || eglInitialize(display, nullptr, nullptr) == EGL_FALSE ||
      eglBindAPI(EGL_OPENGL_API) == EGL_FALSE) {
    return nullptr;
  }
  constexpr std::array<EGLint, 5> kConfig{EGL_SURFACE_TYPE, EGL_PBUFFER_BIT, EGL_RENDERABLE_TYPE, EGL_OPENGL_BIT,
                                          EGL_NONE};
  EGLConfig config = nullptr;
  EGLint found = 0;
  if (eglChooseConfig(display, kConfig.data(), &config, 1, &found) == EGL_FALSE || found == 0) {
    return nullptr;
  }
  constexpr std::array<EGLint, 7> kVersion{
      EGL_CONTEXT_MAJOR_VERSION,           3,       EGL_CONTEXT_MINOR_VERSION, 3, EGL_CONTEXT_OPENGL_PROFILE_MASK,
      EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT, EGL_NONE};
  EGLContext context = eglCreateContext(display, config, EGL_NO_CONTEXT, kVersion.data());
  return context == EGL_NO_CONTEXT ? nullptr : std::make_unique<EglContext>(display, context);
}

}  // namespace

std::unique_ptr<GlContext> makeHeadlessContext(Backend backend) {
  // Mesa would warn about each card that it cannot open on its way to one that it can.
  setenv("EGL_LOG_LEVEL", "fatal", 0);
  if (epoxy_has_egl()) {
    for (const Candidate& candidate : candidatesFor(backend)) {
      if (auto context = tryContext(candidate)) {
        return context;
      }
    }
  }
  throw std::runtime_error(
      "cannot draw without a display: no EGL driver offers OpenGL 3.3. Install one with: "
      "sudo apt-get install libegl1 libegl-mesa0 libgl1-mesa-dri");
}

}  // namespace fluxarium::render
