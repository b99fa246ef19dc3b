#pragma once

#include <hdf5.h>

#include <mutex>
#include <string>

// What Hdf5File and Hdf5Reader share.
namespace fluxarium::hdf5 {

/// Held round every use of the library, which is not safe for threads.
inline std::recursive_mutex& mutex() {
  static std::recursive_mutex mutex;
  return mutex;
}

/// Owns an identifier of any kind.
class Handle {
public:
  explicit Handle(hid_t id) : id_{id} {}
  ~Handle() { H5Idec_ref(id_); }
  Handle(const Handle&) = delete;
  Handle& operator=(const Handle&) = delete;

  hid_t operator*() const { return id_; }

private:
  hid_t id_;
};

/// UTF-8 of any length, held in memory as a `char*`.
inline hid_t makeTextType() {
  const hid_t type = H5Tcopy(H5T_C_S1);
  H5Tset_size(type, H5T_VARIABLE);
  H5Tset_cset(type, H5T_CSET_UTF8);
  return type;
}

/// The description of the library's innermost error.
inline std::string lastCause() {
  std::string cause;
  const auto keepFirst = [](unsigned depth, const H5E_error2_t* error, void* text) -> herr_t {
    if (depth == 0 && error->desc != nullptr) {
      *static_cast<std::string*>(text) = error->desc;
    }
    return 0;
  };
  H5Ewalk2(H5E_DEFAULT, H5E_WALK_UPWARD, keepFirst, &cause);
  return cause;
}

}  // namespace fluxarium::hdf5
