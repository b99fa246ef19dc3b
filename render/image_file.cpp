#include "render/image_file.h"

#include <fmt/core.h>

#include <QBuffer>
#include <QImageWriter>

#include "compute/io/atomic_file.h"
#include "compute/scene/input_error.h"

namespace fluxarium::render {
namespace {

bool isPng(const std::filesystem::path& path) {
  const std::string extension = lowerCaseExtension(path);
  if (extension != ".png" && extension != ".jpg" && extension != ".jpeg") {
    throw InputError(fmt::format("{}: a picture's name must end in .png or .jpg", path.string()));
  }
  return extension == ".png";
}

}  // namespace

void validateImagePath(const std::filesystem::path& path) {
  static_cast<void>(isPng(path));
  requireWritable(path);
}

void writeImage(const QImage& image, const std::filesystem::path& path) {
  const bool png = isPng(path);
  QBuffer bytes;
  QImageWriter writer{&bytes, png ? "png" : "jpeg"};
  // For PNG this only trades size for speed: it picks zlib's level 3.
  writer.setQuality(png ? 60 : 95);
  if (!writer.write(image)) {
    throw std::runtime_error(fmt::format("cannot encode {}: {}", path.string(), writer.errorString().toStdString()));
  }
  writeAtomically(path, {bytes.data().constData(), static_cast<std::size_t>(bytes.size())});
}

}  // namespace fluxarium::render
