#include "compute/scene/reader.h"

#include <gmock/gmock.h>

#include <array>
#include <numbers>

#include "compute/scene/reference.h"
#include "compute/scene/slider.h"
#include "tests/compute/scene/error_of.h"

namespace fluxarium {
namespace {

using test::errorOf;
using testing::ElementsAre;
using testing::EndsWith;
using testing::HasSubstr;
using testing::StartsWith;

constexpr Declaration kTitle{.key = "title", .kind = Kind::Text, .initial = "Untitled"};
constexpr Declaration kCell{
    .key = "cell", .unit = "m", .range = {1e-3, 2}, .rangeNote = "why", .help = "The side | of a cell."};
constexpr Declaration kCount{.key = "count",
                             .kind = Kind::Integer,
                             .initial = "10",
                             .range = {.min = 1},
                             .takesEffect = TakesEffect::AfterRestart};
constexpr Declaration kWall{.key = "wall", .kind = Kind::Choice, .initial = "pml", .choices = "pml|metal"};
constexpr Declaration kWallX{.key = "wall.x", .kind = Kind::Choice, .initialNote = "as wall", .choices = "pml|metal"};
constexpr Declaration kAt{.key = "at", .kind = Kind::Point, .unit = "m"};
constexpr Declaration kBand{.key = "band", .kind = Kind::Interval, .unit = "Hz"};
constexpr Declaration kHard{.key = "hard", .kind = Kind::Flag, .initial = "false"};
constexpr Declaration kSteer{.key = "beam.steer", .unit = "rad", .range = {0, std::numbers::pi / 3}};

constexpr std::array kTopKeys{&kTitle};
constexpr std::array kDomainKeys{&kCell, &kCount, &kWall, &kWallX};
constexpr std::array kSourceKeys{&kAt, &kBand, &kHard, &kSteer};
constexpr SectionDeclaration kTop{.keys = kTopKeys};
constexpr SectionDeclaration kDomain{.name = "domain", .help = "The grid.", .keys = kDomainKeys};
constexpr SectionDeclaration kSource{.name = "source", .repeated = true, .keys = kSourceKeys};
constexpr std::array kSections{kTop, kDomain, kSource};

struct Reading {
  explicit Reading(std::string text) : document{Document::parse(std::move(text), "a.toml")} {}

  Document document;
  Reader reader{document};
  Section top = reader.section(kTop);
};

std::string unknown(std::string text, std::string_view assignment = {}) {
  Reading reading{std::move(text)};
  if (!assignment.empty()) {
    reading.document.assign(assignment);
  }
  return errorOf([&] { reading.reader.rejectUnknownKeys(kSections); });
}

template <class Read>
std::string refusal(std::string text, Read read, const Declaration& key) {
  const Reading reading{std::move(text)};
  return errorOf([&] { (reading.top.*read)(key, {}); });
}

TEST(Reader, ValuesAreRecordedOnceInSiUnits) {
  Reading reading{"title = 12\n[[source]]\nname = 'b'\nat = ['5 mm', 2]\n[[source]]\nband = ['1 kHz', 2e3]"};
  const std::vector<Section> sources = reading.reader.items(kSource);

  ASSERT_EQ(sources.size(), 2);
  EXPECT_EQ(reading.top.text(kTitle), "12");
  EXPECT_EQ(sources[0].point(kAt), glm::dvec2(0.005, 2));
  EXPECT_EQ(sources[0].point(kAt), glm::dvec2(0.005, 2));
  EXPECT_EQ(sources[1].interval(kBand), (Range{1000, 2000}));
  EXPECT_NO_THROW(reading.reader.rejectUnreadKeys());

  ASSERT_EQ(reading.reader.parameters().size(), 3);
  const Parameter& at = reading.reader.parameters()[1];
  EXPECT_THAT((std::array{at.key, at.section, at.item, at.unit, toToml(at.value)}),
              ElementsAre("source.b.at", "source", "b", "m", "[0.005, 2]"));
}

TEST(Reader, DefaultsComeFromTheOptionsThenTheDeclaration) {
  Reading reading{"\n[domain]"};
  const Section domain = reading.reader.section(kDomain);

  EXPECT_EQ(domain.integer(kCount), 10);
  EXPECT_EQ(domain.integer(kCount, {.initial = Value{4.0}}), 4);
  EXPECT_FALSE(domain.flag(kHard));
  EXPECT_EQ(errorOf([&] { domain.number(kCell); }),
            R"(a.toml:2: domain.cell: this key is missing; expected a length such as "5 mm")");
  EXPECT_THAT(errorOf([&] { domain.number(kCell, {.initial = Value{5.0}}); }), HasSubstr("its default does not suit"));
}

TEST(Reader, TheOptionsMayDecideTheUnit) {
  const Reading reading{"cell = '5 mA'"};
  EXPECT_EQ(reading.top.number(kCell, {.unit = "A"}), 0.005);
  EXPECT_EQ(reading.reader.parameters().at(0).unit, "A");
}

TEST(Reader, IntegersMayBeWrittenThreeWays) {
  for (const char* text : {"count = 12", "count = 12.0", "count = '12'"}) {
    EXPECT_EQ(Reading{text}.top.integer(kCount), 12) << text;
  }
  EXPECT_THAT(refusal("count = 1.5", &Section::integer, kCount), EndsWith("expected a whole number, got 1.5"));
  EXPECT_THAT(refusal("count = 0", &Section::integer, kCount), EndsWith("it must be at least 1"));
  EXPECT_THAT(refusal("count = 1e10", &Section::integer, kCount), HasSubstr("out of range"));
}

TEST(Reader, AValueOutOfRangeShowsTheRangeAndItsReason) {
  EXPECT_EQ(refusal("cell = 3", &Section::number, kCell),
            "a.toml:1: cell: 3 m is out of range: it must be from 1 mm to 2 m; why");
  EXPECT_THAT(refusal("cell = 2.00000001", &Section::number, kCell), HasSubstr("2.00000001 m is out"));
  EXPECT_THAT(refusal("beam.steer = 30", &Section::number, kSteer), HasSubstr(R"(for degrees write "30 deg")"));
  EXPECT_DOUBLE_EQ(Reading{"beam.steer = '60 deg'"}.top.number(kSteer), std::numbers::pi / 3);
}

TEST(Reader, AValueOfTheWrongKindSaysWhatWasExpected) {
  EXPECT_THAT(refusal("wall = 'wood'", &Section::text, kWall), EndsWith(R"(expected "pml" or "metal", got "wood")"));
  EXPECT_THAT(refusal("hard = 1", &Section::flag, kHard), EndsWith("expected true or false, got 1"));
  EXPECT_THAT(refusal("cell = [1]", &Section::number, kCell), HasSubstr("expected a length"));
  EXPECT_THAT(refusal("at = [1, 2, 3]", &Section::point, kAt), HasSubstr("only 2-D is supported"));
  EXPECT_THAT(refusal("at = 1", &Section::point, kAt), EndsWith("expected a point [x, y], got 1"));
  EXPECT_THAT(refusal("at = [1, '2 s']", &Section::point, kAt), HasSubstr("expected a length"));
  EXPECT_THAT(refusal("band = [2, 2]", &Section::interval, kBand), HasSubstr("2 Hz, must be below the second"));
}

TEST(Reader, AnUnreadKeyIsAnErrorUnlessIgnored) {
  Reading reading{"[domain]\ncell = 1"};
  const Section domain = reading.reader.section(kDomain);
  domain.text(kWall);
  EXPECT_EQ(errorOf([&] { reading.reader.rejectUnreadKeys(); }),
            R"(a.toml:2: domain.cell: this key has no effect with wall = "pml"; remove it)");

  domain.ignore(kCell, "not now");
  domain.ignore(kCount, "absent");
  EXPECT_NO_THROW(reading.reader.rejectUnreadKeys());
  EXPECT_THAT(reading.reader.warnings(), ElementsAre("a.toml:2: domain.cell: ignored: not now"));
}

TEST(UnknownKeys, DeclaredKeysPass) {
  EXPECT_EQ(unknown("title = 1\n[domain]\nwall = { x = 1 }\n[[source]]\nname = 'a'\n[source.beam]\nsteer = 1"),
            "no error");
  EXPECT_EQ(unknown("[domain]\nwall = 'pml'", "domain.wall.x=metal"), "no error");
}

TEST(UnknownKeys, TheNearestValidKeyIsOffered) {
  EXPECT_EQ(unknown("[domain]\ncel = 1"), R"(a.toml:2: domain.cel: unknown key; did you mean "cell"?)");
  EXPECT_EQ(unknown("\n[domian]"), "a.toml:2: domian: unknown table; did you mean [domain]?");
  EXPECT_THAT(unknown("[[sources]]\nat = 1"), EndsWith("sources: unknown table; did you mean [[source]]?"));
  EXPECT_THAT(unknown("", "domian.cell=1"), EndsWith("unknown table; did you mean [domain]?"));
  EXPECT_THAT(unknown("[domain]\nwall = { z = 1 }"), EndsWith(R"(did you mean "wall.x"?)"));
  EXPECT_THAT(unknown("[[source]]\nsteer = 1"), EndsWith(R"(did you mean "beam.steer"?)"));
  EXPECT_THAT(unknown("[domain]\nresolution = 1"), EndsWith("here are cell, count, wall and wall.x"));
}

TEST(UnknownKeys, ARightKeyInTheWrongTableIsPlaced) {
  EXPECT_THAT(unknown("[[source]]\ncell = 1"), EndsWith(R"("cell", which belongs in [domain]?)"));
  EXPECT_THAT(unknown("[domain]\ntitle = 1"), HasSubstr("belongs at the top of the file"));
}

TEST(UnknownKeys, TablesAndValuesInEachOthersPlaceSaySo) {
  EXPECT_THAT(unknown("[source]\nat = 1"), StartsWith("a.toml:1: source: write [[source]], not [source]"));
  EXPECT_THAT(unknown("[[domain]]"), HasSubstr("write [domain], not [[domain]]"));
  EXPECT_THAT(unknown("domain = 1"), HasSubstr("the table [domain], not a value"));
  EXPECT_THAT(unknown("[domain]\ncell = {}"), HasSubstr(R"("cell" takes a value, not a table)"));
  EXPECT_THAT(unknown("", "domain.cell.x=1"), HasSubstr(R"("cell" takes a value, not a table)"));
  EXPECT_THAT(unknown("[[source]]\nbeam = 1"), EndsWith("expected one table, with the keys steer"));
}

TEST(UnknownKeys, SettingAMissingItemNamesThoseThatExist) {
  const std::string two = "[[source]]\nname = 'a'\n[[source]]\nname = 'b'";
  EXPECT_EQ(unknown(two, "source.c.at=1"),
            R"(--set source.c.at=1: the scene has no source named "c", only "a" and "b")");
  EXPECT_THAT(unknown(two, "source.at=1"), EndsWith("as in source.a.at"));
  EXPECT_THAT(unknown(two, "source.a=1"), HasSubstr("a key is needed"));
  EXPECT_THAT(unknown(two, "source.a.name=c"), HasSubstr("only be changed in the file"));
  EXPECT_THAT(unknown("", "source.a.at=1"), EndsWith("the scene has no [[source]]"));
}

Range travel(const Declaration& declaration, double value, const std::vector<Range>& wanted = {}) {
  return slidersFor(declaration, Value{value}, wanted).at(0);
}

TEST(Sliders, AGivenTravelIsClippedButNotStretched) {
  EXPECT_EQ(travel(kCell, 1.5, {{0, 1}}), (Range{1e-3, 1}));
  EXPECT_EQ(travel(kCell, 1.5, {{5, 6}}), kCell.range);
  EXPECT_EQ(travel(kCell, 1.5), kCell.range);
  EXPECT_THAT(slidersFor(kAt, parseValue("[0, 0]"), std::vector<Range>{{0, 1}}), ElementsAre(Range{0, 1}, Range{0, 1}));
  EXPECT_THAT(slidersFor(kAt, parseValue("[0, 0]"), std::vector<Range>{{0, 1}, {2, 3}}),
              ElementsAre(Range{0, 1}, Range{2, 3}));
}

TEST(Sliders, AnInventedTravelSurroundsTheValue) {
  EXPECT_EQ(travel(kCount, 10), (Range{1, 20}));
  EXPECT_EQ(travel({}, 0), (Range{-1, 1}));
  EXPECT_EQ(travel({.scale = Scale::Logarithmic}, 50), (Range{5, 500}));
}

TEST(Sliders, EveryTravelIsUsable) {
  const Range all;
  for (const Range range : {all, Range{.min = 0}, Range{.min = 3}, Range{.max = 3}, Range{0, 1e9}}) {
    for (const Scale scale : {Scale::Linear, Scale::Logarithmic}) {
      for (const double value : {-1e308, -2.0, 0.0, 1e-20, 3.0, 1e9, 1.7e308}) {
        for (const std::vector<Range>& wanted : {std::vector<Range>{}, {all}, {{1, 1}}, {{-5, 0}}, {{0, 10}}}) {
          const Range got = travel({.range = range, .scale = scale}, std::clamp(value, range.min, range.max), wanted);
          ASSERT_TRUE(std::isfinite(got.max - got.min) && got.min < got.max && got.min >= range.min &&
                      got.max <= range.max && (scale == Scale::Linear || got.min > 0))
              << got.min << " to " << got.max << " for " << value << " in " << range.min << " to " << range.max;
        }
      }
    }
  }
}

TEST(KeyReference, HasATableOfKeysForEachSection) {
  EXPECT_EQ(keyReference(std::array{kDomain}), R"(### `[domain]`

The grid.

| Key | Default | Values | Takes effect | Meaning |
|---|---|---|---|---|
| `cell` | required | number in m, 1 mm to 2 m | live | The side \| of a cell. |
| `count` | `10` | whole number, at least 1 | restart |  |
| `wall` | `pml` | `pml` or `metal` | live |  |
| `wall.x` | as wall | `pml` or `metal` | live |  |
)");
  EXPECT_THAT(keyReference(kSections), testing::AllOf(StartsWith("### Top of the file"),
                                                      HasSubstr("\n\n### `[[source]]`"), HasSubstr("| `name` |")));
}

}  // namespace
}  // namespace fluxarium
