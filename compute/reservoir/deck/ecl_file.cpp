#include "compute/reservoir/deck/ecl_file.h"

#include <endian.h>
#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <fstream>
#include <opm/io/eclipse/EclFile.hpp>
#include <opm/io/eclipse/EclOutput.hpp>
#include <opm/io/eclipse/EclUtil.hpp>
#include <stdexcept>

namespace fluxarium::reservoir {
namespace {

namespace ecl = Opm::EclIO;

constexpr std::size_t kHeadingBytes = 24;
constexpr std::size_t kPieceBytes = std::size_t{1} << 20U;

template <class T>
std::size_t bytesOf(const std::vector<T>& values) {
  const auto count = static_cast<std::int64_t>(values.size());
  if constexpr (std::is_same_v<T, std::string>) {
    int longest = ecl::sizeOfChar;
    for (const std::string& value : values) {
      longest = std::max(longest, static_cast<int>(value.size()));
    }
    return ecl::sizeOnDiskBinary(count, longest > ecl::sizeOfChar ? ecl::C0NN : ecl::CHAR, longest);
  } else if constexpr (std::is_same_v<T, double>) {
    return ecl::sizeOnDiskBinary(count, ecl::DOUB, ecl::sizeOfDoub);
  } else {
    return ecl::sizeOnDiskBinary(count, ecl::INTE, ecl::sizeOfInte);  // Floats and booleans are laid out alike.
  }
}

/// Where the last array named `name` begins, or else the file's size. Each record lies between two copies of its
/// length.
std::uintmax_t placeOfLast(const std::filesystem::path& path, std::string_view name) {
  std::ifstream file{path, std::ios::binary};
  std::uintmax_t found = std::filesystem::file_size(path);
  std::uint32_t length = 0;
  std::string start(name.size(), '\0');
  for (std::streamoff at = 0; file.seekg(at).read(reinterpret_cast<char*>(&length), sizeof length);) {
    const std::size_t bytes = be32toh(length) + 2 * sizeof length;
    if (bytes == kHeadingBytes && file.read(start.data(), std::ssize(start)) && start == name) {
      found = static_cast<std::uintmax_t>(at);
    }
    at += static_cast<std::streamoff>(bytes);
  }
  return found;
}

}  // namespace

template <class T>
std::vector<std::vector<T>> readEclArrays(const std::filesystem::path& path, const std::string& name) {
  ecl::EclFile file{path.string()};
  std::vector<std::vector<T>> arrays;
  for (int index = 0; index < std::ssize(file.arrayNames()); ++index) {
    if (file.arrayNames()[index] == name) {
      arrays.push_back(file.get<T>(index));
    }
  }
  return arrays;
}

template std::vector<std::vector<int>> readEclArrays(const std::filesystem::path&, const std::string&);
template std::vector<std::vector<float>> readEclArrays(const std::filesystem::path&, const std::string&);
template std::vector<std::vector<std::string>> readEclArrays(const std::filesystem::path&, const std::string&);

EclFile::EclFile(const std::filesystem::path& path)
    : path_{path}, file_{path}, scratch_{memfd_create("fluxarium-array", MFD_CLOEXEC)} {
  if (scratch_ < 0) {
    throw std::system_error(errno, std::generic_category(), "cannot write " + path.string());
  }
}

EclFile::~EclFile() {
  close(scratch_);
}

template <class T>
void EclFile::add(const std::string& name, const std::vector<T>& values) {
  ecl::EclOutput{scratchPath(), false}.write(name, values);
  passOn(name, kHeadingBytes + bytesOf(values));
}

template void EclFile::add(const std::string&, const std::vector<int>&);
template void EclFile::add(const std::string&, const std::vector<float>&);
template void EclFile::add(const std::string&, const std::vector<double>&);
template void EclFile::add(const std::string&, const std::vector<bool>&);
template void EclFile::add(const std::string&, const std::vector<std::string>&);

void EclFile::addMark(const std::string& name) {
  ecl::EclOutput{scratchPath(), false}.message(name);
  passOn(name, kHeadingBytes);
}

void EclFile::addFile(const std::filesystem::path& other, std::string_view stop) {
  std::ifstream file{other, std::ios::binary};
  std::string piece;
  for (std::uintmax_t left = placeOfLast(other, stop); left > 0; left -= piece.size()) {
    piece.resize(std::min<std::uintmax_t>(left, kPieceBytes));
    if (!file.read(piece.data(), std::ssize(piece))) {
      throw std::runtime_error("cannot read " + other.string());
    }
    file_.write(piece);
  }
}

std::string EclFile::scratchPath() const {
  return "/proc/self/fd/" + std::to_string(scratch_);
}

void EclFile::passOn(const std::string& name, std::size_t bytes) {
  std::string piece(std::min(bytes, kPieceBytes), '\0');
  for (std::size_t done = 0; done < bytes;) {
    const ssize_t count = pread(scratch_, piece.data(), piece.size(), static_cast<off_t>(done));
    if (count <= 0) {
      throw std::runtime_error("cannot write " + path_.string() + ": " + name +
                               " exceeds the memory, or the limit on a file's size");
    }
    file_.write({piece.data(), static_cast<std::size_t>(count)});
    done += static_cast<std::size_t>(count);
  }
}

}  // namespace fluxarium::reservoir
