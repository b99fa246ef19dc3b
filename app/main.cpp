#include <csignal>
#include <cstdio>
#include <exception>

#include "app/commands.h"
#include "app/options.h"
#include "compute/scene/input_error.h"

namespace fluxarium {
namespace {

int dispatch(const Options& options) {
  switch (options.verb) {
    case Verb::Run:
      return runCommand(options);
    case Verb::Sweep:
      return sweepCommand(options);
    case Verb::Scenes:
      return scenesCommand(options);
    case Verb::Doctor:
      return doctorCommand();
    case Verb::Validate:
      return validateCommand(options);
    case Verb::Bench:
      return benchCommand(options);
    case Verb::Window:
      break;
  }
  return windowCommand(options);
}

}  // namespace
}  // namespace fluxarium

int main(int argc, char** argv) {
  std::signal(SIGXFSZ, SIG_IGN);  // A limit on file size then fails the write, which is reported like a full disk.
  try {
    const auto options = fluxarium::parseCommandLine(argc, argv);
    return options ? fluxarium::dispatch(*options) : fluxarium::kExitDone;
  } catch (const fluxarium::InputError& error) {
    std::fprintf(stderr, "fluxarium: %s\n", error.what());
    return fluxarium::kExitBadInput;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "fluxarium: %s\n", error.what());
    return fluxarium::kExitFailed;
  }
}
