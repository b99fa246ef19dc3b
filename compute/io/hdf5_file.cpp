#include "compute/io/hdf5_file.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <stdexcept>

#include "compute/io/atomic_file.h"
#include "compute/io/hdf5_library.h"

namespace fluxarium {
namespace {

using hdf5::Handle;

constexpr std::size_t kLeastCompressedBytes = 8192;  ///< An index of chunks takes 2 kB.
constexpr std::size_t kChunkBytes = std::size_t{1} << 20U;

struct RawNumbers {
  hid_t type;
  const void* data;
  hsize_t count;
};

RawNumbers rawOf(const Hdf5File::Numbers& numbers) {
  const std::array<hid_t, std::variant_size_v<Hdf5File::Numbers>> types{
      H5T_NATIVE_FLOAT, H5T_NATIVE_DOUBLE, H5T_NATIVE_UINT8, H5T_NATIVE_UINT32, H5T_NATIVE_INT64};
  return std::visit([&](auto span) { return RawNumbers{types[numbers.index()], span.data(), span.size()}; }, numbers);
}

}  // namespace

Hdf5File::Hdf5File(std::filesystem::path path) : lock_{hdf5::mutex()}, path_{std::move(path)} {
  constexpr std::size_t kGrowthBytes = std::size_t{1} << 22U;
  H5Eset_auto2(H5E_DEFAULT, nullptr, nullptr);  // Or it prints its errors.
  const Handle access{checked(H5Pcreate(H5P_FILE_ACCESS), "the file")};
  checked(H5Pset_fapl_core(*access, kGrowthBytes, false), "the file");
  // The library first tries to read a file of this name, so it gets one that no file can have.
  const std::string name = fmt::format("/dev/null/{}", static_cast<const void*>(this));
  file_ = checked(H5Fcreate(name.c_str(), H5F_ACC_TRUNC, H5P_DEFAULT, *access), "the file");
}

Hdf5File::~Hdf5File() {
  H5Fclose(file_);
}

std::int64_t Hdf5File::checked(std::int64_t result, std::string_view what) const {
  if (result < 0) {
    throw std::runtime_error(
        fmt::format("cannot write {}: HDF5 could not make {}: {}", path_.string(), what, hdf5::lastCause()));
  }
  return result;
}

void Hdf5File::addGroup(const std::string& name) {
  const Handle creation{checked(H5Pcreate(H5P_GROUP_CREATE), name)};
  checked(H5Pset_obj_track_times(*creation, false), name);
  const Handle group{checked(H5Gcreate2(file_, name.c_str(), H5P_DEFAULT, *creation, H5P_DEFAULT), name)};
}

void Hdf5File::addDataset(const std::string& name, const Numbers& numbers, std::size_t columns) {
  const RawNumbers raw = rawOf(numbers);
  if (columns == 0 || raw.count % columns != 0) {
    throw std::invalid_argument(fmt::format("{}: {} numbers do not fill rows of {}", name, raw.count, columns));
  }
  const std::array<hsize_t, 2> extent{raw.count / columns, columns};
  const Handle space{checked(H5Screate_simple(columns == 1 ? 1 : 2, extent.data(), nullptr), name)};
  const Handle creation{checked(H5Pcreate(H5P_DATASET_CREATE), name)};
  if (const std::size_t size = H5Tget_size(raw.type); compressed_ && raw.count * size >= kLeastCompressedBytes) {
    const std::array<hsize_t, 2> chunk{std::min<hsize_t>(extent[0], kChunkBytes / (size * columns) + 1), columns};
    checked(H5Pset_chunk(*creation, columns == 1 ? 1 : 2, chunk.data()), name);
    checked(H5Pset_shuffle(*creation), name);
    checked(H5Pset_deflate(*creation, 1), name);
  }
  writeDataset(name, raw.type, *space, *creation, raw.data);
}

void Hdf5File::addBlock(const std::string& name, const Numbers& numbers, std::size_t layers, std::size_t columns) {
  const RawNumbers raw = rawOf(numbers);
  const std::array<hsize_t, 3> extent{layers, raw.count / (layers * columns), columns};
  const Handle space{checked(H5Screate_simple(3, extent.data(), nullptr), name)};
  const Handle creation{checked(H5Pcreate(H5P_DATASET_CREATE), name)};
  writeDataset(name, raw.type, *space, *creation, raw.data);
}

void Hdf5File::addTexts(const std::string& name, const std::vector<std::string>& texts) {
  const hsize_t count = texts.size();
  const Handle space{checked(H5Screate_simple(1, &count, nullptr), name)};
  writeTexts(name, *space, texts);
}

void Hdf5File::addText(const std::string& name, const std::string& text) {
  const Handle space{checked(H5Screate(H5S_SCALAR), name)};
  writeTexts(name, *space, {&text, 1});
}

void Hdf5File::writeTexts(const std::string& name, std::int64_t space, std::span<const std::string> texts) {
  std::vector<const char*> pointers(texts.size());
  std::ranges::transform(texts, pointers.begin(), [](const std::string& text) { return text.c_str(); });
  const Handle type{checked(hdf5::makeTextType(), name)};
  const Handle creation{checked(H5Pcreate(H5P_DATASET_CREATE), name)};
  writeDataset(name, *type, space, *creation, static_cast<const void*>(pointers.data()));
}

void Hdf5File::writeDataset(const std::string& name, std::int64_t type, std::int64_t space, std::int64_t creation,
                            const void* data) {
  checked(H5Pset_obj_track_times(creation, false), name);
  const Handle dataset{checked(H5Dcreate2(file_, name.c_str(), type, space, H5P_DEFAULT, creation, H5P_DEFAULT), name)};
  checked(H5Dwrite(*dataset, type, H5S_ALL, H5S_ALL, H5P_DEFAULT, data), name);
}

void Hdf5File::addAttribute(const std::string& owner, const std::string& name, const Numbers& numbers) {
  const RawNumbers raw = rawOf(numbers);
  const Handle space{checked(H5Screate_simple(1, &raw.count, nullptr), name)};
  writeAttribute(owner, name, raw.type, *space, raw.data);
}

void Hdf5File::addAttribute(const std::string& owner, const std::string& name, std::string_view text) {
  const Handle type{checked(H5Tcopy(H5T_C_S1), name)};
  checked(H5Tset_size(*type, text.size()), name);
  checked(H5Tset_strpad(*type, H5T_STR_NULLPAD), name);
  const Handle space{checked(H5Screate(H5S_SCALAR), name)};
  writeAttribute(owner, name, *type, *space, std::string{text}.c_str());
}

void Hdf5File::writeAttribute(const std::string& owner, const std::string& name, std::int64_t type, std::int64_t space,
                              const void* data) {
  const Handle object{checked(H5Oopen(file_, owner.c_str(), H5P_DEFAULT), name)};
  const Handle attribute{checked(H5Acreate2(*object, name.c_str(), type, space, H5P_DEFAULT, H5P_DEFAULT), name)};
  checked(H5Awrite(*attribute, type, data), name);
}

std::string Hdf5File::image() const {
  checked(H5Fflush(file_, H5F_SCOPE_GLOBAL), "the file");
  std::string image(static_cast<std::size_t>(checked(H5Fget_file_image(file_, nullptr, 0), "the file")), '\0');
  checked(H5Fget_file_image(file_, image.data(), image.size()), "the file");
  return image;
}

void Hdf5File::commit() const {
  writeAtomically(path_, image());
}

}  // namespace fluxarium
