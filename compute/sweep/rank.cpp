#include "compute/sweep/rank.h"

#include <algorithm>
#include <charconv>
#include <cstdlib>

#include "compute/io/csv_text.h"

namespace fluxarium::sweep {
namespace {

/// The number that the variable begins with: Slurm writes "4(x2),3".
int variable(const char* name, int fallback) {
  const char* value = std::getenv(name);
  const std::string_view text = value != nullptr ? value : "";
  int number = fallback;
  std::from_chars(text.data(), text.data() + text.size(), number);
  return std::clamp(number, 0, 1 << 30);
}

struct Launcher {
  const char* number;
  const char* count;
  const char* onNode;
  const char* countOnNode;
};

/// mpirun comes first, as it may be started within a Slurm job.
constexpr Launcher kLaunchers[]{
    {"OMPI_COMM_WORLD_RANK", "OMPI_COMM_WORLD_SIZE", "OMPI_COMM_WORLD_LOCAL_RANK", "OMPI_COMM_WORLD_LOCAL_SIZE"},
    {"PMI_RANK", "PMI_SIZE", "MPI_LOCALRANKID", "MPI_LOCALNRANKS"},
    {"SLURM_PROCID", "SLURM_STEP_NUM_TASKS", "SLURM_LOCALID", "SLURM_STEP_TASKS_PER_NODE"}};

}  // namespace

Rank rankFromEnvironment() {
  Rank rank;
  for (const Launcher& launcher : kLaunchers) {
    if (std::getenv(launcher.number) != nullptr) {
      rank.count = std::max(variable(launcher.count, 1), 1);
      rank.number = variable(launcher.number, 0) % rank.count;
      rank.onNode = variable(launcher.onNode, variable("SLURM_LOCALID", 0));
      rank.countOnNode = std::max(variable(launcher.countOnNode, 1), 1);
      break;
    }
  }
  if (const int tasks = variable("SLURM_ARRAY_TASK_COUNT", 0); tasks > 0 && tasks < (1 << 30) / rank.count) {
    const int offset = std::max(variable("SLURM_ARRAY_TASK_ID", 0) - variable("SLURM_ARRAY_TASK_MIN", 0), 0);
    rank.number += rank.count * (offset / std::max(variable("SLURM_ARRAY_TASK_STEP", 1), 1) % tasks);
    rank.count *= tasks;
    rank.isArrayTask = true;
  }
  return rank;
}

std::optional<std::string> deviceFor(const Rank& rank, const char* visible, int deviceCount) {
  if (rank.count == 1) {
    return std::nullopt;
  }
  if (visible == nullptr) {
    return deviceCount > 1 ? std::optional{std::to_string(rank.onNode % deviceCount)} : std::nullopt;
  }
  const csv::Fields cards = csv::fieldsOf(visible, ',');
  return cards.size() > 1 ? std::optional{cards[rank.onNode % cards.size()]} : std::nullopt;
}

}  // namespace fluxarium::sweep
