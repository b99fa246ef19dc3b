#include "compute/io/table_file.h"

#include <gmock/gmock.h>

#include "tests/compute/scene/error_of.h"
#include "tests/support/files.h"

namespace fluxarium {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

Table tableOf(std::string_view text) {
  const test::TemporaryFolder folder;
  test::writeFile(folder / "a.csv", text);
  return readTable(folder / "a.csv");
}

TEST(TableFile, EveryUsualWayOfSavingGivesTheSameNumbers) {
  for (const char* text : {
           "0,-1.5\n0.25,2e3\n",
           "time,angle\n0,-1.5\n0.25,2000",
           "\uFEFF0,-1.5\r\n0.25,2000\r\n",
           "0,-1.5\r.25,+2000.\r",
           "# made by the rig, 2 runs\n\n0, -1.5  # start\n\n0.25, 2000\n,,\n",
           "Zeit;Winkel\n0;-1,5\n0,25;2,0E+03\n;\n",
           "sep=;\n0;-1.5;\n0.25;2000;\n",
           "time (s)\troll angle\n0\t-1,5\n0,25\t2000\n",
           "  time (s)   angle\n   0    -1.5\n 0.25 \t 2000\n",
           "time,angle,note\n0,-1.5\n0.25,2000,checked\n",
           "0 -1,5\n0,25 2000\n",
           "\"time\",\"angle\"\n\"0\",\"-1,5\"\n\"0,25\",\"2000\"\n",
           "Roll test 3,,\ntime,angle,\ns,deg,\n0,\u22121.5,\n0.25,2000,\n",
           ",time,angle\n,0,-1.5\n,0.25,2000\n",
       }) {
    EXPECT_THAT(tableOf(text).columns, ElementsAre(ElementsAre(0, 0.25), ElementsAre(-1.5, 2000))) << text;
  }
}

TEST(TableFile, TheHeaderIsTheLineThatNamesEachColumn) {
  EXPECT_THAT(tableOf("Title\nt,\"a, \"\"b\"\"\"\ns,m\n0,1\n").header, ElementsAre("t", "a, \"b\""));
  EXPECT_THAT(tableOf("t,a,note\n0,5,\n1,6,checked\n").header, ElementsAre("t", "a"));
  EXPECT_THAT(tableOf("0,1\n").header, ElementsAre());
  EXPECT_THAT(tableOf("Title\nt,a\ns,[kPa]\n0,1\n").units, ElementsAre("s", "[kPa]"));
  EXPECT_THAT(tableOf("t,a\n0,1\n").units, ElementsAre());
}

TEST(TableFile, WhatIsNotClearIsRefusedWithItsLine) {
  const std::vector<std::pair<const char*, const char*>> cases{
      {"", "a.csv: it holds no numbers"},
      {"time,angle\n", "a.csv:1: expected rows of numbers"},
      {"0,1\r\n\r\n1,x\r\n", "a.csv:3: column 2: expected a finite number, got \"x\""},
      {"0,1\n1,nan\n", "a.csv:2: column 2"},
      {"0,1,2\n1,,3\n", "a.csv:2: column 2"},
      {"t,a\n,1\n1,2\n", "a.csv:2: column 1"},
      {"t,a\nn/a,1\n1,2\n", "a.csv:2: column 1: expected a finite number, got \"n/a\""},
      {"t,a\n\uFF10,\uFF11\n1,2\n", "a.csv:2: column 1"},
      {"0,1\n#DIV/0!,2\n", "a.csv:2: column 1"},
      {"0,1\n#N/A,2\n", "a.csv:2: column 1"},
      {"0,1\n,2\n", "a.csv:2: column 1"},
      {"0,1\n1\n", "a.csv:2: this row has 1 value, but the first has 2"},
      {"0,l.5\n1,2\n", "a.csv:1: column 2"},
      {"0.0.,1.5\n1,2\n", "a.csv:1: column 1"},
      {"0 s,1 m\n1,2\n", "a.csv:1: "},
      {"t,a\n0,5,1,5\n1,5,2,5\n",
       "a.csv:2: this row has 4 values, but the header names 2 columns; with decimal commas"},
      {"0;1.234,5\n", "a.csv:1: "},
      {"0,5;1\n1,5;1.234\n", "a.csv:2: \"1.234\" has a point, but numbers before it have a comma"},
      {"0\t900\n1\t1,200\n", "a.csv:2: a comma here may be a decimal comma or a thousands separator"},
      {"0,1\n1,2\nmean,1.5\n", "a.csv:3: column 1"},
      {"\xFF\xFE"
       "0",
       "UTF-16"},
  };
  for (const auto& [text, cause] : cases) {
    EXPECT_THAT(test::errorOf([given = text] { tableOf(given); }), HasSubstr(cause)) << text;
  }
}

}  // namespace
}  // namespace fluxarium
