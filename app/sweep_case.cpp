#include "app/sweep_case.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <fstream>
#include <thread>
#include <utility>

#include "compute/run/interrupt_watch.h"
#include "compute/scene/input_error.h"

namespace fluxarium {
namespace {

namespace fs = std::filesystem;

pid_t spawn(std::vector<std::string>& words, const fs::path& log, int lock) {
  std::vector<char*> pointers(words.size() + 1);
  std::ranges::transform(words, pointers.begin(), [](std::string& word) { return word.data(); });
  const int output = open(log.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
  if (output < 0) {
    throw std::system_error{errno, std::generic_category(), "cannot write " + log.string()};
  }
  const pid_t parent = getpid();
  const pid_t child = fork();  // posix_spawn has no way to ask for the parent's death signal.
  if (child == 0) {
    if (prctl(PR_SET_PDEATHSIG, SIGKILL) == 0 && getppid() == parent && dup2(output, STDOUT_FILENO) >= 0 &&
        dup2(output, STDERR_FILENO) >= 0 && fcntl(lock, F_SETFD, 0) == 0) {
      execv(pointers.front(), pointers.data());
    }
    _exit(127);
  }
  const int error = errno;
  close(output);
  if (child < 0) {
    throw std::system_error{error, std::generic_category(), "cannot start a case"};
  }
  return child;
}

int awaitEnd(pid_t child) {
  int status = 0;
  for (bool isTold = false;; std::this_thread::sleep_for(std::chrono::milliseconds{5})) {
    const pid_t ended = waitpid(child, &status, WNOHANG);
    if (ended == child) {
      return status;
    }
    if (ended < 0 && errno != EINTR) {
      throw std::system_error{errno, std::generic_category(), "cannot wait for a case"};
    }
    if (InterruptWatch::interrupted() && !std::exchange(isTold, true)) {
      kill(child, SIGTERM);
    }
  }
}

/// Empty if there is none.
std::string firstErrorIn(const fs::path& log) {
  constexpr std::string_view kPrefix = "fluxarium: ";
  std::ifstream file{log};
  for (std::string line; std::getline(file, line);) {
    if (line.starts_with(kPrefix)) {
      return line.substr(kPrefix.size());
    }
  }
  return {};
}

}  // namespace

std::vector<std::string> runArgumentsOf(const Options& options, const fs::path& folder) {
  std::vector<std::string> words;
  const auto add = [&](std::string_view option, const auto& value) {
    words.push_back(fmt::format("{}={}", option, value));
  };
  const auto addFile = [&](std::string_view option, const fs::path& name) {
    if (name.has_parent_path()) {
      throw InputError(fmt::format("{} {}: each case writes this in its own folder, so give a name with no folder",
                                   option, name.string()));
    }
    if (!name.empty()) {
      add(option, (folder / name).string());
    }
  };
  const auto addTime = [&](std::string_view option, std::optional<double> seconds) {
    if (seconds && std::isfinite(*seconds)) {
      add(option, *seconds);
    }
  };
  for (const std::string& assignment : options.assignments) {
    add("--set", assignment);
  }
  const Goal goal = options.goal.value_or(Goal{});
  if (goal.steps != Goal{}.steps) {
    add("--steps", goal.steps);
  }
  addTime("--until", goal.until);
  addTime("--export-every", options.exportEvery);
  addTime("--record-every", options.recordEvery);
  for (const fs::path& name : options.exports) {
    addFile("--export", name);
  }
  addFile("--save", options.save);
  addFile("--screenshot", options.screenshot);
  addFile("--record", options.record);
  if (!options.record.empty()) {
    add("--fps", options.fps);
  }
  if (options.canvas) {
    add("--size", fmt::format("{}x{}", options.canvas->width, options.canvas->height));
  }
  if (options.replay) {
    words.emplace_back("--replay");
  }
  return words;
}

std::string runChild(std::vector<std::string> arguments, const fs::path& log, int lock) {
  static const std::string kProgram = fs::read_symlink("/proc/self/exe");
  arguments.insert(arguments.begin(), kProgram);
  const int status = awaitEnd(spawn(arguments, log, lock));
  if (WIFSIGNALED(status)) {
    return fmt::format("it was stopped by a signal ({})", strsignal(WTERMSIG(status)));
  }
  if (WEXITSTATUS(status) == 0) {
    return {};
  }
  const std::string cause = firstErrorIn(log);
  return cause.empty() ? fmt::format("it exited with status {}", WEXITSTATUS(status)) : cause;
}

}  // namespace fluxarium
