#pragma once

#include <png.h>

#include <functional>
#include <string>
#include <string_view>

namespace fluxarium {

/// libpng's state for reading a file that lies in memory. Whatever it cannot read throws InputError from the call that
/// met it, in the words that `describe` gives the cause.
class PngStream {
public:
  using Describe = std::function<std::string(std::string_view cause)>;
  static constexpr std::string_view kCutShort = "it is cut short";

  PngStream(std::string_view bytes, Describe describe);
  PngStream(const PngStream&) = delete;
  PngStream& operator=(const PngStream&) = delete;
  ~PngStream();

  png_structp png() const { return png_; }
  png_infop info() const { return info_; }

private:
  [[noreturn]] static void onError(png_structp png, png_const_charp message);
  static void onRead(png_structp png, png_bytep to, std::size_t count);

  std::string_view rest_;
  Describe describe_;
  png_structp png_;
  png_infop info_;
};

}  // namespace fluxarium
