#include "compute/io/hdf5_reader.h"

#include <fmt/core.h>

#include "compute/io/hdf5_library.h"
#include "compute/scene/input_error.h"

namespace fluxarium {
namespace {

using hdf5::Handle;

hid_t typeOf(const std::byte*) {
  return H5T_NATIVE_UINT8;
}

hid_t typeOf(const std::int64_t*) {
  return H5T_NATIVE_INT64;
}

hid_t typeOf(const float*) {
  return H5T_NATIVE_FLOAT;
}

hid_t typeOf(const double*) {
  return H5T_NATIVE_DOUBLE;
}

/// Has the library take `image` for each of the copies that it would make.
H5FD_file_image_callbacks_t borrowing(char* image) {
  return {.image_malloc = [](std::size_t, H5FD_file_image_op_t, void* lent) { return lent; },
          .image_memcpy = [](void* to, const void*, std::size_t, H5FD_file_image_op_t, void*) { return to; },
          .image_realloc = [](void*, std::size_t, H5FD_file_image_op_t, void*) -> void* { return nullptr; },
          .image_free = [](void*, H5FD_file_image_op_t, void*) -> herr_t { return 0; },
          .udata_copy = [](void* lent) { return lent; },
          .udata_free = [](void*) -> herr_t { return 0; },
          .udata = image};
}

}  // namespace

Hdf5Reader::Hdf5Reader(std::string image, std::string name)
    : lock_{hdf5::mutex()}, image_{std::move(image)}, name_{std::move(name)} {
  H5Eset_auto2(H5E_DEFAULT, nullptr, nullptr);
  const Handle access{checked(H5Pcreate(H5P_FILE_ACCESS), "/")};
  H5FD_file_image_callbacks_t callbacks = borrowing(image_.data());
  checked(H5Pset_fapl_core(*access, 1, false), "/");
  checked(H5Pset_file_image_callbacks(*access, &callbacks), "/");
  checked(H5Pset_file_image(*access, image_.data(), image_.size()), "/");
  const std::string unused = fmt::format("/dev/null/{}", static_cast<const void*>(this));
  file_ = checked(H5Fopen(unused.c_str(), H5F_ACC_RDONLY, *access), "/");
}

Hdf5Reader::~Hdf5Reader() {
  H5Fclose(file_);
}

void Hdf5Reader::fail(const std::string& dataset, const std::string& fault) const {
  throw InputError(fmt::format("{}: cannot read {}: {}", name_, dataset, fault));
}

std::int64_t Hdf5Reader::checked(std::int64_t result, const std::string& dataset) const {
  if (result < 0) {
    fail(dataset, hdf5::lastCause());
  }
  return result;
}

std::size_t Hdf5Reader::countOf(std::int64_t opened, const std::string& dataset) const {
  const Handle space{checked(H5Dget_space(opened), dataset)};
  return static_cast<std::size_t>(checked(H5Sget_simple_extent_npoints(*space), dataset));
}

template <class T>
std::vector<T> Hdf5Reader::numbers(const std::string& dataset) const {
  const Handle opened{checked(H5Dopen2(file_, dataset.c_str(), H5P_DEFAULT), dataset)};
  std::vector<T> values(countOf(*opened, dataset));
  if (!values.empty()) {
    checked(H5Dread(*opened, typeOf(values.data()), H5S_ALL, H5S_ALL, H5P_DEFAULT, values.data()), dataset);
  }
  return values;
}

template std::vector<std::byte> Hdf5Reader::numbers(const std::string&) const;
template std::vector<std::int64_t> Hdf5Reader::numbers(const std::string&) const;
template std::vector<float> Hdf5Reader::numbers(const std::string&) const;
template std::vector<double> Hdf5Reader::numbers(const std::string&) const;

std::vector<std::string> Hdf5Reader::texts(const std::string& dataset) const {
  const Handle opened{checked(H5Dopen2(file_, dataset.c_str(), H5P_DEFAULT), dataset)};
  const Handle type{checked(hdf5::makeTextType(), dataset)};
  std::vector<char*> pointers(countOf(*opened, dataset));
  if (!pointers.empty()) {
    checked(H5Dread(*opened, *type, H5S_ALL, H5S_ALL, H5P_DEFAULT, static_cast<void*>(pointers.data())), dataset);
  }
  std::vector<std::string> all;
  for (char* pointer : pointers) {
    all.emplace_back(pointer == nullptr ? "" : pointer);
    H5free_memory(pointer);
  }
  return all;
}

}  // namespace fluxarium
