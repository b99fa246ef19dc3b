#include "compute/reservoir/deck/ecl_file.h"

#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <opm/io/eclipse/EclOutput.hpp>
#include <opm/io/eclipse/EclUtil.hpp>
#include <stdexcept>

namespace fluxarium::reservoir {
namespace {

namespace ecl = Opm::EclIO;

constexpr std::size_t kHeadingBytes = 24;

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

}  // namespace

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

std::string EclFile::scratchPath() const {
  return "/proc/self/fd/" + std::to_string(scratch_);
}

void EclFile::passOn(const std::string& name, std::size_t bytes) {
  constexpr std::size_t kPieceBytes = std::size_t{1} << 20U;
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
