#include "compute/sweep/file_lock.h"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>

namespace fluxarium::sweep {

FileLock::FileLock(const std::filesystem::path& path, Patience patience)
    : descriptor_{open(path.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666)} {
  if (descriptor_ < 0) {
    throw std::system_error{errno, std::generic_category(), "cannot write " + path.string()};
  }
  while (flock(descriptor_, patience == Patience::Waits ? LOCK_EX : LOCK_EX | LOCK_NB) != 0) {
    if (errno != EINTR) {
      state_ = errno == EWOULDBLOCK ? State::Taken : State::Unsupported;
      break;
    }
  }
}

FileLock::~FileLock() {
  close(descriptor_);
}

}  // namespace fluxarium::sweep
