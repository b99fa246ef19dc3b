#pragma once

#include <exception>
#include <functional>
#include <optional>
#include <stop_token>
#include <string>
#include <string_view>

namespace fluxarium {

/// Thrown out of a read that was asked to stop. It is no InputError, as nothing is wrong.
class Cancelled : public std::exception {
public:
  const char* what() const noexcept override { return "cancelled"; }
};

/// While it lives, it hears what slow readers on its thread report. The innermost one alone does.
class [[nodiscard]] ProgressScope {
public:
  /// `stage` is "Reading GRID.INC", and `fraction` how much of that stage is done, if that is known. Called on the
  /// reading thread, when the stage changes or the fraction has moved by a hundredth.
  using Listener = std::function<void(std::string_view stage, std::optional<double> fraction)>;

  ProgressScope(Listener listener, std::stop_token stop);
  ~ProgressScope();
  ProgressScope(const ProgressScope&) = delete;
  ProgressScope& operator=(const ProgressScope&) = delete;

private:
  friend void reportProgress(std::string_view stage, std::optional<double> fraction);

  Listener listener_;
  std::stop_token stop_;
  ProgressScope* outer_;
  std::string stage_;
  std::optional<double> fraction_;
};

/// Throws Cancelled if the thread's scope has been asked to stop, so never call it inside an OpenMP region. Does
/// nothing on a thread with no scope.
void reportProgress(std::string_view stage, std::optional<double> fraction = std::nullopt);

}  // namespace fluxarium
