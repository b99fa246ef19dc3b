#include "compute/scene/toml_reader.h"

#include <fmt/core.h>
#include <toml++/toml.h>

#include <algorithm>
#include <cmath>

#include "compute/scene/input_error.h"
#include "compute/scene/strings.h"

namespace fluxarium {
namespace {

/// Turns toml++'s positions, which count lines and code points from 1, into byte offsets.
class LineIndex {
public:
  explicit LineIndex(std::string_view text) : text_{text} {
    starts_.push_back(text.size() - withoutByteOrderMark(text).size());
    for (std::size_t end = text.find('\n'); end != std::string_view::npos; end = text.find('\n', end + 1)) {
      starts_.push_back(end + 1);
    }
  }

  std::size_t startOf(std::size_t line) const { return line - 1 < starts_.size() ? starts_[line - 1] : text_.size(); }
  TextSpan lines(std::size_t first, std::size_t last) const { return {startOf(first), startOf(last + 1)}; }
  std::string_view textOf(std::size_t line) const {
    return text_.substr(startOf(line), startOf(line + 1) - startOf(line));
  }

  std::size_t offsetOf(toml::source_position position) const {
    std::size_t offset = startOf(position.line);
    for (std::size_t column = 1; column < position.column && offset < text_.size(); ++column) {
      ++offset;
      while (offset < text_.size() && (static_cast<unsigned char>(text_[offset]) & 0xC0U) == 0x80U) {
        ++offset;
      }
    }
    return offset;
  }

private:
  std::string_view text_;
  std::vector<std::size_t> starts_;
};

std::optional<Value> scalarOf(const toml::node& node) {
  if (const auto* flag = node.as_boolean()) {
    return Value{flag->get()};
  }
  if (const auto* integer = node.as_integer()) {
    return Value{static_cast<double>(integer->get())};
  }
  if (const auto* number = node.as_floating_point(); number != nullptr && std::isfinite(number->get())) {
    return Value{number->get()};
  }
  if (const auto* text = node.as_string()) {
    return Value{text->get()};
  }
  return std::nullopt;
}

/// Whether the node is written as `key = value`, rather than by headers or dotted keys.
bool isStatement(const toml::node& node) {
  const toml::node& first = node.is_array_of_tables() ? node.as_array()->front() : node;
  return !first.is_table() || first.as_table()->is_inline();
}

/// toml++ limits the nesting of brackets, but would run out of stack on a key of very many parts.
void requireShallowKeys(std::string_view text, std::string_view name) {
  constexpr int kMostParts = 1000;
  int line = 1;
  int dots = 0;
  for (const char c : text) {
    dots = c == '\n' || c == ',' || c == '=' ? 0 : dots + static_cast<int>(c == '.');
    line += static_cast<int>(c == '\n');
    if (dots >= kMostParts) {
      throw InputError(fmt::format("{}:{}: a key is nested more than {} deep", name, line, kMostParts));
    }
  }
}

class Flattener {
public:
  Flattener(TomlSource& source, const LineIndex& index, std::string_view name)
      : source_{&source}, index_{&index}, name_{name} {}

  void flatten(const toml::table& root) {
    source_->blocks.push_back({.header = {index_->startOf(1), index_->startOf(1)}});
    addContents(root, "", 0);
  }

private:
  /// Where statements go; nowhere inside an inline table.
  using BlockIndex = std::optional<std::size_t>;

  [[noreturn]] void fail(const toml::node& node, std::string_view path, std::string_view message) const {
    throw InputError(fmt::format("{}:{}: {}: {}", name_, node.source().begin.line, path, message));
  }

  void record(const toml::node& node, const std::string& path, Entry::Form form, Value value = {}) {
    const toml::source_position begin = node.source().begin;
    source_->entries[path] = {.form = form,
                              .value = std::move(value),
                              .line = static_cast<int>(begin.line),
                              .order = (std::int64_t{begin.line} << 32) + begin.column};
  }

  Value valueOf(const toml::node& node, std::string_view path) const {
    if (const toml::array* array = node.as_array()) {
      Value::List list;
      for (const toml::node& element : *array) {
        list.push_back(valueOf(element, path));
      }
      return Value{std::move(list)};
    }
    if (std::optional<Value> scalar = scalarOf(node)) {
      return *std::move(scalar);
    }
    if (node.is_table()) {
      fail(node, path, "a list of values cannot hold a table");
    }
    fail(node, path,
         node.is_floating_point() ? "the number must be finite, not nan or inf"
                                  : "no key takes a date or a time of day; put it in quotes if it is text");
  }

  /// A header names its parents too, and toml++ gives them its position.
  bool hasOwnHeader(const toml::table& table) const {
    const auto line = table.source().begin.line;
    return trimmed(index_->textOf(line)).starts_with('[') &&
           std::none_of(table.begin(), table.end(),
                        [&](const auto& child) { return child.second.source().begin.line <= line; });
  }

  void addTable(const toml::table& table, const std::string& path, Entry::Form form, BlockIndex block) {
    record(table, path, form);
    if (block && hasOwnHeader(table)) {
      block = source_->blocks.size();
      const auto line = table.source().begin.line;
      source_->blocks.push_back({.path = path, .header = index_->lines(line, line)});
    }
    addContents(table, path, block);
  }

  void addContents(const toml::table& table, const std::string& parent, BlockIndex block) {
    for (const auto& [key, node] : table) {
      const std::string path = joinPath(parent, key.str());
      if (key.empty() || key.str().find('.') != std::string_view::npos) {
        fail(node, joinPath(parent, toToml(Value{std::string{key.str()}})),
             key.empty() ? "a key cannot be empty" : "write a key that has dots without quotes");
      }
      const bool statement = isStatement(node);
      if (block && statement) {
        const toml::source_region& region = node.source();
        source_->blocks[*block].statements.push_back(
            {.path = path,
             .value = {index_->offsetOf(region.begin), index_->offsetOf(region.end)},
             .lines = index_->lines(region.begin.line, region.end.line)});
      }
      const BlockIndex inner = statement ? std::nullopt : block;
      if (const toml::table* child = node.as_table()) {
        addTable(*child, path, Entry::Form::Table, inner);
      } else if (node.is_array_of_tables()) {
        addItems(*node.as_array(), path, inner);
      } else {
        record(node, path, Entry::Form::Leaf, valueOf(node, path));
      }
    }
  }

  std::string nameOf(const toml::node& node, const std::string& list) const {
    const std::string key = joinPath(list, "name");
    const auto* name = node.as_string();
    if (name == nullptr) {
      fail(node, key, "a name must be text in quotes");
    }
    if (trimmed(name->get()).empty()) {
      fail(node, key, "a name cannot be empty");
    }
    if (name->get().find_first_of(".=") != std::string::npos) {
      fail(node, key,
           fmt::format("a name is part of its keys' paths, so it cannot contain '.' or '=', as \"{}\" does",
                       abridged(name->get())));
    }
    return name->get();
  }

  void addItems(const toml::array& items, const std::string& list, BlockIndex block) {
    if (constexpr std::size_t kMostItems = 10'000; items.size() > kMostItems) {
      fail(items[kMostItems], list, fmt::format("there are more than {} of these; use a mesh or an image", kMostItems));
    }
    record(items, list, Entry::Form::TableList);
    std::vector<std::string> names(items.size());
    std::map<std::string, std::size_t> lineOfName;
    for (std::size_t i = 0; i < items.size(); ++i) {
      if (const toml::node* node = items[i].as_table()->get("name")) {
        names[i] = nameOf(*node, list);
        if (const auto [first, added] = lineOfName.emplace(names[i], node->source().begin.line); !added) {
          fail(*node, joinPath(list, "name"),
               fmt::format("the name \"{}\" is already used on line {}", abridged(names[i]), first->second));
        }
      }
    }
    for (std::size_t i = 0; i < items.size(); ++i) {
      for (std::size_t number = i + 1; names[i].empty(); ++number) {
        std::string name = fmt::format("{}{}", relativePath(list, parentOf(list)), number);
        if (lineOfName.emplace(name, 0).second) {
          names[i] = std::move(name);
        }
      }
      addTable(*items[i].as_table(), joinPath(list, names[i]), Entry::Form::Item, block);
    }
  }

  TomlSource* source_;
  const LineIndex* index_;
  std::string_view name_;
};

/// The cure for the slips that toml++ can only describe in terms of its grammar.
std::string_view hintFor(std::string_view line, std::string_view description) {
  const std::size_t equals = line.find('=');
  if (description.find("utf-8") != std::string_view::npos) {
    return "; save the file as UTF-8";
  }
  if (line.find("“") != std::string_view::npos || line.find("”") != std::string_view::npos) {
    return "; use straight quotes (\")";
  }
  if (line.find("\u00A0") != std::string_view::npos) {
    return "; the line has a no-break space, as text copied from a web page does: retype its spaces";
  }
  if (line.find('\r') != std::string_view::npos) {
    return "; save the file with LF or CRLF line endings";
  }
  if (line.starts_with("```")) {
    return "; remove the Markdown fence around the scene";
  }
  if (equals == std::string_view::npos || description.find("redefine") != std::string_view::npos) {
    return {};
  }
  const std::string_view value = trimmed(line.substr(equals + 1, line.find('#', equals) - equals - 1));
  if (value.empty() || value.find_first_of("\"'{") != std::string_view::npos) {
    return {};
  }
  if (value.find_first_not_of("+-0123456789.,eE") == std::string_view::npos) {
    return "; write a number as 0.5 or 1e-3, with a decimal point, and a list as [1, 2]";
  }
  if (value.find_first_not_of("+-0123456789.,eE[] \t") != std::string_view::npos) {
    return "; text and quantities with units go in quotes, as in \"5 mm\"";
  }
  return {};
}

}  // namespace

TomlSource readToml(std::string text, std::string_view name) {
  TomlSource source{.text = std::move(text)};
  requireShallowKeys(source.text, name);
  const LineIndex index{source.text};
  try {
    Flattener{source, index, name}.flatten(toml::parse(source.text));
  } catch (const toml::parse_error& error) {
    const std::size_t number = error.source().begin.line;
    const std::string_view line = trimmed(index.textOf(number));
    throw InputError(fmt::format("{}:{}: syntax error in `{}`: {}{}", name, number,
                                 abridged(line.substr(0, line.find('\r'))), error.description(),
                                 hintFor(line, error.description())));
  }
  return source;
}

std::optional<Value> readTomlScalar(std::string_view text) {
  if (text.empty() || text.find_first_of("\"'+-0123456789tf") != 0) {
    return std::nullopt;
  }
  try {
    const std::string statement = fmt::format("value = {}\n", text);
    const toml::table table = toml::parse(statement);
    const toml::node& node = table.at("value");
    const bool nothingFollows = LineIndex{statement}.offsetOf(node.source().end) + 1 == statement.size();
    return nothingFollows ? scalarOf(node) : std::nullopt;
  } catch (const toml::parse_error&) {
    return std::nullopt;
  }
}

}  // namespace fluxarium
