#include "tests/app/program.h"

#include <fmt/core.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <sstream>
#include <thread>

namespace fluxarium::test {

pid_t Program::start(const std::string& arguments, const std::string& before) const {
  const auto program = std::filesystem::read_symlink("/proc/self/exe").replace_filename("fluxarium");
  std::string script =
      fmt::format("cd '{}'; unset DISPLAY WAYLAND_DISPLAY; {}\nexec '{}' {} >'{}' 2>'{}'", folder.path().string(),
                  before, program.string(), arguments, (streams_ / "out").string(), (streams_ / "err").string());
  std::string shell = "/bin/sh";
  std::string flag = "-c";
  const std::array<char*, 4> words{shell.data(), flag.data(), script.data(), nullptr};
  pid_t process = 0;
  if (posix_spawn(&process, shell.c_str(), nullptr, nullptr, words.data(), environ) != 0) {
    throw std::runtime_error("cannot start a shell");
  }
  return process;
}

Outcome Program::finish(pid_t process) const {
  int status = 0;
  waitpid(process, &status, 0);
  return {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status), readFile(streams_ / "out"),
          readFile(streams_ / "err")};
}

void Program::awaitFile(const std::string& file) const {
  while (!std::filesystem::exists(folder / file)) {
    std::this_thread::sleep_for(std::chrono::milliseconds{10});
  }
}

std::vector<std::string> Program::lines(const std::string& file) const {
  std::istringstream text{readFile(folder / file)};
  std::vector<std::string> result;
  for (std::string line; std::getline(text, line);) {
    result.push_back(line);
  }
  return result;
}

std::vector<std::string> Program::files() const {
  std::vector<std::string> names;
  for (const auto& entry : std::filesystem::recursive_directory_iterator{folder.path()}) {
    if (entry.is_regular_file()) {
      names.push_back(entry.path().lexically_relative(folder.path()));
    }
  }
  std::ranges::sort(names);
  return names;
}

}  // namespace fluxarium::test
