#pragma once

#include <cstdint>
#include <mutex>
#include <string>
#include <vector>

namespace fluxarium {

/// Reads what an Hdf5File wrote, from memory. The library trusts what it reads, so the bytes must be known to be sound.
/// Failures throw InputError. Like an Hdf5File, it keeps other threads out of the library while it exists.
class Hdf5Reader {
public:
  /// `name` stands for the file in messages.
  Hdf5Reader(std::string image, std::string name);
  ~Hdf5Reader();
  Hdf5Reader(const Hdf5Reader&) = delete;
  Hdf5Reader& operator=(const Hdf5Reader&) = delete;

  /// A whole dataset, row by row. For std::byte, std::int64_t, float and double.
  template <class T>
  std::vector<T> numbers(const std::string& dataset) const;
  std::vector<std::string> texts(const std::string& dataset) const;

  // Likewise, of a dataset that must hold `count`.
  template <class T>
  std::vector<T> numbers(const std::string& dataset, std::size_t count) const {
    return counted(numbers<T>(dataset), dataset, count);
  }
  std::vector<std::string> texts(const std::string& dataset, std::size_t count) const {
    return counted(texts(dataset), dataset, count);
  }
  std::string text(const std::string& dataset) const { return texts(dataset, 1).front(); }

  /// Throws, saying that `dataset` is not as it must be.
  [[noreturn]] void fail(const std::string& dataset, const std::string& fault) const;

private:
  std::int64_t checked(std::int64_t result, const std::string& dataset) const;
  std::size_t countOf(std::int64_t opened, const std::string& dataset) const;
  template <class T>
  std::vector<T> counted(std::vector<T> values, const std::string& dataset, std::size_t count) const {
    if (values.size() != count) {
      fail(dataset, "it holds " + std::to_string(values.size()) + " values, not " + std::to_string(count));
    }
    return values;
  }

  std::scoped_lock<std::recursive_mutex> lock_;
  std::string image_;
  std::string name_;
  std::int64_t file_ = -1;
};

}  // namespace fluxarium
