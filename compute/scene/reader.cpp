#include "compute/scene/reader.h"

#include <fmt/core.h>

#include <algorithm>

#include "compute/scene/check.h"
#include "compute/scene/input_error.h"
#include "compute/scene/slider.h"
#include "compute/scene/strings.h"

namespace fluxarium {
namespace {

glm::dvec2 pairOf(const Value& value) {
  return {value.list().at(0).number(), value.list().at(1).number()};
}

Value defaultOf(const Declaration& key, const ReadOptions& options) {
  return options.initial ? *options.initial : parseValue(key.initial);
}

}  // namespace

Value valueOf(glm::dvec3 vector, int dimensions) {
  Value::List list{Value{vector.x}, Value{vector.y}, Value{vector.z}};
  list.resize(dimensions);
  return Value{std::move(list)};
}

std::vector<Range> travelOver(const Box3& box, int dimensions) {
  std::vector<Range> travels{{box.min.x, box.max.x}, {box.min.y, box.max.y}, {box.min.z, box.max.z}};
  travels.resize(dimensions);
  return travels;
}

Section::Section(Reader& reader, std::string name, std::string item, Standing standing)
    : reader_{&reader}, name_{std::move(name)}, item_{std::move(item)}, standing_{standing} {}

std::string Section::pathOf(const Declaration& key) const {
  return joinPath(joinPath(name_, item_), key.key);
}

bool Section::has(const Declaration& key) const {
  return reader_->document().find(pathOf(key)) != nullptr;
}

Value Section::read(const Declaration& key, const ReadOptions& options, int dimensions) const {
  Parameter parameter{.key = pathOf(key),
                      .section = name_,
                      .item = item_,
                      .declaration = &key,
                      .unit = std::string{options.unit.value_or(key.unit)},
                      .shown = options.shown,
                      .shownUnit = std::string{options.shownUnit.value_or(key.shownUnit)},
                      .follows = std::string{options.follows},
                      .isImplied = standing_ == Standing::Implied,
                      .isRemovable = standing_ == Standing::Removable};
  const Value* given = reader_->document().find(parameter.key);
  parameter.isOverridden = given != nullptr && !parameter.follows.empty();
  if (given == nullptr && !options.initial && key.initial.empty()) {
    fail(key, fmt::format("this key is missing; expected {}", describeExpected(key, parameter.unit, dimensions)));
  }
  try {
    const Value unchecked = given != nullptr ? *given : defaultOf(key, options);
    parameter.value = checkedValue(unchecked, key, parameter.unit, dimensions, parameter.shownUnit);
  } catch (const InputError& error) {
    fail(key, fmt::format("{}{}", given != nullptr ? "" : "set this key, as its default does not suit this scene: ",
                          error.what()));
  }
  parameter.slider = slidersFor(key, parameter.value, options.slider);

  std::vector<Parameter>& parameters = reader_->parameters_;
  const auto [index, added] = reader_->indexOfParameter_.emplace(parameter.key, parameters.size());
  if (added) {
    parameters.emplace_back();
  }
  parameters[index->second] = std::move(parameter);
  return parameters[index->second].value;
}

double Section::number(const Declaration& key, const ReadOptions& options) const {
  return read(key, options).number();
}

int Section::integer(const Declaration& key, const ReadOptions& options) const {
  return static_cast<int>(read(key, options).number());
}

bool Section::flag(const Declaration& key, const ReadOptions& options) const {
  return read(key, options).flag();
}

std::string Section::text(const Declaration& key, const ReadOptions& options) const {
  return read(key, options).text();
}

glm::dvec2 Section::point(const Declaration& key, const ReadOptions& options) const {
  return pairOf(read(key, options));
}

Range Section::interval(const Declaration& key, const ReadOptions& options) const {
  const glm::dvec2 ends = pairOf(read(key, options));
  return {ends.x, ends.y};
}

glm::ivec2 Section::indices(const Declaration& key, const ReadOptions& options) const {
  return glm::ivec2{pairOf(read(key, options))};
}

std::vector<glm::dvec2> Section::points(const Declaration& key, const ReadOptions& options) const {
  const Value value = read(key, options);
  std::vector<glm::dvec2> list(value.list().size());
  std::ranges::transform(value.list(), list.begin(), pairOf);
  return list;
}

std::vector<double> Section::numbers(const Declaration& key, const ReadOptions& options) const {
  const Value value = read(key, options);
  std::vector<double> list(value.list().size());
  std::ranges::transform(value.list(), list.begin(), &Value::number);
  return list;
}

std::vector<std::string> Section::choices(const Declaration& key, const ReadOptions& options) const {
  const Value value = read(key, options);
  std::vector<std::string> list(value.list().size());
  std::ranges::transform(value.list(), list.begin(), &Value::text);
  return list;
}

int Section::dimensionsOf(const Declaration& key) const {
  constexpr std::string_view kExpected = "expected [x, y] for a 2-D scene or [x, y, z] for a 3-D one";
  const Value* given = reader_->document().find(pathOf(key));
  if (given == nullptr) {
    fail(key, fmt::format("this key is missing; {}", kExpected));
  }
  const auto* list = std::get_if<Value::List>(&given->data);
  if (list == nullptr || (list->size() != 2 && list->size() != 3)) {
    fail(key, fmt::format("{}, got {}", kExpected, abridged(toToml(*given))));
  }
  reader_->dimensions_ = static_cast<int>(list->size());
  return reader_->dimensions_;
}

glm::dvec3 Section::vector(const Declaration& key, int dimensions, const ReadOptions& options) const {
  const Value value = read(key, options, dimensions);
  return {pairOf(value), dimensions == 3 ? value.list().at(2).number() : 0.0};
}

std::filesystem::path Section::file(const Declaration& key) const {
  const std::filesystem::path given = text(key);
  if (given.empty()) {
    fail(key, "expected the name of a file, got \"\"");
  }
  const Document& document = reader_->document();
  std::filesystem::path path = std::filesystem::absolute(document.folder() / given);
  if (std::error_code ignored; document.isEdited(pathOf(key)) && !std::filesystem::exists(path, ignored) &&
                               std::filesystem::exists(given, ignored)) {
    path = std::filesystem::absolute(given);
  }
  reader_->parameters_[reader_->indexOfParameter_.at(pathOf(key))].file = path.string();
  return path;
}

Formula Section::formulaOf(const Declaration& key, const Value& checked, int dimensions) const {
  if (std::holds_alternative<double>(checked.data)) {
    return Formula{checked.number()};
  }
  Formula parsed = Formula::parse(checked.text(), reader_->document().describe(pathOf(key), ""));
  if (dimensions == 2 && parsed.usesZ()) {
    fail(key, "the formula uses z, but the scene is 2-D: its axes are x and y");
  }
  return parsed;
}

Formula Section::formula(const Declaration& key, const ReadOptions& options) const {
  return formulaOf(key, read(key, options), reader_->dimensions_);
}

std::array<Formula, 3> Section::formulas(const Declaration& key, int dimensions, const ReadOptions& options) const {
  const Value value = read(key, options, dimensions);
  const auto along = [&](int axis) { return formulaOf(key, value.list().at(axis), dimensions); };
  return {along(0), along(1), dimensions == 3 ? along(2) : Formula{}};
}

void Section::fail(const Declaration& key, std::string_view message) const {
  throw InputError(reader_->document().describe(pathOf(key), message));
}

void Section::fail(std::string_view message) const {
  const Document& document = reader_->document();
  std::string path = joinPath(name_, item_);
  // An item that edits added has no line to name, but the first of them may say where it came from.
  if (const EntryList keys = entriesBelow(document.entries(), path); document.isEdited(path) && !keys.empty()) {
    path = keys.front()->first;
  }
  throw InputError(document.describe(path, message));
}

bool Section::isBare(const Declaration& key) const {
  const Value* given = reader_->document().find(pathOf(key));
  return given != nullptr && std::holds_alternative<double>(given->data);
}

bool Section::isList(const Declaration& key) const {
  const Value* given = reader_->document().find(pathOf(key));
  return given != nullptr && std::holds_alternative<Value::List>(given->data);
}

void Section::warn(const Declaration& key, std::string_view message) const {
  std::string warning = reader_->document().describe(pathOf(key), message);
  if (std::ranges::find(reader_->warnings_, warning) == reader_->warnings_.end()) {
    reader_->warnings_.push_back(std::move(warning));
  }
}

void Section::ignore(const Declaration& key, std::string_view reason) const {
  if (has(key)) {
    reader_->ignored_.insert(pathOf(key));
    warn(key, fmt::format("ignored: {}", reason));
  }
}

Section Reader::section(const SectionDeclaration& declaration) {
  return {*this, std::string{declaration.name}, {}};
}

std::vector<Section> Reader::items(const SectionDeclaration& declaration, std::span<const std::string> implied) {
  using Standing = Section::Standing;
  std::vector<Section> sections;
  for (const std::string& name : implied) {
    sections.emplace_back(*this, std::string{declaration.name}, name, Standing::Implied);
  }
  for (std::string& name : itemNames(document_->entries(), declaration.name)) {
    ignored_.insert(joinPath(joinPath(declaration.name, name), "name"));
    if (std::ranges::find(implied, name) == implied.end()) {
      sections.emplace_back(*this, std::string{declaration.name}, std::move(name),
                            declaration.extensible ? Standing::Removable : Standing::Fixed);
    }
  }
  return sections;
}

void Reader::rejectUnreadKeys() const {
  for (const auto* entry : entriesBelow(document_->entries(), "")) {
    const std::string& path = entry->first;
    if (entry->second.form != Entry::Form::Leaf || indexOfParameter_.contains(path) || ignored_.contains(path)) {
      continue;
    }
    // Which keys a table needs is decided by the choices made in it.
    std::vector<std::string> choices;
    for (const Parameter& parameter : parameters_) {
      const std::string table = joinPath(parameter.section, parameter.item);
      const bool sameTable = table.empty() ? parentOf(path).empty() : isBelow(path, table);
      if (sameTable && parameter.declaration->kind == Kind::Choice) {
        choices.push_back(fmt::format("{} = {}", parameter.declaration->key, toToml(parameter.value)));
      }
    }
    throw InputError(document_->describe(
        path, fmt::format("this key has no effect {}; remove it",
                          choices.empty() ? "here" : fmt::format("with {}", listed(choices, "and")))));
  }
}

}  // namespace fluxarium
