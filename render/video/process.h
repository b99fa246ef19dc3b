#pragma once

#include <sys/types.h>

#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace fluxarium::render {

/// The first executable file of this name on the PATH.
std::optional<std::filesystem::path> findProgram(const std::string& name);

/// A child that reads what we write, and whose output is kept in memory. It has its own process group, so Ctrl-C
/// leaves it to us to stop it, and it outlives a kill of ours long enough to see its input end.
class Process {
public:
  struct Outcome {
    std::string failure;  ///< "exited with status 1"; empty after success.
    std::string output;   ///< Standard output and standard error.
  };

  /// Throws std::runtime_error if it cannot be started.
  Process(const std::filesystem::path& program, std::vector<std::string> arguments);
  /// Ends its input and waits for it.
  ~Process();
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;

  pid_t id() const { return id_; }
  /// False if the child has stopped reading.
  bool write(std::span<const std::byte> bytes);
  /// Ends its input and waits for it. Call it once.
  Outcome finish();

private:
  class Descriptor {
  public:
    Descriptor() = default;
    ~Descriptor() { reset(); }
    Descriptor(const Descriptor&) = delete;
    Descriptor& operator=(const Descriptor&) = delete;

    int get() const { return number_; }
    void reset(int number = -1);

  private:
    int number_ = -1;
  };

  int reap();

  Descriptor input_;
  Descriptor output_;
  pid_t id_ = 0;
};

}  // namespace fluxarium::render
