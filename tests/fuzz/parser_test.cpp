#include <gtest/gtest.h>

#include <array>
#include <random>

#include "compute/scene/input_error.h"
#include "tests/fuzz/parsers.h"

namespace fluxarium::test {
namespace {

/// One slip of an editor, a spreadsheet or a disk.
void damage(std::string& bytes, std::mt19937& random) {
  constexpr std::array kPieces{",", ";",    "\t", "\r", "\n", "\"", "'", "[",     "]",   "{",           "}",
                               "=", ".",    ":",  "/",  "#",  "-",  "0", "1e999", "nan", "99999999999", "\xEF\xBB\xBF",
                               "é", "\xC3", " "};
  const std::size_t at = random() % (bytes.size() + 1);
  const std::size_t length = 1 + random() % 8;
  switch (random() % 5) {
    case 0:
      bytes.erase(at, length);
      break;
    case 1:
      bytes.insert(at, bytes.substr(random() % (bytes.size() + 1), 4 * length));
      break;
    case 2:
      bytes.replace(at, 1, 1, static_cast<char>(random()));
      break;
    default:
      bytes.insert(at, kPieces.at(random() % kPieces.size()));
  }
}

class Parsers : public testing::TestWithParam<std::size_t> {};

TEST_P(Parsers, DamagedInputIsReadConsistentlyOrRefusedWithAMessage) {
  const Parser& parser = parsers()[GetParam()];
  std::mt19937 random{1};
  int refused = 0;
  for (const std::string& sample : parser.samples) {
    ASSERT_NO_THROW(parser.check(sample)) << sample;
    for (int trial = 0; trial < 2000; ++trial) {
      std::string bytes = sample;
      for (int slip = 0; slip <= trial % 4; ++slip) {
        damage(bytes, random);
      }
      try {
        parser.check(bytes);
      } catch (const InputError& error) {
        ASSERT_STRNE(error.what(), "");
        ++refused;
      } catch (const std::exception& error) {
        FAIL() << error.what() << ", for " << testing::PrintToString(bytes);
      }
    }
  }
  EXPECT_GT(refused, 0);
}

INSTANTIATE_TEST_SUITE_P(Of, Parsers, testing::Range<std::size_t>(0, parsers().size()),
                         [](const auto& each) { return std::string{parsers()[each.param].name}; });

}  // namespace
}  // namespace fluxarium::test
