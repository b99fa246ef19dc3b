// The .voxels format, which docs/formats.md describes.
#include <fmt/core.h>

#include <algorithm>
#include <charconv>

#include "compute/scan/scan.h"
#include "compute/scene/input_error.h"
#include "compute/scene/strings.h"

namespace fluxarium {
namespace {

constexpr std::string_view kSignature = "fluxarium-voxels";
constexpr int kFormat = 1;
constexpr int kReach = 1 << 20;

class VoxelsParser {
public:
  VoxelsParser(std::string_view text, std::string name) : rest_{withoutByteOrderMark(text)}, name_{std::move(name)} {}

  Scan parse() {
    if (!nextLine() || word() != kSignature) {
      fail(fmt::format("this is not a voxel map, which begins with \"{}\"", kSignature));
    }
    if (const int format = number(word(), 1, kReach, "the format's version"); format > kFormat) {
      fail(fmt::format("format {} is newer than this Fluxarium, which reads format {}; update Fluxarium", format,
                       kFormat));
    }
    if (!nextLine() || word() != "size") {
      fail("expected \"size\" and the side of a voxel in metres");
    }
    scan_.voxelSize = number(word(), 1e-6, 1e6, "the side of a voxel in metres");
    while (nextLine()) {
      if (line_ == "end") {
        return std::move(scan_);
      }
      readRow();
    }
    fail("the file is cut short: its last line is not \"end\"");
  }

private:
  [[noreturn]] void fail(std::string_view cause) const {
    throw InputError(fmt::format("{}:{}: {}", name_, std::max(number_, 1), cause));
  }

  bool nextLine() {
    for (line_ = {}; !rest_.empty() && (line_.empty() || line_.starts_with('#')); ++number_) {
      const std::size_t end = std::min(rest_.find_first_of("\r\n"), rest_.size());
      line_ = trimmed(rest_.substr(0, end));
      rest_.remove_prefix(rest_.substr(end).starts_with("\r\n") ? end + 2 : std::min(end + 1, rest_.size()));
    }
    return !line_.empty() && !line_.starts_with('#');
  }

  std::string_view word() {
    const std::string_view first = line_.substr(0, line_.find_first_of(" \t"));
    line_ = trimmed(line_.substr(first.size()));
    return first;
  }

  template <class Number>
  Number number(std::string_view text, Number least, Number most, std::string_view what) const {
    Number value{};
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    if (error != std::errc{} || end != text.data() + text.size() || !(value >= least && value <= most)) {
      fail(fmt::format("expected {}, from {} to {}, got \"{}\"", what, least, most, abridged(text)));
    }
    return value;
  }

  void readRow() {
    glm::ivec3 at{0};
    for (int axis = 0; axis < 3; ++axis) {
      at[axis] = number(word(), -kReach, kReach - 1, "a voxel's index");
    }
    do {
      const std::string_view run = word();
      const std::size_t colon = run.find(':');
      const int length = number(run.substr(0, colon), 1, kReach - at.x, "a count of voxels");
      const VoxelState state =
          colon == std::string_view::npos ? kFree : kOccupied + number(run.substr(colon + 1), 0, 65535, "an ID");
      scan_.blocks.push_back({at, at + glm::ivec3{length, 1, 1}, state});
      at.x += length;
    } while (!line_.empty());
  }

  std::string_view rest_;
  std::string_view line_;
  int number_ = 0;
  std::string name_;
  Scan scan_;
};

}  // namespace

Scan parseVoxels(std::string_view text, const std::string& name) {
  return VoxelsParser{text, name}.parse();
}

std::string voxelsText(const Scan& scan) {
  std::string text = fmt::format("{} {}\nsize {}", kSignature, kFormat, scan.voxelSize);
  const auto out = std::back_inserter(text);
  std::optional<glm::ivec3> next;
  for (const ScanBlock& block : scan.blocks) {
    if (next != block.begin) {
      fmt::format_to(out, "\n{} {} {}", block.begin.x, block.begin.y, block.begin.z);
    }
    fmt::format_to(out, " {}", block.end.x - block.begin.x);
    if (block.state >= kOccupied) {
      fmt::format_to(out, ":{}", block.state - kOccupied);
    }
    next = {block.end.x, block.begin.y, block.begin.z};
  }
  return text + "\nend\n";
}

}  // namespace fluxarium
