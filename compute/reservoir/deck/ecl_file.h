#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "compute/io/atomic_file.h"

namespace fluxarium::reservoir {

/// A binary ECLIPSE file, which is a row of named arrays, written as an AtomicFile. Failures throw std::runtime_error.
class EclFile {
public:
  explicit EclFile(const std::filesystem::path& path);
  ~EclFile();
  EclFile(const EclFile&) = delete;
  EclFile& operator=(const EclFile&) = delete;

  /// T is int, float, double, bool or std::string. A name has at most eight letters.
  template <class T>
  void add(const std::string& name, const std::vector<T>& values);
  /// A name with no values, such as STARTSOL.
  void addMark(const std::string& name);
  /// Copies the arrays of another such file, up to the last one that is named `stop`.
  void addFile(const std::filesystem::path& other, std::string_view stop);

  void commit() { file_.commit(); }

private:
  std::string scratchPath() const;
  /// Passes on the array in the scratch file, which takes `bytes` if it is whole.
  void passOn(const std::string& name, std::size_t bytes);

  std::filesystem::path path_;
  AtomicFile file_;
  /// A file in memory. OPM writes only to a path and reports no failure, so it is never let near the disk.
  int scratch_;
};

/// Each array of that name in such a file. T is int, float or std::string. Throws std::exception.
template <class T>
std::vector<std::vector<T>> readEclArrays(const std::filesystem::path& path, const std::string& name);

}  // namespace fluxarium::reservoir
