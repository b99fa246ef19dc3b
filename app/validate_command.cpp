#include "app/commands.h"
#include "app/common.h"

namespace fluxarium {

int validateCommand(const Options& options) {
  const auto cases = selectCases(&Solver::validationCases, options.input);
  const BackendChoice backend = announceBackend(options);
  int passed = 0;
  int failed = 0;
  for (const auto& [solver, each] : cases) {
    fmt::print("{}: {}\n  {:<42}{:>10}{:>10}{:>11}\n", each.name, each.description, "", "expected", "got", "tolerance");
    for (const Check& check : each.run(*backend.executor)) {
      const std::string tolerance =
          check.rule == Check::Rule::AtMost ? "or less" : fmt::format("{:.3g}", check.tolerance);
      fmt::print("  {:<42}{:>10.6g}{:>10.{}g}{:>11} {:<4} {}\n", check.name, check.expected, check.got,
                 std::abs(check.got) < 100 ? 3 : 6, tolerance, check.unit, check.passed() ? "pass" : "FAIL");
      ++(check.passed() ? passed : failed);
    }
    fmt::print("\n");
    std::fflush(stdout);
  }
  fmt::print("{} passed, {} failed\n", passed, failed);
  return failed == 0 ? kExitDone : kExitFailed;
}

}  // namespace fluxarium
