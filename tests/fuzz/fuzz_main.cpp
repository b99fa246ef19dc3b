// libFuzzer's entry points, for the parser that FLUXARIUM_PARSER names. With none named, it lists them.
#include <algorithm>
#include <cstdint>
#include <iostream>

#include "compute/scene/input_error.h"
#include "tests/fuzz/parsers.h"
#include "tests/support/files.h"

namespace {

using fluxarium::test::Parser;
using fluxarium::test::parsers;

const Parser* chosen = nullptr;

}  // namespace

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerInitialize(int* /*count*/, char*** /*arguments*/) {
  const char* name = std::getenv("FLUXARIUM_PARSER");
  const auto found = std::ranges::find(parsers(), name != nullptr ? name : "", &Parser::name);
  if (found == parsers().end()) {
    for (const Parser& parser : parsers()) {
      std::cout << parser.name << '\n';
    }
    std::exit(name == nullptr ? 0 : 2);
  }
  chosen = &*found;
  const char* corpus = std::getenv("FLUXARIUM_CORPUS");
  for (std::size_t index = 0; corpus != nullptr && index < chosen->samples.size(); ++index) {
    fluxarium::test::writeFile(std::filesystem::path{corpus} / std::to_string(index), chosen->samples[index]);
  }
  return 0;
}

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  try {
    chosen->check({bytes, bytes + size});
  } catch (const fluxarium::InputError&) {
    // A refusal is a right answer.
  }
  return 0;
}
