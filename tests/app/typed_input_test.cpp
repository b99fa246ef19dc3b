#include <fmt/core.h>

#include "tests/app/command_line.h"

namespace fluxarium {
namespace {

namespace fs = std::filesystem;

/// The files of the saved runs' samples: a scene of water with a table of its motion, and a deck with an include.
class TypedInput : public CommandLine {
protected:
  void copySamples(const std::string& into, QByteArray (*change)(QByteArray)) const {
    fs::create_directories(folder / into);
    for (const char* name : {"water.toml", "shake.csv", "waves.toml", "map.toml", "FLOOD.DATA", "rock.inc"}) {
      const std::string text = readFile(fs::path{"tests/compute/saved/samples"} / name);
      writeFile(folder / into / name, change(QByteArray::fromStdString(text)).toStdString());
    }
  }

  std::string seriesOf(const std::string& input, const std::string& before = {}) const {
    const Outcome outcome = run(fmt::format("run '{}' --steps 12 --out out", input), before);
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    return readFile(folder / "out/series.csv");
  }

  static constexpr std::array kInputs{"water.toml", "waves.toml", "map.toml", "FLOOD.DATA"};
};

TEST_F(TypedInput, FilesFromAWindowsEditorInAFolderWithAccentsGiveTheSameResults) {
  copySamples("clean", [](QByteArray text) { return text; });
  copySamples("Mes données (été)", [](QByteArray text) {
    return QByteArray{"\xEF\xBB\xBF" + text.replace(" = ", "\t=\t").replace("\n", " \t\r\n\r\n")};
  });

  for (const std::string input : kInputs) {
    EXPECT_EQ(seriesOf("Mes données (été)/" + input), seriesOf("clean/" + input)) << input;
  }
}

TEST_F(TypedInput, ExtensionsMayBeInAnyLetterCase) {
  copySamples(".", [](QByteArray text) { return text; });
  fs::copy(folder / "waves.toml", folder / "WAVES.TOML");
  fs::copy(folder / "FLOOD.DATA", folder / "flood.data");

  EXPECT_EQ(seriesOf("WAVES.TOML"), seriesOf("waves.toml"));
  EXPECT_EQ(seriesOf("flood.data"), seriesOf("FLOOD.DATA"));
}

TEST_F(TypedInput, AGermanLocaleChangesNoFile) {
  copySamples(".", [](QByteArray text) { return text; });
  const std::string german = "export LOCPATH=$PWD LC_ALL=de_DE.UTF-8";
  run("--version", "localedef -i de_DE -f UTF-8 ./de_DE.UTF-8\n" + german + "\nlocale decimal_point >mark");
  ASSERT_EQ(readFile(folder / "mark"), ",\n");

  for (const std::string input : kInputs) {
    // A picture starts Qt, which takes up the locale.
    const std::string command =
        "run " + input + " --steps 12 --size 320x240 --screenshot a.png --export a.csv --out out";
    const auto resultsIn = [&](const std::string& locale) {
      EXPECT_EQ(run(command, locale).status, 0) << input;
      return readFile(folder / "out/series.csv") + readFile(folder / "a.csv") + readFile(folder / "a.png");
    };
    EXPECT_TRUE(resultsIn(german) == resultsIn("export LC_ALL=C.UTF-8")) << input;
  }
}

TEST_F(TypedInput, NamesStayTextForSpreadsheetsAndForFfmpeg) {
  writeFile(folder / "a.toml", R"toml(solver = "fdtd"
title = "<b>%d</b> '$(touch x)' {0}"
domain = { min = [0, 0], max = ["600000 um", "600000 µm"], cell = "1 CM" }
source = [{ at = [0.3, 0.3], frequency = "1 ghz" }]
probe = [{ name = "+cmd|' /C calc'!A0", at = [0.4, 0.3] }, { name = "a,\"b", at = [0.4, 0.3] }]
)toml");
  const Outcome outcome = run("run a.toml --steps 9 --out . --size 320x240 '--record=-i a:%d;$x.mp4'");

  ASSERT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_EQ(lines("series.csv").front(), R"(time,'+cmd|' /C calc'!A0,"a,""b")");
  EXPECT_THAT(files(), ElementsAre("-i a:%d;$x.mp4", "a.toml", "series.csv", "summary.json"));
}

TEST_F(TypedInput, WhatIsPastTheLimitsIsRefused) {
  std::string crowd = "solver = \"fdtd\"\n";
  for (int probe = 0; probe <= 10'000; ++probe) {
    crowd += "[[probe]]\n";
  }
  for (const auto& [text, cause] : {std::pair{std::string(17'000'000, ' '), "over 16 MB"},
                                    {"a = " + std::string(100'000, '['), "nest"},
                                    {QByteArray{"a."}.repeated(100'000).toStdString() + "a = 1", "nest"},
                                    {crowd, "more than 10000"}}) {
    writeFile(folder / "a.toml", text);
    const Outcome outcome = run("run a.toml --steps 1");

    EXPECT_EQ(outcome.status, 2) << cause;
    EXPECT_THAT(outcome.err, HasSubstr(cause));
  }
}

}  // namespace
}  // namespace fluxarium
