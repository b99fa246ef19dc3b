#include <fcntl.h>
#include <fmt/core.h>
#include <sys/wait.h>
#include <unistd.h>

#include <QApplication>
#include <cstdio>
#include <cstdlib>
#include <functional>
#include <sstream>

#include "app/commands.h"
#include "compute/device/cuda_diagnosis.h"
#include "compute/device/self_test.h"
#include "compute/scene/units.h"
#include "gui/application.h"
#include "render/diagnostics.h"
#include "render/gl_context.h"

namespace fluxarium {
namespace {

/// Prints each finding at once, so that a test which hangs or crashes leaves the earlier ones on the screen.
class Report {
public:
  static void section(std::string_view title) { fmt::print("{}\n", title); }
  static void fact(std::string_view label, const std::string& text) { row("", label, text); }
  static void pass(std::string_view label, const std::string& text) { row("ok", label, text); }

  /// Something that the program works without.
  static void note(std::string_view label, const std::string& cause, const std::string& cure) {
    row("note", label, cause + "\n" + cure);
  }

  void fail(std::string_view label, const std::string& cause, const std::string& cure = "") {
    ++failures_;
    row("FAIL", label, cause + "\n" + cure);
  }

  /// Runs `work`, and reports what it throws as a failure. Our exceptions carry their own cure.
  void attempt(std::string_view label, const std::function<void()>& work) {
    try {
      work();
    } catch (const std::exception& error) {
      fail(label, error.what());
    }
  }

  /// `test` returns what it found.
  void test(std::string_view label, const std::function<std::string()>& test) {
    attempt(label, [&] { pass(label, test()); });
  }

  int failures() const { return failures_; }

private:
  static void row(std::string_view verdict, std::string_view label, const std::string& text) {
    std::istringstream lines{text};
    for (std::string line; std::getline(lines, line); verdict = label = "") {
      fmt::print("  {:<5} {:<15} {}\n", verdict, label, line);
    }
    std::fflush(stdout);
  }

  int failures_ = 0;
};

std::string bytesText(std::size_t bytes) {
  return formatBytes(static_cast<double>(bytes));
}

void testExecutor(Report& report, Executor& executor) {
  const bool gpu = executor.backend() == Backend::Cuda;
  report.test("small kernel", [&] {
    testSmallKernel(executor);
    return fmt::format("out += 2 * in matches the host for 9 values{}", gpu ? " on 3 blocks of 3 threads" : "");
  });
  report.test("large kernel", [&] {
    testLargeKernel(executor);
    return fmt::format("out += 2 * in matches the host for {} values", kLargeSelfTestSize);
  });
  report.test("copy bandwidth", [&] {
    return fmt::format("{:.1f} GB/s, read plus written{}", measureCopyBandwidth(executor) / 1e9,
                       gpu ? "" : ", on one thread");
  });
}

void checkProcessor(Report& report) {
  Report::section("CPU");
  const auto cpu = makeCpuExecutor();
  Report::fact("device", cpu->deviceName());
  Report::fact("threads", std::to_string(cpu->threads()));
  Report::fact("memory", bytesText(cpu->freeBytes()) + " free");
  testExecutor(report, *cpu);
}

void describeCuda(const CudaFacts& facts) {
  const std::string release = facts.driverRelease.empty() ? "NVIDIA" : "NVIDIA " + facts.driverRelease;
  Report::fact("driver", facts.driverVersion == 0
                             ? "none"
                             : fmt::format("{}, for CUDA {}", release, cudaVersionText(facts.driverVersion)));
  Report::fact("runtime", facts.runtimeVersion == 0 ? "none: this is a CPU-only build"
                                                    : "CUDA " + cudaVersionText(facts.runtimeVersion));
  if (facts.deviceName.empty()) {
    Report::fact("device", "none");
    return;
  }
  Report::fact(
      "device",
      fmt::format("{}, compute capability {}{}", facts.deviceName, computeCapabilityText(facts.computeCapability),
                  facts.deviceCount > 1 ? fmt::format(" (the first of {})", facts.deviceCount) : ""));
  Report::fact("memory", bytesText(facts.memoryBytes));
}

/// The GPU's executor; null if there is none that works.
std::shared_ptr<Executor> checkCuda(Report& report) {
  Report::section("\nCUDA");
  CudaFacts facts = probeCuda();
  facts.runtimeVersion = cudaRuntimeVersion();
  describeCuda(facts);

  std::shared_ptr<Executor> cuda;
  const CudaDiagnosis diagnosis = diagnose(facts);
  if (diagnosis.usable) {
    report.attempt("start", [&] {
      cuda = makeCudaExecutor();
      Report::fact("free memory", bytesText(cuda->freeBytes()));
      testExecutor(report, *cuda);
    });
  } else if (diagnosis.gpuPresent) {
    report.fail("GPU", diagnosis.cause, diagnosis.cure);
  } else {
    Report::note("GPU", diagnosis.cause + ", so simulations run on the CPU", diagnosis.cure);
  }
  return cuda;
}

/// The displays that the environment names, such as "DISPLAY=:0"; empty if it names none.
std::string namedDisplays() {
  std::string names;
  for (const char* variable : {"WAYLAND_DISPLAY", "DISPLAY"}) {
    if (const char* value = std::getenv(variable); value != nullptr && *value != '\0') {
      names += fmt::format("{}{}={}", names.empty() ? "" : ", ", variable, value);
    }
  }
  return names;
}

/// A display that Qt cannot open ends the process, so a child tries first. Call this before any thread starts.
bool displayOpens() {
  constexpr unsigned kPatienceSeconds = 15;
  const pid_t child = fork();
  if (child == 0) {
    alarm(kPatienceSeconds);
    dup2(open("/dev/null", O_WRONLY), STDERR_FILENO);
    try {
      gui::makeApplication();
    } catch (const std::exception&) {
      // The display opened. The parent will meet this fault too, and can report it.
    }
    _exit(0);
  }
  int status = 0;
  return child > 0 && waitpid(child, &status, 0) == child && WIFEXITED(status) && WEXITSTATUS(status) == 0;
}

void checkContext(Report& report, render::GlContext& context, std::string_view route, Executor* cuda) {
  const render::CurrentContext current{context};
  const render::GlInfo gl = render::describeGl();
  Report::pass("context", fmt::format("OpenGL {}, {}", gl.version, route));
  Report::fact("renderer", fmt::format("{} by {}{}", gl.renderer, gl.vendor, gl.isSoftware ? ", in software" : ""));
  Report::fact("largest picture", fmt::format("{0} x {0}", gl.largestSide));
  if (cuda == nullptr) {
    Report::fact("interop", "not tested, as it needs CUDA");
  } else if (const render::InteropReport interop = render::testInterop(*cuda); interop.works) {
    Report::pass("interop", "OpenGL read back what CUDA wrote into its buffer");
  } else {
    report.fail("interop", interop.cause, interop.cure);
  }
}

/// The display's OpenGL if it can be had, since that decides whether the window gets interop; else EGL's.
void checkOpenGl(Report& report, bool displayWorks, Executor* cuda) {
  Report::section("\nOpenGL");
  const std::string displays = namedDisplays();
  if (displayWorks) {
    bool hadContext = false;
    report.attempt("context", [&] {
      const auto application = gui::makeApplication();
      const auto context = render::makeQtContext();
      hadContext = true;
      checkContext(report, *context, "on " + displays, cuda);
    });
    if (hadContext) {
      return;
    }
  } else if (displays.empty()) {
    Report::fact("display", "none; `fluxarium run` needs none");
  } else {
    Report::note("display", fmt::format("cannot open {}, so there can be no window", displays),
                 "Start from a desktop session, or connect with `ssh -X`. `fluxarium run` needs no display.");
  }
  report.attempt("context", [&] {
    const auto context = render::makeHeadlessContext(cuda == nullptr ? Backend::Cpu : Backend::Cuda);
    checkContext(report, *context, "through EGL", cuda);
  });
}

void checkFfmpeg(Report& report) {
  Report::section("\nVideo");
  const std::string cure = "Install Debian's ffmpeg:\n  sudo apt install ffmpeg";
  std::optional<render::FfmpegInfo> ffmpeg;
  try {
    ffmpeg = render::describeFfmpeg();
  } catch (const std::exception& error) {
    report.fail("ffmpeg", error.what(), "Install it afresh:\n  sudo apt install --reinstall ffmpeg");
    return;
  }
  if (!ffmpeg) {
    Report::note("ffmpeg", "not on the PATH, so recordings can only be numbered PNGs", cure);
    return;
  }
  Report::pass("ffmpeg", fmt::format("{} ({})", ffmpeg->version, ffmpeg->path.string()));
  for (const auto& encoder : ffmpeg->encoders) {
    if (encoder.present) {
      Report::pass(encoder.extension, encoder.name);
    } else {
      Report::note(encoder.extension, fmt::format("this ffmpeg has no {} encoder", encoder.name), cure);
    }
  }
}

}  // namespace

int doctorCommand() {
  const bool displayWorks = !namedDisplays().empty() && displayOpens();

  Report report;
  checkProcessor(report);
  const std::shared_ptr<Executor> cuda = checkCuda(report);
  checkOpenGl(report, displayWorks, cuda.get());
  checkFfmpeg(report);

  if (report.failures() > 0) {
    fmt::print("\n{} failed.\n", report.failures() == 1 ? "1 check" : fmt::format("{} checks", report.failures()));
    return kExitFailed;
  }
  fmt::print("\nAll checks passed. Simulations will run on the {}.\n", cuda ? "GPU" : "CPU");
  return kExitDone;
}

}  // namespace fluxarium
