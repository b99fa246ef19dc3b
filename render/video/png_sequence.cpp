#include "render/video/png_sequence.h"

#include <fmt/core.h>

#include <QRegularExpression>

#include "compute/scene/input_error.h"
#include "render/image_file.h"

namespace fluxarium::render {
namespace {

class PngSequence final : public VideoWriter {
public:
  explicit PngSequence(const std::filesystem::path& pattern) : names_{pattern} {}

  void write(const QImage& picture) override {
    try {
      writeImage(picture, names_.at(count_));
    } catch (const std::runtime_error& error) {
      throw std::runtime_error(error.what() + whereKept());
    }
    ++count_;
  }

  std::string finish() override {
    if (count_ == 0) {
      throw std::runtime_error(
          fmt::format("cannot record {}: it was stopped before its first frame", names_.at(0).string()));
    }
    std::int64_t end = count_;
    std::error_code ignored;
    while (std::filesystem::exists(names_.at(end), ignored)) {
      ++end;
    }
    return end == count_ ? "" : "left from an older recording, and no part of this one: " + describe(count_, end);
  }

  std::string whereKept() const override {
    return count_ > 0 ? "; the frames so far are in " + describe(0, count_) : "";
  }

private:
  std::string describe(std::int64_t begin, std::int64_t end) const {
    const std::string first = names_.at(begin).string();
    return end - begin == 1 ? first : first + " to " + names_.at(end - 1).filename().string();
  }

  NumberedPath names_;
  std::int64_t count_ = 0;
};

}  // namespace

NumberedPath::NumberedPath(const std::filesystem::path& pattern) : folder_{pattern.parent_path()} {
  const std::string name = pattern.filename();
  const std::size_t percent = name.find('%');
  if (percent == std::string::npos) {
    before_ = pattern.stem().string() + "_";
    after_ = pattern.extension();
    return;
  }
  const auto match = QRegularExpression{"^%(?:0([1-9]))?d[^%]*$"}.match(QString::fromStdString(name.substr(percent)));
  if (!match.hasMatch()) {
    throw InputError(
        fmt::format("{}: a % in the name must be one place for the frame's number, such as %04d", pattern.string()));
  }
  before_ = name.substr(0, percent);
  after_ = name.substr(name.find('d', percent) + 1);
  digits_ = std::max(1, match.captured(1).toInt());
}

std::filesystem::path NumberedPath::at(std::int64_t number) const {
  return folder_ / fmt::format("{}{:0{}}{}", before_, number, digits_, after_);
}

std::unique_ptr<VideoWriter> openPngSequence(const std::filesystem::path& pattern) {
  return std::make_unique<PngSequence>(pattern);
}

}  // namespace fluxarium::render
