#pragma once

#include <cstdint>
#include <filesystem>
#include <mutex>
#include <span>
#include <string>
#include <variant>
#include <vector>

namespace fluxarium {

/// An HDF5 file that is built in memory and then written as an AtomicFile, so the library never meets a failing disk.
/// The same calls give the same bytes. A name is a path such as "/VTKHDF/Points". Failures throw std::runtime_error.
/// The library is not safe for threads, so while one of these exists, other threads wait to make theirs.
class Hdf5File {
public:
  using Numbers = std::variant<std::span<const float>, std::span<const double>, std::span<const std::uint8_t>,
                               std::span<const std::uint32_t>, std::span<const std::int64_t>>;

  explicit Hdf5File(std::filesystem::path path);
  ~Hdf5File();
  Hdf5File(const Hdf5File&) = delete;
  Hdf5File& operator=(const Hdf5File&) = delete;

  /// Deflates the datasets to come, but for the smallest.
  void setCompressed(bool compressed) { compressed_ = compressed; }

  void addGroup(const std::string& name);
  /// A list, or with more than one column a table stored row by row.
  void addDataset(const std::string& name, const Numbers& numbers, std::size_t columns = 1);
  /// `layers` tables of equal size, one after another.
  void addBlock(const std::string& name, const Numbers& numbers, std::size_t layers, std::size_t columns);
  /// A list of strings in UTF-8, none with a null in it.
  void addTexts(const std::string& name, const std::vector<std::string>& texts);
  /// Likewise, one alone.
  void addText(const std::string& name, const std::string& text);
  void addAttribute(const std::string& owner, const std::string& name, const Numbers& numbers);
  /// As ASCII of a fixed length.
  void addAttribute(const std::string& owner, const std::string& name, std::string_view text);

  /// The file's bytes.
  std::string image() const;
  void commit() const;

private:
  /// The library's result, unless that says it failed at `what`.
  std::int64_t checked(std::int64_t result, std::string_view what) const;
  void writeDataset(const std::string& name, std::int64_t type, std::int64_t space, std::int64_t creation,
                    const void* data);
  void writeTexts(const std::string& name, std::int64_t space, std::span<const std::string> texts);
  void writeAttribute(const std::string& owner, const std::string& name, std::int64_t type, std::int64_t space,
                      const void* data);

  std::scoped_lock<std::recursive_mutex> lock_;
  std::filesystem::path path_;
  std::int64_t file_ = -1;
  bool compressed_ = false;
};

}  // namespace fluxarium
