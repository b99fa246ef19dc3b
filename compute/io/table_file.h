#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace fluxarium {

struct Table {
  std::vector<std::string> header;           ///< A name for each column, or empty if the file names none.
  std::vector<std::vector<double>> columns;  ///< Finite numbers; of one length, which is not zero.
  std::vector<std::string> units;  ///< The line under the names, if it has a field for each column; else empty.
};

/// Reads a table of numbers whose fields are separated by commas, semicolons, tabs or spaces. Lines of words above the
/// numbers are titles, names or units, and columns of words to their right are notes. Throws InputError, with the file
/// and line, for anything that is not clear.
Table readTable(const std::filesystem::path& path);

}  // namespace fluxarium
