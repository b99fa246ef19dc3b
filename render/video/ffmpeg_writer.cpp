#include "render/video/ffmpeg_writer.h"

#include <fmt/core.h>

#include <QImage>

namespace fluxarium::render {
namespace {

namespace fs = std::filesystem;

/// NAME.TAG.EXT, or NAME.TAG-2.EXT and so on if that is taken, perhaps by what an earlier recording kept.
fs::path unusedBeside(const fs::path& path, std::string_view tag) {
  for (int number = 1;; ++number) {
    const std::string suffix = number == 1 ? "" : fmt::format("-{}", number);
    fs::path candidate = path;
    candidate.replace_extension(fmt::format(".{}{}{}", tag, suffix, path.extension().string()));
    if (!fs::exists(fs::symlink_status(candidate))) {
      return candidate;
    }
  }
}

fs::path findFfmpeg() {
  if (auto path = findProgram("ffmpeg")) {
    return *path;
  }
  throw std::runtime_error("ffmpeg is not on the PATH");
}

class FfmpegWriter final : public VideoWriter {
public:
  FfmpegWriter(const VideoFormat& format, const VideoSettings& settings, QSize size)
      : format_{format},
        size_{size},
        target_{fs::weakly_canonical(fs::absolute(settings.path))},
        file_{fs::exists(target_) ? unusedBeside(target_, "partial") : target_},
        fps_{settings.fps} {}

  void write(const QImage& picture) override {
    if (picture.size() != size_) {
      throw std::invalid_argument("the frames of a video must all have one size");
    }
    if (!encoder_) {
      encoder_ =
          std::make_unique<Process>(ffmpeg_, encodingArguments(format_, size_.width(), size_.height(), fps_, file_));
    }
    const QImage pixels = picture.convertToFormat(QImage::Format_RGB32);
    if (!encoder_->write(
            std::as_bytes(std::span{pixels.constBits(), static_cast<std::size_t>(pixels.sizeInBytes())}))) {
      const std::string failure = ffmpegFailure(encoder_->finish());
      fail(failure.empty() ? "ffmpeg stopped early" : failure);
    }
  }

  std::string finish() override {
    if (!encoder_) {
      fail("it was stopped before its first frame");
    }
    if (const std::string failure = ffmpegFailure(encoder_->finish()); !failure.empty()) {
      fail(failure);
    }
    std::string note = format_.isFragmented ? remux() : "";
    if (file_ != target_) {
      std::error_code error;
      fs::rename(file_, target_, error);
      if (error) {
        fail(error.message());
      }
    }
    return note;
  }

  std::string whereKept() const override {
    return encoder_ && !isEmpty() ? "; the frames so far are in " + file_.string() : "";
  }

private:
  bool isEmpty() const {
    std::error_code error;
    return fs::file_size(file_, error) == 0 || error;
  }

  [[noreturn]] void fail(const std::string& cause) const {
    if (encoder_ && isEmpty()) {
      std::error_code ignored;
      fs::remove(file_, ignored);
    }
    throw std::runtime_error(fmt::format("cannot record {}: {}{}", target_.string(), cause, whereKept()));
  }

  /// Returns a note if the file stays as it was.
  std::string remux() const {
    fs::path copy;
    std::string failure;
    try {
      copy = unusedBeside(target_, "remux");
      failure = ffmpegFailure(Process{ffmpeg_, remuxArguments(file_, copy)}.finish());
      if (failure.empty()) {
        fs::rename(copy, file_);
        return {};
      }
    } catch (const std::runtime_error& error) {
      failure = error.what();
    }
    std::error_code ignored;
    fs::remove(copy, ignored);
    return fmt::format("{} is complete, but stays a fragmented MP4, which some editors refuse: {}", target_.string(),
                       failure);
  }

  VideoFormat format_;
  QSize size_;
  fs::path target_;
  fs::path file_;
  double fps_;
  fs::path ffmpeg_ = findFfmpeg();
  std::unique_ptr<Process> encoder_;  // Started by the first frame, so that a recording of nothing leaves no file.
};

}  // namespace

std::unique_ptr<VideoWriter> openFfmpegWriter(const VideoFormat& format, const VideoSettings& settings, int width,
                                              int height) {
  return std::make_unique<FfmpegWriter>(format, settings, QSize{width, height});
}

}  // namespace fluxarium::render
