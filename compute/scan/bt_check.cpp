#include "compute/scan/bt_check.h"

#include <fmt/core.h>

#include <charconv>
#include <fstream>
#include <map>
#include <optional>

#include "compute/scene/input_error.h"
#include "compute/scene/input_file.h"
#include "compute/scene/strings.h"

namespace fluxarium {
namespace {

namespace fs = std::filesystem;

constexpr FileRole kRole{"map", "OctoMap's binary tree", 1000};
constexpr std::size_t kLongestHeader = 65536;
constexpr double kFinestVoxel = 1e-6;
constexpr double kCoarsestVoxel = 1e6;
/// The depth of the largest nodes that lie within one super-chunk.
constexpr int kSuperDepth = kBtChunkDepth - 2;

[[noreturn]] void refuse(const fs::path& path, std::string_view cause) {
  throw InputError(fmt::format("cannot read {}: {}", path.string(), cause));
}

struct Header {
  double voxelSize = 0;
  std::int64_t nodes = 0;
  std::size_t bytes = 0;
};

void requireFirstLine(const fs::path& path, std::string_view text) {
  if (text.empty()) {
    refuse(path, "it is empty");
  }
  if (text.starts_with("# Octomap OcTree file")) {
    refuse(path, "it is in OctoMap's .ot format; `convert_octree MAP.ot MAP.bt` turns that into a .bt");
  }
  if (!text.starts_with(kBtFirstLine)) {
    refuse(path, fmt::format("it is not an OctoMap .bt, which begins with \"{}\"", kBtFirstLine));
  }
}

template <class Number>
std::optional<Number> numberIn(std::string_view text) {
  Number number{};
  const char* end = text.data() + text.size();
  const auto [rest, error] = std::from_chars(text.data(), end, number);
  return error == std::errc{} && rest == end ? std::optional{number} : std::nullopt;
}

Header parseHeader(const fs::path& path, std::string_view text) {
  requireFirstLine(path, text);
  text = text.substr(0, kLongestHeader);
  Header header;
  std::map<std::string_view, std::string_view> values;
  while (!values.contains("data")) {
    const std::size_t end = text.find('\n', header.bytes);
    if (end == std::string_view::npos) {
      refuse(path, "its header is cut short or damaged: no \"data\" line ends it");
    }
    const std::string_view line = trimmed(text.substr(header.bytes, end - header.bytes));
    const std::string_view key = line.substr(0, line.find_first_of(" \t"));
    values[key] = trimmed(line.substr(key.size()));
    header.bytes = end + 1;
  }
  for (const std::string_view key : {"id", "size", "res"}) {
    if (!values.contains(key)) {
      refuse(path, fmt::format("its header has no \"{}\" line", key));
    }
  }
  // Every kind of occupancy tree, such as a ColorOcTree, writes the same bits. Early versions numbered the plain one.
  if (values["id"].find("OcTree") == std::string_view::npos && values["id"] != "1") {
    refuse(path, fmt::format("its id is \"{}\", not OcTree", abridged(values["id"])));
  }
  header.nodes = numberIn<std::int64_t>(values["size"]).value_or(-1);
  if (header.nodes < 0) {
    refuse(path, fmt::format("its size, \"{}\", is not a count of nodes", abridged(values["size"])));
  }
  header.voxelSize = numberIn<double>(values["res"]).value_or(0);
  if (!(header.voxelSize >= kFinestVoxel && header.voxelSize <= kCoarsestVoxel)) {
    refuse(path, fmt::format("its res, \"{}\", is not a voxel size in metres", abridged(values["res"])));
  }
  return header;
}

/// Walks a tree without building it, and fills in its counts.
class TreeWalk {
public:
  TreeWalk(const fs::path& path, CheckedBt& file) : path_{path}, file_{file} {}

  std::string_view rest() const { return std::string_view{file_.tree}.substr(read_); }

  void visitInner(int depth) {
    constexpr unsigned kInner = 3;
    if (depth == kBtDepth) {
      refuse(path_, fmt::format("it is damaged: its tree is more than {} levels deep", kBtDepth));
    }
    const unsigned children = nextWord();
    if (children == 0) {
      refuse(path_, "it is damaged: an inner node of its tree has no children");
    }
    count(depth, false);
    for (unsigned child = 0; child < 8; ++child) {
      const unsigned kind = children >> (2 * child) & 3U;
      if (kind == kInner) {
        visitInner(depth + 1);
      } else if (kind != 0) {
        count(depth + 1, true);
      }
    }
  }

private:
  unsigned nextWord() {
    if (rest().size() < 2) {
      refuse(path_, fmt::format("it is cut short: its tree breaks off after {} nodes", file_.nodes));
    }
    const unsigned low = static_cast<unsigned char>(file_.tree[read_++]);
    const unsigned high = static_cast<unsigned char>(file_.tree[read_++]);
    return low | high << 8U;
  }

  void count(int depth, bool isLeaf) {
    const auto nodesAt = [&](int level) {
      return depth == level || (isLeaf && depth < level) ? std::int64_t{1} << (3 * (level - depth)) : 0;
    };
    ++file_.nodes;
    file_.chunks += nodesAt(kBtChunkDepth);
    file_.superChunks += nodesAt(kSuperDepth);
  }

  const fs::path& path_;
  CheckedBt& file_;
  std::size_t read_ = 0;
};

}  // namespace

double readBtVoxelSize(const fs::path& path) {
  std::string start(kLongestHeader, '\0');
  std::ifstream file{path, std::ios::binary};
  file.read(start.data(), kLongestHeader);
  start.resize(static_cast<std::size_t>(file.gcount()));
  // Where nothing could be read, readBytes says why.
  return parseHeader(path, start.empty() ? readBytes(path, kRole) : start).voxelSize;
}

CheckedBt readCheckedBt(const fs::path& path) {
  CheckedBt file{.tree = readBytes(path, kRole)};
  const Header header = parseHeader(path, file.tree);
  file.voxelSize = header.voxelSize;
  file.tree.erase(0, header.bytes);
  if (header.nodes == 0 && trimmed(file.tree).empty()) {
    file.tree.clear();
    return file;
  }
  TreeWalk walk{path, file};
  walk.visitInner(0);
  if (file.nodes != header.nodes) {
    refuse(path,
           fmt::format("it is damaged: its size is given as {} nodes, but its tree has {}", header.nodes, file.nodes));
  }
  if (!trimmed(walk.rest()).empty()) {
    refuse(path, fmt::format("it is damaged: {} bytes follow the end of its tree", walk.rest().size()));
  }
  return file;
}

}  // namespace fluxarium
