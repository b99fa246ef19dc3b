#pragma once

#include <set>

#include "compute/saved/inputs.h"

namespace fluxarium {

/// Finds a saved run's inputs, as they were: where they would be had they moved with it, else where they were, else in
/// its own copies, which it unpacks into the user's cache. Everything throws InputError.
class InputFinder {
public:
  /// `start` is the first document of the run at `run`.
  InputFinder(const std::vector<Input>& inputs, std::filesystem::path run, const Document& start);

  /// Has `document` name the inputs where they were found.
  void redirect(Document& document) const;
  /// Refuses a scene that reads any file but those that were checked.
  void requireChecked(const Scene& scene) const;

  const std::vector<std::string>& warnings() const { return warnings_; }

private:
  struct Found {
    std::string key;
    Value given;  ///< In the first document.
    std::filesystem::path path;
  };

  std::filesystem::path find(const Input& input);
  /// Why the input is not at `path`; empty if it is.
  std::string faultAt(const Input& input, const std::filesystem::path& path);

  std::filesystem::path run_;
  std::vector<Found> found_;
  std::set<std::filesystem::path> checked_;
  std::vector<std::string> warnings_;
};

}  // namespace fluxarium
