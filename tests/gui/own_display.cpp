#include "tests/gui/own_display.h"

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstdlib>
#include <string>

namespace fluxarium::gui {

OwnDisplay::OwnDisplay() {
  std::array<int, 2> ends{};
  if (std::getenv("FLUXARIUM_KEEP_DISPLAY") != nullptr || pipe(ends.data()) != 0) {
    return;
  }
  const std::string writingEnd = std::to_string(ends[1]);
  server_ = fork();
  if (server_ == 0) {
    prctl(PR_SET_PDEATHSIG, SIGTERM);  // It must not outlive a test that crashes.
    const int nowhere = open("/dev/null", O_WRONLY);
    dup2(nowhere, STDOUT_FILENO);
    dup2(nowhere, STDERR_FILENO);
    execlp("Xvfb", "Xvfb", "-displayfd", writingEnd.c_str(), "-screen", "0", "1920x1200x24", "-nolisten", "tcp",
           "-noreset", nullptr);
    _exit(EXIT_FAILURE);
  }
  close(ends[1]);
  // The server writes the number that it has found free, once it is ready.
  std::string name = ":";
  for (char digit = 0; read(ends[0], &digit, 1) == 1 && digit != '\n';) {
    name += digit;
  }
  close(ends[0]);
  if (name.size() > 1) {
    setenv("DISPLAY", name.c_str(), 1);
    setenv("QT_QPA_PLATFORM", "xcb", 1);
  }
}

OwnDisplay::~OwnDisplay() {
  if (server_ > 0) {
    kill(server_, SIGTERM);
    waitpid(server_, nullptr, 0);
  }
}

}  // namespace fluxarium::gui
