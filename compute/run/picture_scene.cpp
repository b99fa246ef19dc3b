#include "compute/run/picture_scene.h"

#include <fmt/core.h>

#include <span>

#include "compute/io/png_stream.h"
#include "compute/run/frame.h"
#include "compute/scene/input_error.h"
#include "compute/scene/input_file.h"
#include "compute/scene/strings.h"
#include "compute/scene/toml_reader.h"

namespace fluxarium {
namespace {

constexpr std::string_view kSceneKeyword = "Fluxarium scene";
constexpr std::string_view kOwnViewpoint = "screenshot";
constexpr FileRole kPictureFile{.noun = "picture", .form = "a PNG", .megabytes = 1100};
/// As for a scene file.
constexpr std::size_t kLongestText = 16'000'000;

/// Without reading it again, which may take long. Only its text() is of use.
Scene portable(Scene scene, std::optional<Viewpoint> camera) {
  Document& document = scene.document;
  document.set("title", Value{scene.title});  // It may have come from the file's name.
  for (const Parameter& parameter : scene.parameters) {
    if (parameter.file.empty()) {
      continue;
    }
    if (!readTomlScalar(toToml(Value{parameter.file}))) {
      throw InputError("a scene cannot name " + parameter.file + ", as that is not valid UTF-8");
    }
    document.set(parameter.key, Value{parameter.file});
  }
  document.erase("picture.viewpoint");
  if (camera) {
    // It takes the place of that of an earlier picture, unless that has been made a key frame.
    camera->name = kOwnViewpoint;
    const auto isKeyFrame = [](const Viewpoint* viewpoint) { return viewpoint != nullptr && viewpoint->time; };
    for (int number = 2; isKeyFrame(scene.picture->find(camera->name)); ++number) {
      camera->name = fmt::format("{} {}", kOwnViewpoint, number);
    }
    for (const Edit& edit : editsFor(*camera, scene)) {
      edit.value ? document.set(edit.key, *edit.value) : document.erase(edit.key);
    }
    document.adoptItems(kViewpointSection.name);
    document.set("picture.viewpoint", Value{camera->name});
  }
  return scene;
}

/// Only an iTXt chunk is in UTF-8; the others are in Latin-1.
std::string inUtf8(const png_text& chunk) {
  if (chunk.compression >= PNG_ITXT_COMPRESSION_NONE) {
    return chunk.text;
  }
  std::string text;
  for (const unsigned char code : std::string_view{chunk.text}) {
    if (code >= 0x80U) {
      text += static_cast<char>(0xC0U | (code >> 6U));
    }
    text += static_cast<char>(code >= 0x80U ? code & 0xBFU : code);
  }
  return text;
}

/// Goes through the pixels too, as chunks may follow them, and a file that is cut short is not to be trusted.
std::optional<std::string> textIn(const PngStream& stream, std::string_view keyword) {
  png_structp png = stream.png();
  png_set_crc_action(png, PNG_CRC_ERROR_QUIT, PNG_CRC_ERROR_QUIT);
  png_set_chunk_malloc_max(png, kLongestText);
  png_read_info(png, stream.info());
  const std::size_t passes = png_set_interlace_handling(png);
  png_read_update_info(png, stream.info());
  for (std::size_t rows = passes * png_get_image_height(png, stream.info()); rows > 0; --rows) {
    png_read_row(png, nullptr, nullptr);
  }
  png_read_end(png, stream.info());

  png_textp chunks = nullptr;
  const std::size_t count = png_get_text(png, stream.info(), &chunks, nullptr);
  for (const png_text& chunk : std::span{chunks, count}) {
    if (chunk.key == keyword) {
      return inUtf8(chunk);
    }
  }
  return std::nullopt;
}

}  // namespace

std::vector<std::pair<std::string, std::string>> pictureTexts(const Scene& scene, const Frame& frame,
                                                              std::optional<Viewpoint> camera) {
  return {{"Software", "Fluxarium " FLUXARIUM_VERSION},
          {"Title", scene.title},
          {"Fluxarium time", fmt::format("{} s", frame.time)},
          {"Fluxarium step", std::to_string(frame.step)},
          {std::string{kSceneKeyword}, portable(scene, std::move(camera)).text()}};
}

bool namesPng(const std::filesystem::path& path) {
  return lowerCase(path.extension().string()) == ".png";
}

Document documentInPng(const std::filesystem::path& path) {
  const std::string bytes = readBytes(path, kPictureFile);
  if (!bytes.empty() && png_sig_cmp(reinterpret_cast<png_const_bytep>(bytes.data()), 0, bytes.size()) != 0) {
    throw InputError(fmt::format("cannot open {}: it is not a PNG", path.string()));
  }
  const auto describe = [&](std::string_view cause) {
    return fmt::format("cannot open {}: {}{}", path.string(),
                       cause == PngStream::kCutShort ? "" : "it is damaged: ", cause);
  };
  std::optional<std::string> text = textIn(PngStream{bytes, describe}, kSceneKeyword);
  if (!text) {
    throw InputError(
        fmt::format("cannot open {}: this picture holds no scene. Only Fluxarium's screenshots do, and a "
                    "program that edits or shrinks one may drop it",
                    path.string()));
  }
  return Document::parse(std::move(*text), path.string());
}

}  // namespace fluxarium
