#include "compute/io/image_file.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cstdio>
#include <fstream>
#include <memory>

#include "compute/io/png_stream.h"
#include "compute/scene/input_error.h"
#include "compute/scene/input_file.h"

// These need FILE and size_t to be declared first.
#include <jerror.h>
#include <jpeglib.h>

namespace fluxarium {
namespace {

static_assert(sizeof(Rgb) == 3);

constexpr FileRole kImage{.noun = "image", .form = "PNG or JPEG", .megabytes = 400};
constexpr std::uint64_t kMostPixels = 50'000'000;
constexpr std::string_view kPngStart = "\x89PNG\r\n\x1A\n";
constexpr std::string_view kPngEnd = "IEND\xAE\x42\x60\x82";
constexpr std::string_view kJpegStart = "\xFF\xD8";
constexpr std::string_view kJpegEnd = "\xFF\xD9";

[[noreturn]] void fail(const std::filesystem::path& path, std::string_view cause) {
  throw InputError(fmt::format("{} {}", path.string(), cause));
}

template <class Pixel>
Image<Pixel> blankImage(const std::filesystem::path& path, std::uint64_t width, std::uint64_t height) {
  if (width * height > kMostPixels) {
    fail(path,
         fmt::format("claims {} x {} pixels; at most {} million are read", width, height, kMostPixels / 1'000'000));
  }
  return {static_cast<int>(width), static_cast<int>(height), std::vector<Pixel>(width * height)};
}

class PngReader {
public:
  PngReader(const std::filesystem::path& path, std::string_view bytes)
      : path_{path}, stream_{bytes, [path](std::string_view cause) {
                               return fmt::format("{} is corrupt: {}", path.string(), cause);
                             }} {
    if (!bytes.starts_with(kPngStart)) {
      fail(path, bytes.empty() ? "is corrupt: it is empty" : "is corrupt, or not a PNG file");
    }
    png_read_info(png(), stream_.info());
  }

  png_structp png() const { return stream_.png(); }
  int bits() const { return png_get_bit_depth(png(), stream_.info()); }
  bool isGrey() const { return (png_get_color_type(png(), stream_.info()) & PNG_COLOR_MASK_COLOR) == 0; }
  bool hasPalette() const { return png_get_color_type(png(), stream_.info()) == PNG_COLOR_TYPE_PALETTE; }

  /// "8-bit grey"
  std::string kind() const {
    const char* colored = hasPalette() ? "palette" : "RGB";
    return fmt::format("{}-bit {}", bits(), isGrey() ? "grey" : colored);
  }

  /// Once the transformations that lead to `Pixel` have been asked for.
  template <class Pixel>
  Image<Pixel> read() {
    png_set_strip_alpha(png());
    if (sizeof(Pixel) == 2 && std::endian::native == std::endian::little) {
      png_set_swap(png());
    }
    auto image = blankImage<Pixel>(path_, png_get_image_width(png(), stream_.info()),
                                   png_get_image_height(png(), stream_.info()));
    png_set_interlace_handling(png());
    png_read_update_info(png(), stream_.info());
    if (png_get_rowbytes(png(), stream_.info()) != image.width * sizeof(Pixel)) {
      fail(path_, "is a kind of PNG that cannot be read");
    }
    std::vector<png_bytep> rows(image.height);
    for (std::size_t row = 0; row < rows.size(); ++row) {
      rows[row] = reinterpret_cast<png_bytep>(&image.pixels[row * image.width]);
    }
    png_read_image(png(), rows.data());
    png_read_end(png(), nullptr);
    return image;
  }

private:
  std::filesystem::path path_;
  PngStream stream_;
};

/// It must not return. It may throw, since libjpeg keeps all that it owns in its state.
[[noreturn]] void onJpegError(j_common_ptr jpeg) {
  std::array<char, JMSG_LENGTH_MAX> message{};
  jpeg->err->format_message(jpeg, message.data());
  fail(*static_cast<const std::filesystem::path*>(jpeg->client_data),
       fmt::format("is corrupt: {}", jpeg->err->msg_code == JWRN_JPEG_EOF ? "it is cut short" : message.data()));
}

/// After most warnings the library would make pixels up. These three are habits of cameras, and do no harm.
void onJpegMessage(j_common_ptr jpeg, int level) {
  const int code = jpeg->err->msg_code;
  if (level < 0 && code != JWRN_EXTRANEOUS_DATA && code != JWRN_JFIF_MAJOR && code != JWRN_ADOBE_XFORM) {
    onJpegError(jpeg);
  }
}

Image<Rgb> decodeJpeg(std::filesystem::path path, std::string_view bytes) {
  jpeg_error_mgr errors{};
  jpeg_decompress_struct jpeg{};
  jpeg.err = jpeg_std_error(&errors);
  errors.error_exit = onJpegError;
  errors.emit_message = onJpegMessage;
  jpeg.client_data = &path;
  const std::unique_ptr<jpeg_decompress_struct, void (*)(j_decompress_ptr)> owner{&jpeg, jpeg_destroy_decompress};
  jpeg_create_decompress(&jpeg);
  jpeg_mem_src(&jpeg, reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size());
  jpeg_read_header(&jpeg, TRUE);
  auto image = blankImage<Rgb>(path, jpeg.image_width, jpeg.image_height);
  jpeg.out_color_space = JCS_RGB;
  jpeg_start_decompress(&jpeg);
  while (jpeg.output_scanline < jpeg.output_height) {
    auto* row = reinterpret_cast<JSAMPROW>(&image.pixels[std::size_t{jpeg.output_scanline} * image.width]);
    jpeg_read_scanlines(&jpeg, &row, 1);
  }
  jpeg_finish_decompress(&jpeg);
  return image;
}

std::string readUpTo(std::istream& file, std::size_t count) {
  std::string bytes(count, '\0');
  file.read(bytes.data(), static_cast<std::streamsize>(count));
  bytes.resize(static_cast<std::size_t>(file.gcount()));
  file.clear();
  return bytes;
}

}  // namespace

Image<std::uint16_t> readDepthImage(const std::filesystem::path& path) {
  const std::string bytes = readBytes(path, kImage);
  if (bytes.starts_with(kJpegStart)) {
    fail(path, "is an 8-bit JPEG; a depth image must be a 16-bit grey PNG");
  }
  PngReader reader{path, bytes};
  if (!reader.isGrey() || reader.bits() != 16) {
    fail(path, fmt::format("is {}; a depth image must be a 16-bit grey PNG", reader.kind()));
  }
  return reader.read<std::uint16_t>();
}

Image<Rgb> readColorImage(const std::filesystem::path& path, std::optional<Rgb> ground) {
  const std::string bytes = readBytes(path, kImage);
  if (bytes.starts_with(kJpegStart)) {
    return decodeJpeg(path, bytes);
  }
  if (!bytes.empty() && !bytes.starts_with(kPngStart)) {
    fail(path, "is corrupt, or neither a PNG nor a JPEG file");
  }
  PngReader reader{path, bytes};
  png_set_expand(reader.png());
  png_set_scale_16(reader.png());
  png_set_gray_to_rgb(reader.png());
  if (ground) {
    const png_color_16 color{0, ground->r, ground->g, ground->b, ground->g};
    png_set_background(reader.png(), &color, PNG_BACKGROUND_GAMMA_SCREEN, 0, 1);
  }
  return reader.read<Rgb>();
}

Image<std::uint16_t> readLabelImage(const std::filesystem::path& path) {
  const std::string bytes = readBytes(path, kImage);
  PngReader reader{path, bytes};
  if (!reader.isGrey() && !reader.hasPalette()) {
    fail(path, fmt::format("is {}; a label image must be grey or have a palette", reader.kind()));
  }
  if (reader.bits() == 16) {
    return reader.read<std::uint16_t>();
  }
  png_set_packing(reader.png());
  const auto narrow = reader.read<std::uint8_t>();
  return {narrow.width, narrow.height, {narrow.pixels.begin(), narrow.pixels.end()}};
}

std::optional<ImageSize> sizeOfPng(const std::filesystem::path& path) {
  std::ifstream file{path, std::ios::binary};
  const std::string header = readUpTo(file, 24);
  if (header.size() < 24 || !header.starts_with(kPngStart)) {
    return {};
  }
  const auto* bytes = reinterpret_cast<png_const_bytep>(header.data());
  return ImageSize{png_get_int_32(bytes + 16), png_get_int_32(bytes + 20)};
}

bool isWholeImage(const std::filesystem::path& path) {
  std::ifstream file{path, std::ios::binary};
  const std::string start = readUpTo(file, kPngStart.size());
  const std::streamoff size = file.seekg(0, std::ios::end).tellg();
  file.seekg(std::max<std::streamoff>(size - 4096, 0));
  std::string tail = readUpTo(file, 4096);
  tail.erase(tail.find_last_not_of('\0') + 1);  // Some cameras pad their files.
  return (start == kPngStart && tail.ends_with(kPngEnd)) || (start.starts_with(kJpegStart) && tail.ends_with(kJpegEnd));
}

}  // namespace fluxarium
