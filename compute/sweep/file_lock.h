#pragma once

#include <filesystem>

namespace fluxarium::sweep {

/// A lock that the system releases however its holders end, so that none is ever stale.
class FileLock {
public:
  enum class State { Held, Taken, Unsupported };
  enum class Patience { None, Waits };

  /// Makes the file if it is not there. Throws std::runtime_error if it cannot.
  FileLock(const std::filesystem::path& path, Patience patience);
  ~FileLock();
  FileLock(const FileLock&) = delete;
  FileLock& operator=(const FileLock&) = delete;

  /// Taken means by another, and Unsupported that the file system has no locks.
  State state() const { return state_; }
  /// A child that keeps this open holds the lock too.
  int descriptor() const { return descriptor_; }

private:
  int descriptor_;
  State state_ = State::Held;
};

}  // namespace fluxarium::sweep
