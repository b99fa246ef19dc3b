#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "compute/scene/value.h"

namespace fluxarium {

/// What a document holds at one path.
struct Entry {
  enum class Form {
    Leaf,       ///< A value.
    Table,      ///< [domain], or an inline table. A table that only edits imply has no entry.
    TableList,  ///< All of the [[source]] tables.
    Item,       ///< One of them.
  };

  Form form = Form::Leaf;
  Value value;
  int line = 0;            ///< In the original text; 0 for an edit.
  std::int64_t order = 0;  ///< Rises through the text, then through the keys that edits add.
  std::string origin;      ///< Of an edit, if it has one: "--set domain.cell=5mm".
};

using Entries = std::map<std::string, Entry, std::less<>>;
using EntryList = std::vector<const Entries::value_type*>;

/// "a.b" for "a" and "b"; either may be empty.
std::string joinPath(std::string_view parent, std::string_view key);
/// "a.b" for "a.b.c"; empty for "a".
std::string_view parentOf(std::string_view path);
/// "a" for "a.b.c".
std::string_view firstPartOf(std::string_view path);
/// Whether `path` lies inside the table `parent`, at any depth. The top of the file is "".
bool isBelow(std::string_view path, std::string_view parent);
/// "b.c" for "a.b.c" below "a"; empty for `parent` itself.
std::string_view relativePath(std::string_view path, std::string_view parent);

/// Null if there is none.
const Entry* entryAt(const Entries& entries, std::string_view path);
/// Everything inside `parent`, in order, each table before its contents.
EntryList entriesBelow(const Entries& entries, std::string_view parent);
/// The names of the [[list]] tables, in order.
std::vector<std::string> itemNames(const Entries& entries, std::string_view list);

}  // namespace fluxarium
