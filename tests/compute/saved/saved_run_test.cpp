#include "compute/saved/saved_run.h"

#include <gmock/gmock.h>

#include <cmath>
#include <future>

#include "compute/io/table_file.h"
#include "compute/run/runner.h"
#include "compute/run/simulation.h"
#include "compute/saved/seal.h"
#include "compute/saved/sha256.h"
#include "compute/saved/value_text.h"
#include "compute/solvers.h"
#include "tests/support/executors.h"
#include "tests/support/files.h"

namespace fluxarium {
namespace {

namespace fs = std::filesystem;
using test::readFile;
using test::writeFile;
using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

fs::path sample(const std::string& name) {
  return fs::path{"tests/compute/saved/samples"} / name;
}

/// A runner, with its samples.
class Driven {
public:
  explicit Driven(std::shared_ptr<Executor> executor = makeCpuExecutor(1)) : runner{std::move(executor)} {}

  void resume(SavedRun saved) {
    series = std::move(saved.series);
    runner.resume(std::move(saved.checkpoint));
  }

  void step(std::int64_t steps) {
    runner.run({.steps = steps});
    await<event::Arrived>();
  }

  SavedRun saved() {
    runner.checkpoint();
    Checkpoint checkpoint = await<event::SetAside>().checkpoint();
    return {std::move(checkpoint), series};
  }

  Runner runner;
  SeriesTable series;

private:
  template <class Wanted>
  Wanted await() {
    std::optional<Wanted> wanted;
    const auto handle = [&]<class Kind>(const Kind& event) {
      if constexpr (std::is_same_v<Kind, Wanted>) {
        wanted = event;
      } else if constexpr (std::is_same_v<Kind, Samples>) {
        series.append(event);
      } else if constexpr (requires { event.columns; }) {
        series.setColumns(event.columns);
      } else if constexpr (requires { event.error; }) {
        std::rethrow_exception(event.error);
      }
    };
    while (!wanted) {
      for (const Event& event : runner.takeEvents(std::chrono::milliseconds{100})) {
        std::visit(handle, event);
      }
    }
    return *wanted;
  }
};

std::string refusalOf(const fs::path& path) {
  try {
    readSavedRun(path);
  } catch (const InputError& error) {
    return error.what();
  }
  return {};
}

class SavedRuns : public testing::Test {
protected:
  SavedRuns() { setenv("XDG_CACHE_HOME", (folder / "cache").c_str(), 1); }

  /// Copies the samples' scenes into the folder "project".
  fs::path project() const {
    fs::copy(sample(""), folder / "project");
    return folder / "project";
  }

  static SavedRun started(const fs::path& input) {
    Driven run;
    run.runner.load(openScene(input));
    run.step(2);
    return run.saved();
  }

  test::TemporaryFolder folder;
};

TEST(ExactText, ReadsBackToTheSameBits) {
  const std::string awkward{"a \"b\" \\n\n\t\0 [1, 2] \xE9", 20};
  for (const Value& value : {Value{0.1 + 0.2}, Value{5e-324}, Value{-1.7976931348623157e308}, Value{false}, Value{true},
                             Value{awkward}, Value{std::string{"true"}}, Value{std::string{}}, Value{Value::List{}},
                             Value{Value::List{{Value::List{{1.0}, {awkward}}}, {Value::List{}}}}}) {
    EXPECT_EQ(fromExactText(exactText(value)), value) << exactText(value);
  }
  EXPECT_TRUE(std::signbit(fromExactText(exactText(Value{-0.0}))->number()));
  for (const char* spoilt : {"", "[1", "[1 2]", "\"a", "1 m"}) {
    EXPECT_FALSE(fromExactText(spoilt)) << spoilt;
  }
}

TEST(Sha256, IsTheStandardOne) {
  EXPECT_EQ(sha256Of("abc"), "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad");
}

TEST_F(SavedRuns, EveryCutAndEveryAlteredByteIsRefused) {
  const fs::path path = folder / "a.flux";
  writeSealed(path, std::string(100, 'x'));
  const std::string whole = readFile(path);
  ASSERT_EQ(readSealed(path), std::string(100, 'x'));
  for (std::size_t at = 0; at < whole.size(); ++at) {
    writeFile(path, whole.substr(0, at));
    EXPECT_THAT(refusalOf(path), HasSubstr(at == 0 ? "is empty" : "is cut short")) << at;
    std::string altered = whole;
    altered[at] ^= 1;
    writeFile(path, altered);
    EXPECT_THROW(readSealed(path), InputError) << at;
  }
  writeFile(path, whole + '\0');
  EXPECT_THAT(refusalOf(path), HasSubstr("altered"));
}

TEST_F(SavedRuns, ANewerFormatIsRefusedByItsNumber) {
  writeSealed(folder / "a.flux", "whatever it may hold", kSavedRunFormat + 1);
  EXPECT_THAT(refusalOf(folder / "a.flux"), AllOf(HasSubstr("a.flux is a saved run of format 2"), HasSubstr("newer")));
}

TEST_F(SavedRuns, EverythingComesBackAsItWasWritten) {
  const ScenePtr start = openScene(sample("waves.toml"), {"domain.boundary=pml", "domain.boundary.x=metal"});
  const ScenePtr tuned = start->with({{"source.antenna.frequency", Value{1e9 / 3}}});
  const ScenePtr emptied = tuned->with({{"object.rod", std::nullopt}});
  const Document reloaded = Document::parse("# Reloaded\n" + readFile(sample("waves.toml")), "waves.toml");
  SavedRun run{.checkpoint = {.course = {start,
                                         {{{1, 0.1}, tuned->document, {"source.antenna.frequency"}},
                                          {.at = {1, 0.1}, .touch = Touch{{0.1, 0.2, 0.3}, {0, 0.6, 0.8}, 1.0 / 3}},
                                          {.at = {2, 0.2}},
                                          {{3, 0.3}, emptied->document, {"a, \"b\"", "c"}, std::nullopt, true},
                                          {{4, 0.4}, reloaded}},
                                         {9, 0.9}},
                              .at = {2, 0.2},
                              .made = 3,
                              .scene = tuned,
                              .state = {{"none", {}}, {"some.bytes", {std::byte{0}, std::byte{255}}}},
                              .sampled = 7},
               .labels = {{"who", "é"}}};
  run.series.setColumns({{"p", "pressure", "psi", "Field", false, false}, {"q", "Ez", "V/m"}});
  run.series.append({{0.1, 0.2}, {1, 2, 3, 1e-42F}});
  run.series.markThinned(0.1);

  writeSavedRun(folder / "a.flux", run);
  const SavedRun back = readSavedRun(folder / "a.flux");

  const Course& course = back.checkpoint.course;
  EXPECT_EQ(course.start->text(), start->text());
  EXPECT_THAT(changedParameters(*start, *course.start), IsEmpty());
  EXPECT_EQ(back.checkpoint.scene->find("source.antenna.frequency")->value, Value{1e9 / 3});
  ASSERT_EQ(course.changes.size(), 5U);
  for (std::size_t index = 0; index < course.changes.size(); ++index) {
    const Change& written = run.checkpoint.course.changes[index];
    const Change& read = course.changes[index];
    EXPECT_TRUE(read.at == written.at && read.keys == written.keys && read.touch == written.touch &&
                read.continues == written.continues)
        << index;
    ASSERT_EQ(read.document.has_value(), written.document.has_value());
    if (read.document) {
      EXPECT_EQ(readScene(*read.document)->text(), readScene(*written.document)->text());
    }
  }
  EXPECT_TRUE(back.checkpoint.at == run.checkpoint.at && course.end == run.checkpoint.course.end);
  EXPECT_EQ(back.checkpoint.made, 3U);
  EXPECT_EQ(back.checkpoint.sampled, 7);
  EXPECT_EQ(back.checkpoint.state, run.checkpoint.state);
  EXPECT_EQ(back.labels, run.labels);
  EXPECT_EQ(back.series.columns(), run.series.columns());
  EXPECT_THAT(back.series.samples().times, ElementsAre(0.1, 0.2));
  EXPECT_THAT(back.series.samples().values, ElementsAre(1, 2, 3, 1e-42F));
  EXPECT_THAT(back.warnings, ElementsAre(HasSubstr("only some of the samples up to 100 ms")));
}

TEST_F(SavedRuns, ThreadsMayWriteAndReadAtOnce) {
  const SavedRun run = started(sample("waves.toml"));
  const auto roundTrips = [&](const char* name) {
    for (int trip = 0; trip < 5; ++trip) {
      writeSavedRun(folder / name, run);
      EXPECT_EQ(readSavedRun(folder / name).checkpoint.state, run.checkpoint.state);
    }
  };
  auto other = std::async(std::launch::async, roundTrips, "a.flux");
  roundTrips("b.flux");
  other.get();
}

TEST_F(SavedRuns, InputsAreFoundBesideAMovedRunOrWhereTheyWere) {
  writeSavedRun(folder / "project/a.flux", started(project() / "FLOOD.DATA"));
  const auto deckOf = [](const SavedRun& run) {
    EXPECT_THAT(run.warnings, IsEmpty());
    return run.checkpoint.scene->find("input.path")->file;
  };
  fs::copy(folder / "project/a.flux", folder / "alone.flux");
  EXPECT_EQ(deckOf(readSavedRun(folder / "alone.flux")), fs::canonical(folder / "project/FLOOD.DATA"));

  fs::rename(folder / "project", folder / "moved");
  EXPECT_EQ(deckOf(readSavedRun(folder / "moved/a.flux")), fs::canonical(folder / "moved/FLOOD.DATA"));
}

TEST_F(SavedRuns, ASmallInputIsKeptAsTheRunReadIt) {
  const SavedRun run = started(project() / "FLOOD.DATA");
  const std::string rock = readFile(folder / "project/rock.inc");
  rememberInputs(*run.checkpoint.scene);
  writeFile(folder / "project/rock.inc", rock + "NTG\n 16*0.5 /\n");
  writeSavedRun(folder / "project/a.flux", run);

  const SavedRun back = readSavedRun(folder / "project/a.flux");

  EXPECT_THAT(back.warnings, ElementsAre(AllOf(HasSubstr("rock.inc has changed"), HasSubstr("the copy in"))));
  EXPECT_EQ(readFile(fs::path{back.checkpoint.scene->find("input.path")->file}.replace_filename("rock.inc")), rock);
}

TEST_F(SavedRuns, ALargeInputThatIsChangedOrMissingIsRefusedByName) {
  const fs::path rock = project() / "rock.inc";
  std::string large = readFile(rock);
  while (large.size() < 4'100'000) {
    large += std::string(100, '-') + '\n';
  }
  writeFile(rock, large);
  writeSavedRun(folder / "a.flux", started(folder / "project/FLOOD.DATA"));
  EXPECT_LT(fs::file_size(folder / "a.flux"), 100'000U);
  EXPECT_EQ(refusalOf(folder / "a.flux"), "");

  large[large.find("0.2") + 2] = '3';
  writeFile(rock, large);
  EXPECT_THAT(refusalOf(folder / "a.flux"), HasSubstr("project/rock.inc has changed"));
  fs::remove(rock);
  EXPECT_THAT(refusalOf(folder / "a.flux"), HasSubstr("project/rock.inc is missing"));
}

TEST_F(SavedRuns, AnAssignmentHoldsInAReplayUntilTheLogChangesItsKey) {
  const ScenePtr start = openScene(sample("waves.toml"));
  const ScenePtr tuned = start->with({{"source.antenna.frequency", Value{2e9}}});
  const ScenePtr emptied = tuned->with({{"object.rod", std::nullopt}});
  const Course logged{start, {{{1}, tuned->document, {"source.antenna.frequency"}}, {{2}, emptied->document}}};

  const Course course = withAssignments(
      logged, {"source.antenna.frequency=1GHz", "source.antenna.amplitude=3", "object.rod.material.conductivity=1"});

  const auto valuesIn = [](const Document& document) {
    const ScenePtr scene = readScene(document);
    const Parameter* loss = scene->find("object.rod.material.conductivity");
    return std::vector{scene->find("source.antenna.frequency")->value.number(),
                       scene->find("source.antenna.amplitude")->value.number(), loss ? loss->value.number() : -1};
  };
  EXPECT_THAT(valuesIn(course.start->document), ElementsAre(1e9, 3, 1));
  EXPECT_THAT(valuesIn(*course.changes[0].document), ElementsAre(2e9, 3, 1));
  EXPECT_THAT(valuesIn(*course.changes[1].document), ElementsAre(2e9, 3, -1));
}

/// The files of every format so far, which samples/make wrote on a CPU.
class SampleRuns : public test::OnEachExecutor {
protected:
  SampleRuns() { setenv("XDG_CACHE_HOME", (folder / "cache").c_str(), 1); }

  /// Back ends and compilers differ in the last digits, and a reservoir's steps converge only so far.
  static void expectSeries(const SeriesTable& series, const fs::path& expectedFile) {
    constexpr double kOfPeak = 1e-3;
    const Table expected = readTable(expectedFile);
    const std::size_t width = series.columns().size();
    const Samples samples = series.samples();
    ASSERT_EQ(width + 1, expected.columns.size());
    ASSERT_EQ(samples.times.size(), expected.columns.front().size());
    for (std::size_t column = 0; column < width; ++column) {
      const std::vector<double>& values = expected.columns[column + 1];
      const double peak = std::max({1e-3, std::ranges::max(values), -std::ranges::min(values)});
      for (std::size_t row = 0; row < values.size(); ++row) {
        ASSERT_NEAR(samples.values[row * width + column], values[row], kOfPeak * peak)
            << expected.header[column + 1] << ", row " << row;
      }
    }
  }

  test::TemporaryFolder folder;
};

TEST_P(SampleRuns, ResumeAndReplayAsTheyDidAndGoOnUnderTheCpu) {
  for (const std::string name : {"1/waves", "1/water", "1/map", "1/reservoir"}) {
    SCOPED_TRACE(name);
    const SavedRun saved = readSavedRun(sample(name + ".flux"));
    const std::int64_t third = saved.checkpoint.at.step / 2;
    ASSERT_EQ(saved.checkpoint.course.changes.size(), 1U);
    EXPECT_EQ(saved.checkpoint.course.changes.front().at.step, third);

    Driven resumed{sharedExecutor()};
    resumed.resume(saved);
    resumed.step(third);
    expectSeries(resumed.series, sample(name + ".csv"));

    Driven replayed{sharedExecutor()};
    replayed.runner.replay(saved.checkpoint.course);
    replayed.step(2 * third + 1);
    writeSavedRun(folder / "a.flux", replayed.saved());
    Driven onCpu;
    onCpu.resume(readSavedRun(folder / "a.flux"));
    onCpu.step(third - 1);
    expectSeries(onCpu.series, sample(name + ".csv"));
  }
}

RUN_ON_EACH_EXECUTOR(SampleRuns);

}  // namespace
}  // namespace fluxarium
