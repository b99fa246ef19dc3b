#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <string_view>

namespace fluxarium {

/// Writes beside `path` and takes its place on commit, so that readers see the old file or the whole new one.
/// Failures throw std::runtime_error, naming the path and the cause. Without a commit nothing is left behind.
/// A symbolic link is followed and a replaced file keeps its mode. A stream (see isStream) is written to directly.
class AtomicFile {
public:
  explicit AtomicFile(const std::filesystem::path& path);
  ~AtomicFile();
  AtomicFile(const AtomicFile&) = delete;
  AtomicFile& operator=(const AtomicFile&) = delete;

  void write(std::string_view bytes);
  void commit();

private:
  /// Tries fresh names beside the target until `create` makes one. It leaves errno set when it returns false.
  void takeTemporaryName(const std::function<bool(const char*)>& create);
  void requireOpen() const;
  void send(std::string_view bytes);
  void discard() noexcept;
  /// Discards the file, so that no later commit can publish a part of it, and throws for `errno`.
  [[noreturn]] void fail();

  std::filesystem::path path_;
  std::filesystem::path target_;     ///< `path_` with its links followed.
  std::filesystem::path temporary_;  ///< Empty for a stream, and after the commit.
  int descriptor_ = -1;
  bool unnamed_ = false;  ///< The file gets its temporary name only at the commit.
  std::string buffer_;
};

void writeAtomically(const std::filesystem::path& path, std::string_view bytes);

/// Throws InputError unless a file could be written at `path`. Called before a run, not after it.
void requireWritable(const std::filesystem::path& path);

/// Whether `path` is a device, a pipe or an open descriptor such as /dev/stdout, none of which can be replaced.
bool isStream(const std::filesystem::path& path);

/// ".png" for "Wave.PNG".
std::string lowerCaseExtension(const std::filesystem::path& path);

}  // namespace fluxarium
