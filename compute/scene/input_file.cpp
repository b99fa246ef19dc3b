#include "compute/scene/input_file.h"

#include <fmt/core.h>

#include <array>
#include <cerrno>
#include <fstream>

#include "compute/scene/input_error.h"
#include "compute/scene/progress.h"

namespace fluxarium {
namespace {

[[noreturn]] void fail(const std::filesystem::path& path, std::string_view cause) {
  throw InputError(fmt::format("cannot read {}: {}", path.string(), cause));
}

std::size_t largest(const FileRole& role) {
  return role.megabytes * 1'000'000;
}

/// Stops once it has more than the role allows.
std::string readStart(const std::filesystem::path& path, const FileRole& role) {
  if (std::error_code ignored; std::filesystem::is_directory(path, ignored)) {
    fail(path, fmt::format("it is a folder, not a {} file", role.noun));
  }
  std::ifstream file{path, std::ios::binary};
  if (!file) {
    fail(path, errno == ENOENT ? "there is no such file" : std::generic_category().message(errno));
  }
  // In pieces, because a pipe does not know its size.
  std::string bytes;
  std::array<char, 16384> piece{};
  while (file && bytes.size() <= largest(role)) {
    file.read(piece.data(), piece.size());
    bytes.append(piece.data(), static_cast<std::size_t>(file.gcount()));
    if (constexpr std::size_t kBetweenReports = 1 << 20; file && bytes.size() % kBetweenReports == 0) {
      std::error_code unknown;
      const auto size = static_cast<double>(std::filesystem::file_size(path, unknown));
      reportProgress("Reading " + path.filename().string(),
                     unknown ? std::nullopt : std::optional{static_cast<double>(bytes.size()) / size});
    }
  }
  if (file.bad()) {
    fail(path, std::generic_category().message(errno));
  }
  return bytes;
}

std::string whole(std::string bytes, const std::filesystem::path& path, const FileRole& role) {
  if (bytes.size() > largest(role)) {
    fail(path, fmt::format("it is over {} MB, too large for a {}", role.megabytes, role.noun));
  }
  return bytes;
}

}  // namespace

std::string readBytes(const std::filesystem::path& path, const FileRole& role) {
  return whole(readStart(path, role), path, role);
}

std::string readText(const std::filesystem::path& path, const FileRole& role) {
  std::string text = readStart(path, role);
  if (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF")) {
    fail(path, "it is UTF-16 text; save it as UTF-8");
  }
  if (text.find('\0') != std::string::npos) {
    fail(path, fmt::format("it holds binary data; a {} is {}", role.noun, role.form));
  }
  return whole(std::move(text), path, role);
}

}  // namespace fluxarium
