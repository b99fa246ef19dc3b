#include "render/video/process.h"

#include <fmt/core.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstdlib>
#include <cstring>
#include <sstream>
#include <system_error>

namespace fluxarium::render {
namespace {

/// Returns an errno value, or zero.
int spawn(pid_t& id, std::vector<std::string> words, int input, int output) {
  std::vector<char*> pointers;
  pointers.reserve(words.size() + 1);
  for (std::string& word : words) {
    pointers.push_back(word.data());
  }
  pointers.push_back(nullptr);

  posix_spawn_file_actions_t files;
  posix_spawn_file_actions_init(&files);
  posix_spawn_file_actions_adddup2(&files, input, STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&files, output, STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&files, output, STDERR_FILENO);

  sigset_t noSignals;
  sigemptyset(&noSignals);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setsigmask(&attributes, &noSignals);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGMASK);

  const int error = posix_spawn(&id, words.front().c_str(), &files, &attributes, pointers.data(), environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&files);
  return error;
}

}  // namespace

std::optional<std::filesystem::path> findProgram(const std::string& name) {
  const char* const variable = std::getenv("PATH");
  std::istringstream folders{variable != nullptr ? variable : "/usr/local/bin:/usr/bin:/bin"};
  for (std::string folder; std::getline(folders, folder, ':');) {
    std::filesystem::path candidate = std::filesystem::path{folder} / name;
    std::error_code ignored;
    if (!folder.empty() && std::filesystem::is_regular_file(candidate, ignored) &&
        access(candidate.c_str(), X_OK) == 0) {
      return candidate;
    }
  }
  return std::nullopt;
}

void Process::Descriptor::reset(int number) {
  if (number_ >= 0) {
    close(number_);
  }
  number_ = number;
}

Process::Process(const std::filesystem::path& program, std::vector<std::string> arguments) {
  const auto failure = [&](int error) {
    return std::system_error{error, std::generic_category(), "cannot start " + program.string()};
  };
  // Unlike a pipe, a socket can be written without SIGPIPE, and a file in memory never fills and blocks the child.
  std::array<int, 2> ends{};
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) {
    throw failure(errno);
  }
  input_.reset(ends[0]);
  Descriptor childsEnd;
  childsEnd.reset(ends[1]);
  output_.reset(memfd_create("child-output", MFD_CLOEXEC));
  if (output_.get() < 0) {
    throw failure(errno);
  }
  arguments.insert(arguments.begin(), program.string());
  if (const int error = spawn(id_, std::move(arguments), childsEnd.get(), output_.get()); error != 0) {
    throw failure(error);
  }
}

Process::~Process() {
  reap();
}

bool Process::write(std::span<const std::byte> bytes) {
  while (!bytes.empty()) {
    const ssize_t sent = send(input_.get(), bytes.data(), bytes.size(), MSG_NOSIGNAL);
    if (sent >= 0) {
      bytes = bytes.subspan(sent);
    } else if (errno != EINTR) {
      return false;
    }
  }
  return true;
}

int Process::reap() {
  input_.reset();
  int status = 0;
  while (id_ > 0 && waitpid(id_, &status, 0) < 0 && errno == EINTR) {
  }
  id_ = 0;
  return status;
}

Process::Outcome Process::finish() {
  Outcome outcome;
  const int status = reap();
  if (WIFSIGNALED(status)) {
    outcome.failure = fmt::format("was stopped by a signal ({})", strsignal(WTERMSIG(status)));
  } else if (WEXITSTATUS(status) != 0) {
    outcome.failure = fmt::format("exited with status {}", WEXITSTATUS(status));
  }
  std::array<char, 4096> block{};
  while (true) {
    const ssize_t got = pread(output_.get(), block.data(), block.size(), static_cast<off_t>(outcome.output.size()));
    if (got <= 0) {
      return outcome;
    }
    outcome.output.append(block.data(), got);
  }
}

}  // namespace fluxarium::render
