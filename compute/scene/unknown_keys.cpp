#include <fmt/core.h>

#include <algorithm>

#include "compute/scene/check.h"
#include "compute/scene/input_error.h"
#include "compute/scene/reader.h"
#include "compute/scene/strings.h"

namespace fluxarium {
namespace {

using Form = Entry::Form;
using Sections = std::span<const SectionDeclaration>;

std::string headerOf(const SectionDeclaration& section) {
  return fmt::format(fmt::runtime(section.repeated ? "[[{}]]" : "[{}]"), section.name);
}

/// A section's keys, and the tables that they imply.
std::vector<std::string_view> namesIn(const SectionDeclaration& section) {
  std::vector<std::string_view> names;
  if (section.repeated) {
    names.emplace_back("name");
  }
  for (const Declaration* declaration : section.keys) {
    for (std::string_view name = declaration->key; !name.empty(); name = parentOf(name)) {
      if (std::ranges::find(names, name) == names.end()) {
        names.push_back(name);
      }
    }
  }
  return names;
}

/// Finds what was most likely meant by `word`, which was found in the section `home`. A key of that section is shown
/// with the path of its `table` in front.
std::string suggestionFor(std::string_view word, std::string_view home, std::string_view table, Sections sections) {
  // An edit costs two. So the right key in another table loses to one slip here, but beats two.
  constexpr std::size_t kOtherDepth = 1;
  constexpr std::size_t kOtherSection = 3;
  std::size_t leastCost = std::string::npos;
  std::string best;
  std::string bestHere;
  std::size_t leastCostHere = std::string::npos;
  std::vector<std::string> validHere;
  const auto consider = [&](std::string_view name, const std::string& shown, bool here) {
    const std::size_t cost =
        std::min(
            2 * editDistance(word, name),
            2 * editDistance(relativePath(word, parentOf(word)), relativePath(name, parentOf(name))) + kOtherDepth) +
        (here ? 0 : kOtherSection);
    if (cost < leastCost) {
      leastCost = cost;
      best = shown;
    }
    if (here && cost < leastCostHere) {
      leastCostHere = cost;
      bestHere = shown;
    }
  };

  for (const SectionDeclaration& section : sections) {
    const bool here = section.name == home;
    const std::string place = section.name.empty() ? "at the top of the file, above the first table"
                                                   : fmt::format("in {}", headerOf(section));
    for (const std::string_view name : namesIn(section)) {
      consider(
          name,
          here ? fmt::format("\"{}\"", joinPath(table, name)) : fmt::format("\"{}\", which belongs {}", name, place),
          here);
      if (here) {
        validHere.emplace_back(name);
      }
    }
    if (home.empty() && !section.name.empty()) {
      consider(section.name, headerOf(section), true);
      validHere.push_back(headerOf(section));
    }
  }
  if (leastCost <= std::max(kOtherSection + kOtherDepth, 2 * word.size() / 3)) {
    return fmt::format("; did you mean {}?", best);
  }
  return validHere.empty()
             ? ""
             : fmt::format("; the nearest is {}, and the valid ones here are {}", bestHere, listed(validHere, "and"));
}

/// What is wrong with `key` inside `section`; empty if nothing is.
std::string faultInSection(std::string_view key, Form form, const SectionDeclaration& section, std::string_view table,
                           Sections sections) {
  std::vector<std::string> inside;
  const Declaration* holder = nullptr;
  for (const Declaration* declaration : section.keys) {
    if (declaration->key == key && form == Form::Leaf) {
      return {};
    }
    if (isBelow(declaration->key, key)) {
      inside.emplace_back(relativePath(declaration->key, key));
    }
    const bool isAlsoTable = std::ranges::any_of(
        section.keys, [&](const Declaration* other) { return isBelow(other->key, declaration->key); });
    if (!isAlsoTable && (declaration->key == key || isBelow(key, declaration->key))) {
      holder = declaration;
    }
  }
  if (!inside.empty()) {
    return form == Form::Table ? "" : fmt::format("expected one table, with the keys {}", listed(inside, "and"));
  }
  if (holder != nullptr) {
    return fmt::format("\"{}\" takes a value, not a table: expected {}", holder->key,
                       describeExpected(*holder, holder->unit));
  }
  const std::string_view word = section.name.empty() ? firstPartOf(key) : key;
  return fmt::format("unknown {}{}", form == Form::Leaf && word == key ? "key" : "table",
                     suggestionFor(word, section.name, table, sections));
}

std::string faultInHeader(Form form, const SectionDeclaration& section) {
  if (form == (section.repeated ? Form::TableList : Form::Table)) {
    return {};
  }
  if (form == Form::Leaf) {
    return fmt::format("this is the table {}, not a value", headerOf(section));
  }
  return section.repeated ? fmt::format("write [[{0}]], not [{0}]: a scene may have several", section.name)
                          : fmt::format("write [{0}], not [[{0}]]: a scene has only one", section.name);
}

std::string missingItem(std::string_view rest, const SectionDeclaration& section, const Entries& entries) {
  const std::string_view item = firstPartOf(rest);
  std::vector<std::string> names = itemNames(entries, section.name);
  if (section.extensible) {
    return fmt::format("the key needs the {0}'s name, as in {0}.NAME.{1}", section.name,
                       relativePath(rest, parentOf(rest)));
  }
  if (names.empty()) {
    return fmt::format("the scene has no {}", headerOf(section));
  }
  if (const auto keys = namesIn(section); std::ranges::find(keys, rest) != keys.end()) {
    return fmt::format("the key needs the {0}'s name, as in {0}.{1}.{2}", section.name, names.front(), rest);
  }
  for (std::string& name : names) {
    name = fmt::format("\"{}\"", name);
  }
  return fmt::format("the scene has no {} named \"{}\", only {}", section.name, item, listed(names, "and"));
}

/// An `edited` key was typed with its whole path, so a suggestion has one too.
std::string faultAt(std::string_view path, const Entry& entry, const Entries& entries, Sections sections, bool edited) {
  const auto section = std::ranges::find(sections, firstPartOf(path), &SectionDeclaration::name);
  if (section == sections.end()) {
    const auto top = std::ranges::find(sections, std::string_view{}, &SectionDeclaration::name);
    return faultInSection(path, entry.form, top == sections.end() ? SectionDeclaration{} : *top, "", sections);
  }
  const std::string_view rest = relativePath(path, section->name);
  if (rest.empty()) {
    return faultInHeader(entry.form, *section);
  }
  if (!section->repeated) {
    return faultInSection(rest, entry.form, *section, edited ? section->name : "", sections);
  }

  const std::string_view item = firstPartOf(rest);
  const std::string_view key = relativePath(rest, item);
  if (const Entry* table = entryAt(entries, joinPath(section->name, item));
      table == nullptr || table->form != Form::Item) {
    const auto keys = namesIn(*section);
    return key.empty() && std::ranges::find(keys, item) == keys.end()
               ? fmt::format("a key is needed, as in {}.NAME.{}", section->name, keys.back())
               : missingItem(rest, *section, entries);
  }
  if (key == "name") {
    return entry.value == Value{std::string{item}} ? "" : "a name can only be changed in the file";
  }
  return key.empty() ? ""
                     : faultInSection(key, entry.form, *section, edited ? joinPath(section->name, item) : "", sections);
}

}  // namespace

void Reader::rejectUnknownKeys(Sections sections) const {
  const Entries& entries = document_->entries();
  for (const auto* entry : entriesBelow(entries, "")) {
    if (const std::string fault =
            faultAt(entry->first, entry->second, entries, sections, document_->isEdited(entry->first));
        !fault.empty()) {
      throw InputError(document_->describe(entry->first, fault));
    }
  }
}

}  // namespace fluxarium
