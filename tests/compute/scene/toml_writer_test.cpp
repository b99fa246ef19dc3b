#include "compute/scene/toml_writer.h"

#include <gmock/gmock.h>

#include <cmath>
#include <random>

#include "compute/scene/document.h"

namespace fluxarium {
namespace {

std::string edited(std::string text, std::initializer_list<std::string_view> assignments,
                   std::initializer_list<std::string_view> erased = {}) {
  Document document = Document::parse(std::move(text), "a.toml");
  for (const std::string_view key : erased) {
    document.erase(key);
  }
  for (const std::string_view assignment : assignments) {
    document.assign(assignment);
  }
  return document.text();
}

std::map<std::string, std::string> valuesOf(const Document& document) {
  std::map<std::string, std::string> values;
  for (const auto& [path, entry] : document.entries()) {
    if (entry.form == Entry::Form::Leaf) {
      values[path] = toToml(entry.value);
    }
  }
  return values;
}

constexpr std::string_view kScene = R"(# Kept.
title = 'µ-wave'  # é

[domain]
min = [
  0,   # x
  0.0,
]
boundary = { x = "pml", y = "métal" }
"odd key" = 1_000

[[object]]
name = "z rod"
material.permittivity = 3

[[source]]
at = """
two lines"""

[[object]]   # The second.
name = "a"
  [object.material]
  permittivity = 2

[view.limits]
high = 1e3)";

TEST(SavedText, AnUneditedSceneIsUnchanged) {
  EXPECT_EQ(edited(std::string{kScene}, {}), kScene);
  EXPECT_EQ(edited(std::string{kScene}, {"view.limits.high=1000"}), kScene);
}

TEST(SavedText, OnlyTheValueIsReplaced) {
  EXPECT_EQ(edited("'é' = \"µµ\"  # é\nb = [1,\n 2] # c\n", {"é=2.0", "b=0.5"}), "'é' = 2  # é\nb = 0.5 # c\n");
  EXPECT_EQ(edited("m = {b=1, a=2} # c", {"m.b=3", "m.c=4"}), "m = { b = 3, a = 2, c = 4 } # c");
}

TEST(SavedText, NewKeysJoinTheirTableAndNewTablesGoLast) {
  EXPECT_EQ(edited("[d]\nx = 1\n\n# Next.\n[[s]]\nx = 1", {"d.y=2", "s.s1.m.a=3", "run.until=5 ns", "title=T"}),
            "title = \"T\"\n[d]\nx = 1\ny = 2\n\n# Next.\n[[s]]\nx = 1\nm.a = 3\n\n[run]\nuntil = \"5 ns\"\n");
}

TEST(SavedText, ErasedKeysLoseTheirLines) {
  EXPECT_EQ(edited("a = 1\nb = [\n1,\n] # c\nc = 3\n", {}, {"b"}), "a = 1\nc = 3\n");
}

TEST(SavedText, AValueReplacesASubTable) {
  EXPECT_EQ(edited("[[o]] # c\nr = 1\n[o.m]\na = 1\n", {"o.o1.m=metal"}), "[[o]] # c\nr = 1\nm = \"metal\"\n");
}

TEST(SavedText, ByteOrderMarkAndWindowsLineBreaksAreKept) {
  EXPECT_EQ(edited("\uFEFFa = 1\r\n[d]\r\nx = 1\r\n", {"a=22", "d.y=2", "e.z=3"}),
            "\uFEFFa = 22\r\n[d]\r\nx = 1\r\ny = 2\r\n\r\n[e]\r\nz = 3\r\n");
}

TEST(SavedText, AnItemKeepsTheNameThatItWouldOtherwiseLose) {
  // Without its `name` line the table would be read back as o1.
  EXPECT_EQ(edited("x = 1 # c\n[[o]]\nname = 'a'\nm.r = 1", {}, {"o.a.name"}), "x = 1 # c\n[[o]]\nname = 'a'\nm.r = 1");
}

TEST(SavedText, WhatCannotBePatchedIsWrittenAnew) {
  Document document = Document::parse("x = 1 # c\n[[o]]\nname = 'a'\nm.r = 1\n[[o]]\nname = 'b'", "a.toml");
  document.orderItems("o", {"b", "a"});
  EXPECT_EQ(document.text(), "x = 1\n\n[[o]]\nname = \"b\"\n\n[[o]]\nname = \"a\"\nm = { r = 1 }\n");
}

Value randomValue(std::mt19937& random, int depth = 0) {
  switch (random() % (depth < 2 ? 5 : 4)) {
    case 0:
      return Value{random() % 2 == 0};
    case 1:
      return Value{static_cast<double>(random() % 2000) - 1000};
    case 2:
      return Value{std::pow(10.0, std::uniform_real_distribution<double>{-30, 30}(random))};
    case 3: {
      constexpr std::array kPieces{"a", " ", "\"", "'", "\\", "\n", "\r", "\t", "#", "µ", "𝛑", ",", "]", "\x7F", "1"};
      std::string text;
      while (random() % 5 != 0) {
        text += kPieces.at(random() % kPieces.size());
      }
      return Value{text};
    }
    default: {
      Value::List list;
      while (random() % 3 != 0) {
        list.push_back(randomValue(random, depth + 1));
      }
      return Value{list};
    }
  }
}

TEST(SavedText, WrittenValuesReadBack) {
  std::mt19937 random{2};
  for (int i = 0; i < 2000; ++i) {
    const Value value = randomValue(random);
    ASSERT_TRUE(parseValue(toToml(value)) == value) << toToml(value);
  }
}

void editAtRandom(Document& document, std::mt19937& random) {
  constexpr std::array kTables{
      "",     "domain", "domain.boundary",   "object.z rod",  "object.z rod.material", "object.a", "view.limits",
      "view", "run",    "object.a.material", "source.source1"};
  constexpr std::array kKeys{"title", "min", "boundary", "x", "odd key", "material", "permittivity", "at", "high"};
  const std::string_view table = kTables.at(random() % kTables.size());
  const std::string key = joinPath(table, kKeys.at(random() % kKeys.size()));
  if (random() % 4 == 0) {
    document.erase(key);
  } else {
    document.erase(table);
    document.set(key, randomValue(random));
  }
}

TEST(SavedText, RandomEditsReadBackWithTheCommentsKept) {
  std::string windows = "\uFEFF";
  for (const char c : kScene) {
    windows += c == '\n' ? "\r\n" : std::string{c};
  }
  std::mt19937 random{3};
  for (int trial = 0; trial < 600; ++trial) {
    Document document = Document::parse(trial % 2 == 0 ? std::string{kScene} : windows, "a.toml");
    for (int edit = 0; edit <= trial % 40; ++edit) {
      editAtRandom(document, random);
    }
    const std::string text = document.text();
    const Document saved = Document::parse(text, "b.toml");

    ASSERT_EQ(valuesOf(saved), valuesOf(document)) << text;
    ASSERT_THAT(itemNames(saved.entries(), "object"), testing::ElementsAre("z rod", "a"));
    ASSERT_THAT(text, testing::AllOf(testing::HasSubstr("# Kept."), testing::HasSubstr("# The second.")));

    Document regenerated = Document::parse(writeToml(document.entries()), "c.toml");
    regenerated.erase("source.source1.name");
    ASSERT_EQ(valuesOf(regenerated), valuesOf(document));
  }
}

}  // namespace
}  // namespace fluxarium
