#pragma once

#include <optional>
#include <string>

namespace fluxarium::sweep {

/// This process's place among those that mpirun or Slurm has started.
struct Rank {
  int number = 0;
  int count = 1;
  int onNode = 0;  ///< Its number among those that share its machine.
  int countOnNode = 1;
  bool isArrayTask = false;  ///< The others may start hours later.
};

/// From the variables that Open MPI, MPICH and Slurm set.
Rank rankFromEnvironment();

/// The CUDA_VISIBLE_DEVICES that gives `rank` a card of its own, as far as there are enough. `visible` is that
/// variable as it is, or null. Empty if it is to stay so.
std::optional<std::string> deviceFor(const Rank& rank, const char* visible, int deviceCount);

}  // namespace fluxarium::sweep
