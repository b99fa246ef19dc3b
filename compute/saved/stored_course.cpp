#include "compute/saved/stored_course.h"

#include <algorithm>
#include <array>

#include "compute/io/hdf5_file.h"
#include "compute/io/hdf5_reader.h"
#include "compute/saved/value_text.h"

namespace fluxarium {
namespace {

/// By Entry::Form, and then that of an entry which is gone.
constexpr std::array<std::string_view, 5> kForms{"value", "table", "list", "item", "erased"};
constexpr std::size_t kTouchNumbers = 7;

/// The entries that differ from one document to the next, a row each.
struct Differences {
  std::vector<std::string> keys;
  std::vector<std::string> forms;
  std::vector<std::string> values;
  std::vector<std::int64_t> places;  ///< The line and the order.
};

void addRow(Differences& rows, const std::string& key, const Entry* entry) {
  rows.keys.push_back(key);
  rows.forms.emplace_back(entry != nullptr ? kForms.at(static_cast<std::size_t>(entry->form)) : kForms.back());
  rows.values.push_back(entry != nullptr && entry->form == Entry::Form::Leaf ? exactText(entry->value) : "");
  rows.places.push_back(entry != nullptr ? entry->line : 0);
  rows.places.push_back(entry != nullptr ? entry->order : 0);
}

/// Returns how many rows it has added.
std::int64_t addDifferences(Differences& rows, const Entries& before, const Entries& after) {
  const std::int64_t first = std::ssize(rows.keys);
  for (const auto& [key, entry] : before) {
    if (!after.contains(key)) {
      addRow(rows, key, nullptr);
    }
  }
  for (const auto& [key, entry] : after) {
    const Entry* old = entryAt(before, key);
    if (old == nullptr || old->form != entry.form || old->line != entry.line || old->order != entry.order ||
        old->value != entry.value || (entry.line == 0 && exactText(old->value) != exactText(entry.value))) {
      addRow(rows, key, &entry);
    }
  }
  return std::ssize(rows.keys) - first;
}

void write(Hdf5File& file, const std::string& group, const Differences& rows) {
  file.addGroup(group);
  file.addTexts(group + "/key", rows.keys);
  file.addTexts(group + "/form", rows.forms);
  file.addTexts(group + "/value", rows.values);
  file.addDataset(group + "/place", rows.places, 2);
}

/// Makes a group's rows on documents, in order.
class Editor {
public:
  Editor(const Hdf5Reader& file, std::string group) : file_{&file}, group_{std::move(group)} {
    rows_.keys = file.texts(group_ + "/key");
    rows_.forms = file.texts(group_ + "/form", size());
    rows_.values = file.texts(group_ + "/value", size());
    rows_.places = file.numbers<std::int64_t>(group_ + "/place", 2 * size());
  }

  std::size_t size() const { return rows_.keys.size(); }

  void edit(Document& document, std::size_t count) {
    if (count > size() - next_) {
      file_->fail(group_, "it has too few rows");
    }
    Entries entries = document.entries();
    for (const std::size_t end = next_ + count; next_ < end; ++next_) {
      if (rows_.forms[next_] == kForms.back()) {
        entries.erase(rows_.keys[next_]);
      } else {
        entries[rows_.keys[next_]] = entryAt(next_);
      }
    }
    document.setEntries(std::move(entries));
  }

private:
  Entry entryAt(std::size_t row) const {
    const auto* form = std::ranges::find(kForms, rows_.forms[row]);
    const std::optional<Value> value = form == kForms.begin() ? fromExactText(rows_.values[row]) : Value{};
    if (form == kForms.end() || !value) {
      file_->fail(group_, "the row of " + rows_.keys[row] + " makes no sense");
    }
    return {.form = static_cast<Entry::Form>(form - kForms.begin()),
            .value = *value,
            .line = static_cast<int>(rows_.places[2 * row]),
            .order = rows_.places[2 * row + 1]};
  }

  const Hdf5Reader* file_;
  std::string group_;
  Differences rows_;
  std::size_t next_ = 0;
};

Document unedited(const Document& document) {
  return Document::parse(std::string{document.original()}, document.name());
}

std::string textOf(const std::vector<std::string>& keys) {
  Value::List list(keys.size());
  std::ranges::transform(keys, list.begin(), [](const std::string& key) { return Value{key}; });
  return exactText(Value{list});
}

std::vector<std::string> keysIn(const Hdf5Reader& file, const std::string& text) {
  const std::optional<Value> value = fromExactText(text);
  const auto isText = [](const Value& each) { return std::holds_alternative<std::string>(each.data); };
  const auto* list = value ? std::get_if<Value::List>(&value->data) : nullptr;
  if (list == nullptr || !std::ranges::all_of(*list, isText)) {
    file.fail("/log/keys", text + " is not a list of keys");
  }
  std::vector<std::string> keys(list->size());
  std::ranges::transform(*list, keys.begin(), &Value::text);
  return keys;
}

}  // namespace

void addScene(Hdf5File& file, const std::string& group, const Scene& scene, const std::filesystem::path& folder) {
  std::string text;
  try {
    text = scene.text(folder);
  } catch (const std::exception&) {
    text = scene.document.original();  // It is only for people to read, and must not cost them the run.
  }
  Differences edits;
  addDifferences(edits, unedited(scene.document).entries(), scene.document.entries());
  file.addGroup(group);
  file.addText(group + "/text", text);
  file.addText(group + "/name", scene.document.name());
  file.addText(group + "/original", std::string{scene.document.original()});
  write(file, group + "/edits", edits);
}

Document readDocument(const Hdf5Reader& file, const std::string& group) {
  Document document = Document::parse(file.text(group + "/original"), file.text(group + "/name"));
  Editor edits{file, group + "/edits"};
  edits.edit(document, edits.size());
  return document;
}

void addLog(Hdf5File& file, const Course& course) {
  std::vector<std::int64_t> steps;
  std::vector<double> times;
  std::vector<std::string> kinds;
  std::vector<std::string> keys;
  std::vector<std::uint8_t> continues;
  std::vector<std::int64_t> counts;
  std::vector<double> touches;
  std::vector<std::string> originals;
  Differences edits;
  Document last = course.start->document;
  for (const Change& change : course.changes) {
    steps.push_back(change.at.step);
    times.push_back(change.at.time);
    keys.push_back(textOf(change.keys));
    continues.push_back(change.continues ? 1 : 0);
    if (change.document) {
      const bool isReloaded = change.document->original() != last.original();
      if (isReloaded) {
        originals.emplace_back(change.document->original());
        last = unedited(*change.document);
      }
      kinds.emplace_back(isReloaded ? "reload" : "edit");
      counts.push_back(addDifferences(edits, last.entries(), change.document->entries()));
      last = *change.document;
      continue;
    }
    kinds.emplace_back(change.touch ? "touch" : "release");
    counts.push_back(0);
    if (const std::optional<Touch>& touch = change.touch) {
      touches.insert(touches.end(), {touch->point.x, touch->point.y, touch->point.z, touch->direction.x,
                                     touch->direction.y, touch->direction.z, touch->radius});
    }
  }
  file.addGroup("/log");
  file.addDataset("/log/step", steps);
  file.addDataset("/log/time", times);
  file.addTexts("/log/kind", kinds);
  file.addTexts("/log/keys", keys);
  file.addDataset("/log/continues", continues);
  file.addDataset("/log/edit_count", counts);
  write(file, "/log/edits", edits);
  file.addDataset("/log/touches", touches, kTouchNumbers);
  file.addTexts("/log/originals", originals);
}

std::vector<Change> readLog(const Hdf5Reader& file, const Document& start) {
  const std::vector<std::string> kinds = file.texts("/log/kind");
  const auto countOf = [&](const char* kind) { return static_cast<std::size_t>(std::ranges::count(kinds, kind)); };
  const auto steps = file.numbers<std::int64_t>("/log/step", kinds.size());
  const auto times = file.numbers<double>("/log/time", kinds.size());
  const auto keys = file.texts("/log/keys", kinds.size());
  const auto continues = file.numbers<std::int64_t>("/log/continues", kinds.size());
  const auto counts = file.numbers<std::int64_t>("/log/edit_count", kinds.size());
  const auto touches = file.numbers<double>("/log/touches", countOf("touch") * kTouchNumbers);
  const auto originals = file.texts("/log/originals", countOf("reload"));
  Editor edits{file, "/log/edits"};
  const double* touch = touches.data();
  auto original = originals.begin();
  Document last = start;
  std::vector<Change> changes;
  for (std::size_t index = 0; index < kinds.size(); ++index) {
    Change change{
        .at = {steps[index], times[index]}, .keys = keysIn(file, keys[index]), .continues = continues[index] != 0};
    if (kinds[index] == "reload") {
      last = Document::parse(*original++, last.name());
    }
    if (kinds[index] == "reload" || kinds[index] == "edit") {
      edits.edit(last, static_cast<std::size_t>(counts[index]));
      change.document = last;
    } else if (kinds[index] == "touch") {
      change.touch = Touch{{touch[0], touch[1], touch[2]}, {touch[3], touch[4], touch[5]}, touch[6]};
      touch += kTouchNumbers;
    } else if (kinds[index] != "release") {
      file.fail("/log/kind", "there is no change of the kind " + kinds[index]);
    }
    changes.push_back(std::move(change));
  }
  return changes;
}

}  // namespace fluxarium
