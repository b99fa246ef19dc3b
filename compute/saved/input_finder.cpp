#include "compute/saved/input_finder.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>

#include "compute/io/atomic_file.h"
#include "compute/saved/sha256.h"
#include "compute/scene/input_error.h"
#include "compute/scene/progress.h"

namespace fluxarium {
namespace {

namespace fs = std::filesystem;

/// Why the file at `path` is not `file`; empty if it is.
std::string faultOf(const InputFile& file, const fs::path& path, bool mayGrow) {
  std::error_code error;
  const std::uintmax_t bytes = fs::file_size(path, error);
  if (error) {
    return path.string() + " is missing";
  }
  if (file.sha256.empty()) {
    return {};
  }
  const bool fits = mayGrow ? bytes >= file.bytes : bytes == file.bytes;
  const std::optional<std::string> sum = fits ? sha256OfFile(path, file.bytes) : "";
  if (!sum) {
    return path.string() + " cannot be read";
  }
  return *sum == file.sha256 ? "" : path.string() + " has changed since the run was saved";
}

/// One that outlives the program, since a scene that is saved from the run will name what is in it.
fs::path cacheFolder() {
  for (const auto& [variable, below] : {std::pair{"XDG_CACHE_HOME", "fluxarium"}, {"HOME", ".cache/fluxarium"}}) {
    if (const char* value = std::getenv(variable); value != nullptr && *value == '/') {
      std::error_code error;
      fs::path folder = fs::path{value} / below / "inputs";
      if (fs::create_directories(folder, error); !error) {
        return folder;
      }
    }
  }
  std::string name = fs::temp_directory_path() / "fluxarium-XXXXXX";
  if (mkdtemp(name.data()) == nullptr) {
    throw InputError("there is no folder in which to unpack a saved run's inputs; set XDG_CACHE_HOME");
  }
  return name;
}

/// Lays the copies out as the files lay, and returns the place of the input among them.
fs::path unpack(const Input& input) {
  std::string sums;
  for (const InputFile& file : input.files) {
    sums += file.sha256;
  }
  const fs::path root = cacheFolder() / sha256Of(sums).substr(0, 16);
  fs::path top = input.path.parent_path();
  for (const InputFile& file : input.files) {
    while (top.has_relative_path() && !file.path.string().starts_with(top.string() + '/')) {
      top = top.parent_path();
    }
  }
  const auto placeOf = [&](const fs::path& path) {
    return root / ("/" / path.lexically_relative(top)).lexically_normal().relative_path();
  };
  for (const InputFile& file : input.files) {
    if (const fs::path path = placeOf(file.path); !faultOf(file, path, false).empty()) {
      fs::create_directories(path.parent_path());
      writeAtomically(path, *file.copy);
    }
  }
  return settled(placeOf(input.path));
}

std::string_view lastPartOf(std::string_view key) {
  return key.substr(key.rfind('.') + 1);
}

}  // namespace

InputFinder::InputFinder(const std::vector<Input>& inputs, fs::path run, const Document& start) : run_{std::move(run)} {
  for (const Input& input : inputs) {
    const Value* given = start.find(input.key);
    found_.push_back({input.key, given != nullptr ? *given : Value{}, find(input)});
    for (const InputFile& file : input.files) {
      if (file.sha256.empty()) {
        warnings_.push_back(fmt::format("{} changed while the run was going, so it may not go on as it would have",
                                        file.path.string()));
      }
    }
  }
}

fs::path InputFinder::find(const Input& input) {
  std::error_code ignored;
  fs::path moved = settled((fs::canonical(run_, ignored).parent_path() / input.relative).lexically_normal());
  std::string fault = faultAt(input, moved);
  if (fault.empty()) {
    return moved;
  }
  if (moved != input.path) {
    const std::string faultInPlace = faultAt(input, input.path);
    if (faultInPlace.empty()) {
      return input.path;
    }
    fault = fs::exists(moved, ignored) ? fault : faultInPlace;
  }
  if (!input.files.empty() && input.files.front().copy) {
    if (fs::path copy = unpack(input); faultAt(input, copy).empty()) {
      warnings_.push_back(fmt::format("{}; the copy in {} is used", fault, run_.string()));
      return copy;
    }
  }
  throw InputError(fmt::format("{} needs its input ({}), but {}", run_.string(), input.key, fault));
}

std::string InputFinder::faultAt(const Input& input, const fs::path& path) {
  if (std::error_code ignored; !fs::exists(path, ignored)) {
    return path.string() + " is missing";
  }
  for (std::size_t index = 0; index < input.files.size(); ++index) {
    reportProgress("Checking the inputs", static_cast<double>(index) / static_cast<double>(input.files.size()));
    const InputFile& file = input.files[index];
    const fs::path beside =
        file.path == input.path ? path : (path / file.path.lexically_relative(input.path)).lexically_normal();
    std::string fault = faultOf(file, beside, input.mayGrow);
    if (fault.empty()) {
      checked_.insert(settled(beside));
    } else if (std::error_code ignored;
               !fs::exists(beside, ignored) && faultOf(file, file.path, input.mayGrow).empty()) {
      checked_.insert(file.path);  // A deck may include it by its absolute path.
    } else {
      return fault;
    }
  }
  return {};
}

void InputFinder::redirect(Document& document) const {
  for (const Found& found : found_) {
    // An item may have been renamed along the way.
    std::vector<std::string> keys;
    for (const auto& [key, entry] : document.entries()) {
      if (key == found.key || (lastPartOf(key) == lastPartOf(found.key) && entry.value == found.given)) {
        keys.push_back(key);
      }
    }
    for (const std::string& key : keys) {
      document.set(key, Value{found.path.string()});
    }
  }
}

void InputFinder::requireChecked(const Scene& scene) const {
  for (const Input& input : listInputs(scene)) {
    for (const InputFile& file : input.files) {
      if (!input.mayGrow && !checked_.contains(file.path)) {
        throw InputError(fmt::format("{} needs its input ({}) as it was, but {} was no part of it then", run_.string(),
                                     input.key, file.path.string()));
      }
    }
  }
}

}  // namespace fluxarium
