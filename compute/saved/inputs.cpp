#include "compute/saved/inputs.h"

#include <algorithm>
#include <map>
#include <mutex>

#include "compute/io/hdf5_file.h"
#include "compute/io/hdf5_reader.h"
#include "compute/run/simulation.h"
#include "compute/run/streaming.h"
#include "compute/saved/sha256.h"
#include "compute/scene/input_file.h"

namespace fluxarium {
namespace {

namespace fs = std::filesystem;

constexpr FileRole kCopied{.noun = "input", .form = "a file", .megabytes = 8};
/// Inputs are copied into a saved run, in their order, while they fit in this.
constexpr std::uintmax_t kMostCopiedBytes = 4'000'000;
constexpr std::uintmax_t kMostRememberedBytes = 16 * kMostCopiedBytes;

/// What has been learnt of files, by their stamps.
class Memory {
public:
  InputFile describe(const FileStamp& stamp, bool withCopy, bool mayGrow) {
    const std::scoped_lock lock{mutex_};
    const Key key{stamp.path, stamp.size, stamp.written};
    const auto known = files_.find(key);
    if (known != files_.end() && (known->second.copy || !withCopy || stampOf(stamp.path) != stamp)) {
      return known->second;
    }
    InputFile file{.path = stamp.path, .bytes = stamp.size};
    if (!mayGrow && stampOf(stamp.path) != stamp) {
      return file;
    }
    file.sha256 = sha256OfFile(stamp.path, stamp.size).value_or("");
    if (withCopy && !file.sha256.empty()) {
      file.copy = std::make_shared<const std::string>(readBytes(stamp.path, kCopied).substr(0, stamp.size));
      makeRoomFor(stamp.size);
    }
    return files_[key] = file;
  }

private:
  using Key = std::tuple<fs::path, std::uintmax_t, fs::file_time_type>;

  void makeRoomFor(std::uintmax_t bytes) {
    if (copiedBytes_ + bytes > kMostRememberedBytes) {
      files_.clear();
      copiedBytes_ = 0;
    }
    copiedBytes_ += bytes;
  }

  std::mutex mutex_;
  std::map<Key, InputFile> files_;
  std::uintmax_t copiedBytes_ = 0;
};

/// As the scene found the file, if it says, and otherwise as it is now.
std::vector<FileStamp> stampsOf(const Input& input, const Scene& scene) {
  std::map<fs::path, FileStamp> found;
  for (const FileStamp& stamp : scene.files) {
    const fs::path path = settled(stamp.path);
    found.emplace(path, FileStamp{path, stamp.size, stamp.written});
  }
  std::vector<FileStamp> stamps;
  stamps.reserve(input.files.size());
  for (const InputFile& file : input.files) {
    stamps.push_back(found.contains(file.path) ? found.at(file.path) : stampOf(file.path));
  }
  return stamps;
}

}  // namespace

fs::path settled(const fs::path& path) {
  std::error_code error;
  const fs::path whole = fs::absolute(path);
  const fs::path result = fs::is_directory(whole, error)
                              ? fs::canonical(whole, error)
                              : fs::weakly_canonical(whole.parent_path(), error) / whole.filename();
  return error ? whole.lexically_normal() : result;
}

std::vector<Input> listInputs(const Scene& scene) {
  std::vector<Input> inputs;
  std::vector<fs::path> others;
  for (const Parameter& parameter : scene.parameters) {
    if (!parameter.file.empty()) {
      inputs.push_back({.key = parameter.key, .path = settled(parameter.file)});
    }
  }
  if (inputs.empty()) {
    return inputs;
  }
  others.reserve(others.size() + scene.files.size());
  for (const FileStamp& stamp : scene.files) {
    others.push_back(settled(stamp.path));
  }
  if (const auto* streaming = dynamic_cast<const Streaming*>(scene.model.get())) {
    const StreamedFiles streamed = streaming->streamedFiles();
    std::ranges::transform(streamed.paths, std::back_inserter(others), settled);
    inputs.front().mayGrow = streamed.mayGrow;
  }
  std::ranges::sort(others);
  others.erase(std::unique(others.begin(), others.end()), others.end());
  for (const fs::path& path : others) {
    // A scene with files that no key names, such as a deck's includes, has only the one key.
    const bool isNamed = std::ranges::count(inputs, path, &Input::path) > 0;
    for (Input& input : inputs) {
      if (isNamed ? input.path == path : &input == &inputs.front()) {
        input.files.push_back({.path = path});
      }
    }
  }
  return inputs;
}

std::vector<Input> describeInputs(const Scene& scene) {
  static Memory memory;
  std::vector<Input> inputs = listInputs(scene);
  std::uintmax_t room = kMostCopiedBytes;
  for (Input& input : inputs) {
    const std::vector<FileStamp> stamps = stampsOf(input, scene);
    std::uintmax_t bytes = 0;
    for (const FileStamp& stamp : stamps) {
      bytes += stamp.size;
    }
    const bool withCopy = !input.mayGrow && bytes <= room;
    room -= withCopy ? bytes : 0;
    std::ranges::transform(stamps, input.files.begin(),
                           [&](const FileStamp& stamp) { return memory.describe(stamp, withCopy, input.mayGrow); });
    if (!withCopy || !std::ranges::all_of(input.files, [](const InputFile& file) { return file.copy != nullptr; })) {
      std::ranges::for_each(input.files, [](InputFile& file) { file.copy.reset(); });
    }
  }
  return inputs;
}

void addInputs(Hdf5File& file, const std::vector<Input>& inputs, const fs::path& folder) {
  std::vector<std::string> keys(inputs.size());
  std::ranges::transform(inputs, keys.begin(), &Input::key);
  file.addGroup("/inputs");
  file.addTexts("/inputs/keys", keys);
  for (std::size_t index = 0; index < inputs.size(); ++index) {
    const Input& input = inputs[index];
    std::vector<std::string> paths;
    std::vector<std::int64_t> sizes;
    std::vector<std::string> sums;
    std::vector<std::uint8_t> copies;
    for (const InputFile& each : input.files) {
      paths.push_back(each.path);
      sizes.push_back(static_cast<std::int64_t>(each.bytes));
      sums.push_back(each.sha256);
      if (each.copy) {
        copies.insert(copies.end(), each.copy->begin(), each.copy->end());
      }
    }
    const std::string group = "/inputs/" + std::to_string(index);
    file.addGroup(group);
    file.addText(group + "/path", input.path);
    file.addText(group + "/relative_path", input.path.lexically_relative(folder));
    file.addDataset(group + "/may_grow", std::vector<std::int64_t>{input.mayGrow ? 1 : 0});
    file.addTexts(group + "/files", paths);
    file.addDataset(group + "/bytes", sizes);
    file.addTexts(group + "/sha256", sums);
    file.addDataset(group + "/copies", copies);
  }
}

std::vector<Input> readInputs(const Hdf5Reader& file) {
  std::vector<Input> inputs;
  for (const std::string& key : file.texts("/inputs/keys")) {
    const std::string group = "/inputs/" + std::to_string(inputs.size());
    Input input{.key = key,
                .path = file.text(group + "/path"),
                .relative = file.text(group + "/relative_path"),
                .mayGrow = file.numbers<std::int64_t>(group + "/may_grow", 1).front() != 0};
    const std::vector<std::string> paths = file.texts(group + "/files");
    const auto sizes = file.numbers<std::int64_t>(group + "/bytes", paths.size());
    const auto sums = file.texts(group + "/sha256", paths.size());
    const auto copies = file.numbers<std::byte>(group + "/copies");
    std::string_view rest{reinterpret_cast<const char*>(copies.data()), copies.size()};
    for (std::size_t index = 0; index < paths.size(); ++index) {
      InputFile each{paths[index], static_cast<std::uintmax_t>(sizes[index]), sums[index]};
      if (!copies.empty()) {
        if (each.bytes > rest.size()) {
          file.fail(group + "/copies", "it is too short");
        }
        each.copy = std::make_shared<const std::string>(rest.substr(0, each.bytes));
        rest.remove_prefix(each.bytes);
      }
      input.files.push_back(std::move(each));
    }
    inputs.push_back(std::move(input));
  }
  return inputs;
}

}  // namespace fluxarium
