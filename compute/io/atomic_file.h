#pragma once

#include <filesystem>
#include <string_view>

namespace fluxarium {

/// Writes beside `path` and takes its place on commit, so that readers see the old file or the whole new one.
/// Failures throw std::runtime_error, naming the path and the cause. Without a commit nothing is left behind.
class AtomicFile {
public:
  explicit AtomicFile(const std::filesystem::path& path);
  ~AtomicFile();
  AtomicFile(const AtomicFile&) = delete;
  AtomicFile& operator=(const AtomicFile&) = delete;

  void write(std::string_view bytes);
  void commit();
};

void writeAtomically(const std::filesystem::path& path, std::string_view bytes);

/// Throws InputError unless a file could be written at `path`. Called before a run, not after it.
void requireWritable(const std::filesystem::path& path);

/// ".png" for "Wave.PNG".
std::string lowerCaseExtension(const std::filesystem::path& path);

}  // namespace fluxarium
