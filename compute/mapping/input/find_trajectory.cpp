#include "compute/mapping/input/find_trajectory.h"

#include <algorithm>
#include <array>
#include <fstream>
#include <sstream>

#include "compute/mapping/input/folder_watch.h"
#include "compute/mapping/input/layout.h"
#include "compute/mapping/input/line_file.h"
#include "compute/scene/input_error.h"
#include "compute/scene/strings.h"

namespace fluxarium::mapping {
namespace {

namespace fs = std::filesystem;

/// Tells a trajectory from a program's log: one of its first lines is three numbers.
bool looksLikeTrajectory(const fs::path& path) {
  if (std::error_code ignored; !fs::is_regular_file(path, ignored)) {
    return false;
  }
  std::string start(4096, '\n');
  std::ifstream{path}.read(start.data(), std::ssize(start));
  std::ranges::replace(start, '\r', '\n');
  std::istringstream lines{std::string{withoutByteOrderMark(start)}};
  for (std::string line; std::getline(lines, line);) {
    try {
      if (parseNumbers(line.substr(0, line.find('#'))).size() == 3) {
        return true;
      }
    } catch (const InputError&) {
      // A title, or some other kind of log.
    }
  }
  return false;
}

bool saysTrajectory(const fs::path& file) {
  return lowerCase(file.filename().string()).find("traj") != std::string::npos;
}

/// A final trajectory comes before odometry.
void addCandidates(const fs::path& folder, std::vector<fs::path>& files) {
  std::vector<std::string> names = namesIn(folder);
  std::ranges::sort(names);
  std::ranges::stable_partition(names, [](const std::string& name) { return saysTrajectory(name); });
  for (const std::string& name : names) {
    if (const std::string lower = lowerCase(name);
        lower.ends_with(".log") || (lower.ends_with(".txt") && saysTrajectory(name))) {
      files.push_back(folder / name);
    }
  }
}

/// Less those of images, which may be huge. Those named for poses come first.
std::vector<std::string> subfoldersOf(const fs::path& folder) {
  constexpr std::array<std::string_view, 5> kOfImages{"depth", "image", "color", "rgb", "label"};
  std::vector<std::string> names = namesIn(folder);
  std::erase_if(names, [&](const std::string& name) {
    std::error_code ignored;
    return std::ranges::count(kOfImages, name) > 0 || !fs::is_directory(folder / name, ignored);
  });
  std::ranges::sort(names);
  std::ranges::stable_partition(names, [](const std::string& name) { return name.starts_with("pose"); });
  return names;
}

}  // namespace

fs::path findRedwoodTrajectory(const fs::path& folder, bool isFinal) {
  std::vector<fs::path> files;
  addCandidates(folder, files);
  for (const std::string& name : subfoldersOf(folder)) {
    addCandidates(folder / name, files);
  }
  const fs::path parent = parentOf(folder);
  const std::string name = nameOfFolder(folder);
  files.push_back(parent / (name + ".log"));
  files.push_back(parent / (name + "-traj.txt"));
  addCandidates(parent / ("pose_" + name), files);

  auto found = std::ranges::find_if(files, looksLikeTrajectory);
  if (found == files.end() && isFinal) {
    // Its reader will say what is wrong with it.
    found = std::ranges::find_if(
        files, [](const fs::path& file) { return file.extension() == ".log" && saysTrajectory(file); });
  }
  return found == files.end() ? fs::path{} : *found;
}

}  // namespace fluxarium::mapping
