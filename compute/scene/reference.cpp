#include "compute/scene/reference.h"

#include <fmt/core.h>

#include <algorithm>

#include "compute/scene/check.h"
#include "compute/scene/solid.h"
#include "compute/scene/strings.h"

namespace fluxarium {
namespace {

/// Text that stays inside one cell of a table.
std::string cell(std::string_view text) {
  std::string escaped;
  for (const char c : text) {
    if (c == '|') {
      escaped += '\\';
    }
    escaped += c == '\n' ? ' ' : c;
  }
  return escaped;
}

std::string defaultOf(const Declaration& key) {
  if (!key.initialNote.empty() && key.initial != "0") {  // Beside 0, the note is only the window's word for it.
    return std::string{key.initialNote};
  }
  return key.initial.empty() ? "required" : fmt::format("`{}`", key.initial);
}

std::string formOf(const Declaration& key, bool spatial) {
  switch (key.kind) {
    case Kind::Number:
      return "number";
    case Kind::Integer:
      return "whole number";
    case Kind::Flag:
      return "`true` or `false`";
    case Kind::Numbers:
      return "number or list";
    case Kind::Choice:
    case Kind::Choices: {
      std::vector<std::string> choices;
      for (const std::string_view choice : choicesOf(key)) {
        choices.push_back(fmt::format("`{}`", choice));
      }
      return listed(choices, "or") + (key.kind == Kind::Choices ? "; or a list" : "");
    }
    case Kind::Text:
      return "text";
    case Kind::Point:
      return spatial ? "`[x, y]` or `[x, y, z]`" : "`[x, y]`";
    case Kind::Interval:
      return "`[low, high]`";
    case Kind::Points:
      return "`[[x, y], ...]`";
    case Kind::Formula:
      return "number or formula";
    case Kind::Formulas:
      return "a number or formula for each axis";
    case Kind::Indices:
      return "`[I, J]`, whole numbers";
    case Kind::IndexRange:
      return "`[first, last]`, whole numbers";
  }
  return {};
}

std::string valuesOf(const Declaration& key, bool spatial) {
  std::string text = formOf(key, spatial);
  if (!key.unit.empty()) {
    text += fmt::format(" in {}", key.unit);
  }
  if (const std::string range = describeRange(key.range, key.unit, 6, key.shownUnit); !range.empty()) {
    text += fmt::format(", {}", range);
  }
  return text;
}

/// Scenes that have solids may be 3-D.
bool holdsSolids(const SectionDeclaration& section) {
  return std::ranges::find_first_of(section.keys, solidKeys()) != section.keys.end();
}

std::string headingOf(const SectionDeclaration& section) {
  if (section.name.empty()) {
    return "Top of the file";
  }
  return fmt::format(fmt::runtime(section.repeated ? "`[[{}]]`" : "`[{}]`"), section.name);
}

}  // namespace

std::string keyReference(std::span<const SectionDeclaration> sections) {
  const bool spatial = std::ranges::any_of(sections, holdsSolids);
  std::string page;
  for (const SectionDeclaration& section : sections) {
    page += fmt::format("{}### {}\n\n", page.empty() ? "" : "\n", headingOf(section));
    if (!section.help.empty()) {
      page += fmt::format("{}\n\n", section.help);
    }
    page += "| Key | Default | Values | Takes effect | Meaning |\n|---|---|---|---|---|\n";
    if (section.extensible) {
      page += fmt::format(
          "| `name` | required | text with no `.` or `=` | live | Part of the path of each key: `{0}.NAME.KEY`. "
          "Setting a key adds its table. |\n",
          section.name);
    } else if (section.repeated) {
      page += fmt::format(
          "| `name` | `{0}1`, `{0}2`, ... | text with no `.` or `=` | {1} | Part of the path of each key: "
          "`{0}.NAME.KEY`. |\n",
          section.name, section.live ? "live" : "restart");
    }
    for (const Declaration* key : section.keys) {
      page +=
          fmt::format("| `{}` | {} | {} | {} | {} |\n", key->key, cell(defaultOf(*key)), cell(valuesOf(*key, spatial)),
                      key->takesEffect == TakesEffect::NextStep ? "live" : "restart", cell(key->help));
    }
  }
  return page;
}

}  // namespace fluxarium
