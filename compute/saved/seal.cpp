#include "compute/saved/seal.h"

#include <fmt/core.h>

#include <cerrno>
#include <charconv>
#include <fstream>

#include "compute/io/atomic_file.h"
#include "compute/saved/sha256.h"
#include "compute/scene/input_error.h"

namespace fluxarium {
namespace {

constexpr std::size_t kSealBytes = 512;  ///< The smallest user block that HDF5 allows.
constexpr std::string_view kTitle = "Fluxarium saved run\n";
constexpr std::string_view kHdf5Signature = "\x89HDF\r\n\x1A\n";

std::string sealOf(std::string_view body, int format) {
  std::string seal =
      fmt::format("{}format {}\nbytes {}\nsha256 {}\n", kTitle, format, kSealBytes + body.size(), sha256Of(body));
  seal.resize(kSealBytes);
  return seal;
}

/// Zero if there is none.
std::uintmax_t numberAfter(std::string_view seal, std::string_view label) {
  std::uintmax_t number = 0;
  if (const std::size_t at = seal.find(label); at != std::string_view::npos) {
    std::from_chars(seal.data() + at + label.size(), seal.data() + seal.size(), number);
  }
  return number;
}

/// What the seal tells of a file of `size` bytes before the rest is read; empty if nothing is wrong.
std::string faultOf(std::string_view seal, std::uintmax_t size) {
  if (size == 0) {
    return "is empty";
  }
  if (seal.starts_with(kHdf5Signature)) {
    return "is HDF5 but has no checksum at its start: it is not a saved run, or another program has rewritten it";
  }
  if (!seal.starts_with(kTitle.substr(0, seal.size()))) {
    return "is not a saved run, or its start has been altered";
  }
  if (size < kSealBytes) {
    return fmt::format("is cut short: it has only {} bytes", size);
  }
  if (const std::uintmax_t format = numberAfter(seal, "\nformat "); format > kSavedRunFormat) {
    return fmt::format(
        "is a saved run of format {}, and this version reads up to format {}; a newer Fluxarium opens it", format,
        kSavedRunFormat);
  }
  const std::uintmax_t expected = numberAfter(seal, "\nbytes ");
  if (size == expected) {
    return {};
  }
  return size < expected ? fmt::format("is cut short: it has {} of its {} bytes", size, expected)
                         : fmt::format("has been altered since it was saved: it has {} bytes, not {}", size, expected);
}

}  // namespace

void writeSealed(const std::filesystem::path& path, std::string_view body, int format) {
  AtomicFile file{path};
  file.write(sealOf(body, format));
  file.write(body);
  file.commit();
}

std::string readSealed(const std::filesystem::path& path) {
  const auto unreadable = [&](const std::string& cause) {
    return InputError(fmt::format("cannot read {}: {}", path.string(), cause));
  };
  if (std::error_code error; !std::filesystem::is_regular_file(path, error)) {
    throw unreadable(error ? error.message() : "it is not a file");
  }
  std::ifstream file{path, std::ios::binary | std::ios::ate};
  const auto take = [&](std::size_t count) {
    std::string bytes(file ? count : 0, '\0');
    if (!file.read(bytes.data(), std::ssize(bytes))) {
      throw unreadable(std::generic_category().message(errno));
    }
    return bytes;
  };
  const auto size = static_cast<std::size_t>(file.tellg());
  file.seekg(0);
  const std::string seal = take(std::min(size, kSealBytes));
  if (const std::string fault = faultOf(seal, size); !fault.empty()) {
    throw InputError(fmt::format("{} {}", path.string(), fault));
  }
  std::string body = take(size - kSealBytes);
  if (seal != sealOf(body, kSavedRunFormat)) {
    throw InputError(path.string() + " has been damaged or altered since it was saved: its checksum does not match");
  }
  return body;
}

}  // namespace fluxarium
