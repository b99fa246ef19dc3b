#include "compute/scene/document.h"

#include <gmock/gmock.h>

#include "tests/compute/scene/error_of.h"
#include "tests/support/files.h"

namespace fluxarium {
namespace {

using test::errorOf;
using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::StartsWith;

Document parsed(std::string text) {
  return Document::parse(std::move(text), "a.toml");
}

std::string refusal(const std::string& text) {
  return errorOf([&] { parsed(text); });
}

std::string at(const Document& document, std::string_view key) {
  const Value* value = document.find(key);
  return value == nullptr ? "absent" : toToml(*value);
}

TEST(Value, TypedTextNeedsNoQuotes) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"1.5e9", "1500000000"},
      {" true ", "true"},
      {"5mm", R"("5mm")"},
      {"'5'", R"("5")"},
      {"[1 mm, 2, ]", R"(["1 mm", 2])"},
      {R"([[0, 0], ["a, b]", c]])", R"([[0, 0], ["a, b]", "c"]])"},
      {"[]", "[]"},
      {"1,5", R"("1,5")"},
      {"1,", R"("1,")"},
      {"5 # of 6", R"("5 # of 6")"},
      {"5] # of 6", R"("5] # of 6")"},
      {"[a] and [b]", R"("[a] and [b]")"},
      {"2020-01-01", R"("2020-01-01")"},
      {"nan", R"("nan")"},
  };
  for (const auto& [typed, toml] : cases) {
    EXPECT_EQ(toToml(parseValue(typed)), toml) << typed;
  }
}

TEST(Document, EveryWayToWriteATableFlattensAlike) {
  for (const char* material :
       {"material = { permittivity = 3 }", "material.permittivity = 3.0", "[object.material]\npermittivity = 3"}) {
    const Document document = parsed(std::string{"[[object]]\nname = 'rod'\n"} + material);
    EXPECT_EQ(at(document, "object.rod.material.permittivity"), "3") << material;
    EXPECT_EQ(at(document, "object.rod.material"), "absent");
  }
  EXPECT_EQ(at(parsed("object = [{name = 'rod', radius = 2}]"), "object.rod.radius"), "2");
}

TEST(Document, UnnamedTablesAreNumberedAndKeepTheirOrder) {
  const Document document = parsed("[[o]]\n[[o]]\nname = 'a'\n[[o]]\n[[o]]\nname = 'o3'");
  EXPECT_THAT(itemNames(document.entries(), "o"), ElementsAre("o1", "a", "o4", "o3"));
}

TEST(Document, BadNamesAreRefusedWithTheirLine) {
  EXPECT_EQ(refusal("[[o]]\nname = 'a'\n[[o]]\nname = 'a'"),
            R"(a.toml:4: o.name: the name "a" is already used on line 2)");
  EXPECT_EQ(refusal("[[o]]\nname = ''"), "a.toml:2: o.name: a name cannot be empty");
  EXPECT_EQ(refusal("[[o]]\nname = 3"), "a.toml:2: o.name: a name must be text in quotes");
  EXPECT_THAT(refusal("[[o]]\nname = 'a.b'"), AllOf(StartsWith("a.toml:2: "), HasSubstr("cannot contain")));
  EXPECT_THAT(refusal("[[o]]\nname = 'a=b'"), HasSubstr("cannot contain"));
}

TEST(Document, ValuesThatNoKeyTakesNameTheKeyAndLine) {
  EXPECT_THAT(refusal("[d]\nx = nan"), StartsWith("a.toml:2: d.x: the number must be finite"));
  EXPECT_THAT(refusal("[d]\nx = [1,\n-inf]"), StartsWith("a.toml:3: d.x: the number must be finite"));
  EXPECT_THAT(refusal("title = 2020-01-01"), StartsWith("a.toml:1: title: no key takes a date"));
  EXPECT_THAT(refusal("x = [1, {a = 2}]"), StartsWith("a.toml:1: x: a list of values cannot hold a table"));
  EXPECT_THAT(refusal("'a.b' = 1"), HasSubstr("without quotes"));
}

TEST(Document, SyntaxErrorsQuoteTheLineAndSuggestACure) {
  EXPECT_THAT(refusal("\ncell = 5 mm"),
              AllOf(StartsWith("a.toml:2: syntax error in `cell = 5 mm`"), HasSubstr("go in quotes")));
  EXPECT_THAT(refusal("cell = 0,5"), HasSubstr("decimal point"));
  EXPECT_THAT(refusal("cell = “5 mm”"), HasSubstr("straight quotes"));
  EXPECT_THAT(refusal("title = \"caf\xE9\""), HasSubstr("save the file as UTF-8"));
  EXPECT_THAT(refusal("a =\u00A01"), HasSubstr("no-break space"));
  EXPECT_THAT(refusal("a = 1\rb = 2"), AllOf(HasSubstr("`a = 1`"), HasSubstr("LF or CRLF")));
  EXPECT_THAT(refusal("```toml\na = 1\n```"), HasSubstr("Markdown fence"));
  EXPECT_THAT(refusal("a = 1\na = 2"), AllOf(StartsWith("a.toml:2: "), HasSubstr("redefine")));
}

TEST(Document, AnyOneTypingSlipIsReadOrRefusedWithALine) {
  const std::string scene = "t = \"µ\" # é\n[d]\nb = { x = 'p' }\n[[s]]\nat = [1.5, -2e3]\nm.on = true\n";
  for (std::size_t i = 0; i < scene.size(); ++i) {
    for (const char* slip :
         {"", "[", "]", "{", "}", "=", ",", ".", "\"", "#", "\n", " ", "-", ":", "\\", "µ", "\u00A0"}) {
      for (const std::size_t replaced : {0, 1}) {
        const std::string text = std::string{scene}.replace(i, replaced, slip);
        ASSERT_THAT(refusal(text), testing::MatchesRegex("no error|a.toml:[1-8]: .*")) << text;
      }
    }
  }
}

TEST(Document, LoadNamesWhatIsWrongWithTheFile) {
  const test::TemporaryFolder folder;
  const auto loading = [&](std::string_view name) { return errorOf([&] { Document::load(folder / name); }); };
  test::writeFile(folder / "binary", std::string{"\x89PNG\0", 5});
  test::writeFile(folder / "wide", std::string{"\xFF\xFEx\0", 4});
  test::writeFile(folder / "huge", std::string(std::size_t{1} << 24U, '#'));
  test::writeFile(folder / "good", "x = 1");

  EXPECT_THAT(loading("absent"), HasSubstr("absent: there is no such file"));
  EXPECT_THAT(loading("."), HasSubstr("it is a folder"));
  EXPECT_THAT(loading("binary"), HasSubstr("binary data"));
  EXPECT_THAT(loading("wide"), HasSubstr("UTF-16"));
  EXPECT_THAT(loading("huge"), HasSubstr("over 16 MB"));
  EXPECT_EQ(at(Document::load(folder / "good"), "x"), "1");
}

TEST(Document, CopiesAreIndependent) {
  const Document original = parsed("x = 1\ny = 2");
  Document copy = original;
  copy.set("x", Value{3.0});
  copy.erase("y");

  EXPECT_EQ(at(original, "x") + at(original, "y"), "12");
  EXPECT_EQ(at(copy, "x") + at(copy, "y"), "3absent");
  EXPECT_TRUE(copy.isEdited("x"));
  EXPECT_FALSE(original.isEdited("x"));
}

TEST(Document, AValueAndKeysBelowItCoexistUntilTheValueIsSet) {
  Document document = parsed("[d]\nb = 'pml'\nbb = 1");
  document.assign("d.b.x=metal");
  EXPECT_EQ(at(document, "d.b") + at(document, "d.b.x"), R"("pml""metal")");
  EXPECT_THROW(document.text(), std::logic_error);

  Document erased = document;
  erased.erase("d.b");
  EXPECT_EQ(erased.text(), "[d]\nb = { x = \"metal\" }\nbb = 1");

  document.assign("d.b=metal");
  EXPECT_EQ(at(document, "d.b.x") + at(document, "d.bb"), "absent1");
}

TEST(Document, BracesReplaceAnInnerTableButAddToASection) {
  Document document = parsed("[d]\ncell = 1\n[[o]]\nr = 1\nm = { a = 1, b = 2 }");
  document.assign("o.o1.m={a = 3 mm, c.e = {f = [1, 2]}}");
  document.assign("o.o1={w=4}");
  document.assign("d={max=5}");

  EXPECT_EQ(at(document, "o.o1.m.a"), R"("3 mm")");
  EXPECT_EQ(at(document, "o.o1.m.b"), "absent");
  EXPECT_EQ(at(document, "o.o1.m.c.e.f"), "[1, 2]");
  EXPECT_EQ(at(document, "o.o1.r") + at(document, "o.o1.w") + at(document, "d.cell") + at(document, "d.max"), "1415");
}

TEST(Document, ABadAssignmentChangesNothing) {
  Document document = parsed("m = { a = 1 }");
  const auto assigning = [&](std::string_view text) { return errorOf([&] { document.assign(text); }); };

  EXPECT_THAT(assigning("m"), StartsWith("--set m: expected KEY=VALUE"));
  EXPECT_THAT(assigning("=1"), HasSubstr("expected KEY=VALUE"));
  EXPECT_THAT(assigning("m="), HasSubstr("value is missing"));
  EXPECT_THAT(assigning("m..a=1"), HasSubstr("stray dot"));
  EXPECT_THAT(assigning("m={}"), HasSubstr("no keys"));
  EXPECT_THAT(assigning("m={a=2, b}"), HasSubstr("expected KEY=VALUE"));
  EXPECT_THAT(assigning("m=caf\xE9"), HasSubstr("UTF-8"));
  EXPECT_EQ(document.text(), "m = { a = 1 }");
}

TEST(Document, MessagesSayWhereAKeyCameFrom) {
  Document document = parsed("\n[d]\nx = 1\ny = 2\nz = 3");
  document.assign("d.x=5mm");
  document.assign("d.m={a=1}");
  document.set("d.y", Value{1.0});

  EXPECT_EQ(document.describe("d.x", "bad"), "--set d.x=5mm: bad");
  EXPECT_EQ(document.describe("d.m.a", "bad"), "--set d.m={a=1}: d.m.a: bad");
  EXPECT_EQ(document.describe("d.y", "bad"), "d.y: bad");
  EXPECT_EQ(document.describe("d.z", "bad"), "a.toml:5: d.z: bad");
  EXPECT_EQ(document.describe("d.absent", "bad"), "a.toml:2: d.absent: bad");
  EXPECT_EQ(document.describe("e.absent", "bad"), "a.toml: e.absent: bad");
}

}  // namespace
}  // namespace fluxarium
