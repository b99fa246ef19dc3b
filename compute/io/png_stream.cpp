#include "compute/io/png_stream.h"

#include <cstring>

#include "compute/scene/input_error.h"

namespace fluxarium {

PngStream::PngStream(std::string_view bytes, Describe describe)
    : rest_{bytes},
      describe_{std::move(describe)},
      png_{png_create_read_struct(PNG_LIBPNG_VER_STRING, this, onError, [](png_structp, png_const_charp) {})},
      info_{png_create_info_struct(png_)} {
  if (info_ == nullptr) {
    png_destroy_read_struct(&png_, nullptr, nullptr);
    throw std::bad_alloc{};
  }
  png_set_read_fn(png_, this, onRead);
}

PngStream::~PngStream() {
  png_destroy_read_struct(&png_, &info_, nullptr);
}

// It must not return. It may throw, since libpng keeps all that it owns in its state.
void PngStream::onError(png_structp png, png_const_charp message) {
  throw InputError(static_cast<PngStream*>(png_get_error_ptr(png))->describe_(message));
}

void PngStream::onRead(png_structp png, png_bytep to, std::size_t count) {
  PngStream& self = *static_cast<PngStream*>(png_get_io_ptr(png));
  if (count > self.rest_.size()) {
    throw InputError(self.describe_(kCutShort));
  }
  std::memcpy(to, self.rest_.data(), count);
  self.rest_.remove_prefix(count);
}

}  // namespace fluxarium
