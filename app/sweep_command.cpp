#include <sched.h>

#include <algorithm>
#include <numeric>
#include <thread>

#include "app/commands.h"
#include "app/common.h"
#include "app/progress_bar.h"
#include "app/run_plan.h"
#include "app/sweep_case.h"
#include "compute/device/cuda_diagnosis.h"
#include "compute/run/interrupt_watch.h"
#include "compute/saved/inputs.h"
#include "compute/saved/sha256.h"
#include "compute/sweep/file_lock.h"
#include "compute/sweep/rank.h"
#include "compute/sweep/sweep_folder.h"

namespace fluxarium {
namespace {

namespace fs = std::filesystem;
using sweep::FileLock;

/// The scene of the first case that can be opened, of a few that are spread over the grid. If none can, the fault is
/// not one case's, and this throws that of the first.
ScenePtr sampleScene(const Options& options, const sweep::Grid& grid) {
  constexpr std::size_t kTries = 64;
  std::exception_ptr first;
  for (std::size_t tried = 0; tried < std::min(kTries, grid.size); ++tried) {
    constexpr std::size_t kPrime = 100'003;  // Above any grid's size, so no case comes twice.
    Options one = options;
    std::ranges::copy(grid.assignmentsOf(tried * kPrime % grid.size), std::back_inserter(one.assignments));
    try {
      return planRun(one).scene;
    } catch (const InputError&) {
      first = first ? first : std::current_exception();
    }
  }
  std::rethrow_exception(first);
}

std::string fingerprintOf(const Options& options, const Scene& scene) {
  std::string all = fmt::format("{}\n{}\n{}\n", scene.document.original(), fmt::join(runArgumentsOf(options, {}), "\n"),
                                fmt::join(options.variations, "\n"));
  for (const Input& input : describeInputs(scene)) {
    for (const InputFile& file : input.files) {
      all += file.sha256;
    }
  }
  if (std::error_code ignored; isSavedRun(options.input)) {
    all += sha256OfFile(options.input, fs::file_size(options.input, ignored)).value_or("");
  }
  return sha256Of(all);
}

sweep::SweepFolder openFolder(const Options& options) {
  std::vector<std::string> command = runArgumentsOf(options, {});
  command.insert(command.begin(), options.input);
  std::vector<sweep::Variation> variations;
  for (const std::string& text : options.variations) {
    variations.push_back(sweep::parseVariation(text));
    command.push_back("--vary=" + text);
  }
  sweep::Grid grid{std::move(variations)};
  const ScenePtr scene = sampleScene(options, grid);
  for (sweep::Variation& variation : grid.variations) {
    if (const Parameter* parameter = scene->find(variation.key);
        parameter != nullptr && std::holds_alternative<double>(parameter->value.data)) {
      variation.unit = parameter->unit;
    }
  }
  for (const fs::path& name : options.exports) {
    scene->model->requireExportFormat(name);
  }
  validatePictures(options);
  const fs::path folder = options.out.empty() ? "sweep" : options.out;
  makeOutFolder(folder);
  return {folder, std::move(grid), command, fingerprintOf(options, *scene)};
}

/// Gives this rank's cases a card of their own, and returns their options for the back end and the threads.
std::vector<std::string> takeShareOfMachine(const Options& options, const sweep::Rank& rank) {
  constexpr const char* kVisible = "CUDA_VISIBLE_DEVICES";
  const int cards = rank.count > 1 && options.backend != Backend::Cpu ? probeCuda().deviceCount : 0;
  if (const std::optional<std::string> card = sweep::deviceFor(rank, std::getenv(kVisible), cards)) {
    setenv(kVisible, card->c_str(), /*replace=*/1);
  }
  std::vector<std::string> words;
  if (options.backend) {
    words.push_back(fmt::format("--backend={}", backendName(*options.backend)));
  }
  int threads = options.threads;
  cpu_set_t allowed;
  // A launcher that has bound the rank to some cores has shared them out already.
  if (const auto cores = static_cast<int>(std::thread::hardware_concurrency());
      threads == 0 && rank.countOnNode > 1 && std::getenv("OMP_NUM_THREADS") == nullptr &&
      sched_getaffinity(0, sizeof allowed, &allowed) == 0 && CPU_COUNT(&allowed) >= cores) {
    threads = std::max(cores / rank.countOnNode, 1);
  }
  if (threads > 0) {
    words.push_back(fmt::format("--threads={}", threads));
  }
  return words;
}

/// One rank's part. It takes its own share of the cases first, and then any that no other holds.
class Sweeper {
public:
  explicit Sweeper(const Options& options)
      : options_{&options}, folder_{openFolder(options)}, machineWords_{takeShareOfMachine(options, rank_)} {}

  int run() {
    const InterruptWatch watch;
    folder_.writeTable();
    const std::size_t size = folder_.grid().size;
    doneAtStart_ = folder_.doneCount();
    if (rank_.number == 0) {
      fmt::print(stderr, "Sweeping {} case{}{}{}.\n", size, size == 1 ? "" : "s",
                 rank_.count > 1 ? fmt::format(" on {} ranks", rank_.count) : "",
                 doneAtStart_ > 0 ? fmt::format(", of which {} are done", doneAtStart_) : "");
    }
    std::vector<std::size_t> left(size);
    std::iota(left.begin(), left.end(), 0);
    const auto others = std::ranges::stable_partition(left, [&](std::size_t index) { return isOwn(index); });
    std::ranges::reverse(others);  // Their owners start from the front.
    // A rank that left early with a failure would have mpirun stop the rest, and could not stand in for one that dies.
    for (takeFree(left); !left.empty() && !rank_.isArrayTask; takeFree(left)) {
      std::this_thread::sleep_for(std::chrono::milliseconds{100});
    }
    return conclude();
  }

private:
  bool isOwn(std::size_t index) const { return index % rank_.count == static_cast<std::size_t>(rank_.number); }

  /// A case that failed in an earlier sweep gets another try.
  bool isSettled(std::size_t index) {
    const std::optional<sweep::CaseRecord>& record = folder_.recordOf(index);
    return record && (record->error.empty() || record->endedAt >= began_);
  }

  /// Leaves those that another rank is running.
  void takeFree(std::vector<std::size_t>& cases) {
    std::erase_if(cases, [&](std::size_t index) {
      if (InterruptWatch::interrupted() || isSettled(index)) {
        return true;
      }
      fs::create_directories(folder_.folderOf(index));
      const FileLock lock{folder_.folderOf(index) / ".lock", FileLock::Patience::None};
      const bool isMine =
          lock.state() == FileLock::State::Unsupported ? isOwn(index) : lock.state() == FileLock::State::Held;
      if (isMine && !isSettled(index)) {
        runCase(index, lock);
      }
      return lock.state() != FileLock::State::Taken;
    });
  }

  void runCase(std::size_t index, const FileLock& lock) {
    const fs::path folder = folder_.folderOf(index);
    std::vector<std::string> words = runArgumentsOf(*options_, folder);
    words.insert(words.begin(), {"run", options_->input, "--out=" + folder.string()});
    words.insert(words.end(), machineWords_.begin(), machineWords_.end());
    for (const std::string& assignment : folder_.grid().assignmentsOf(index)) {
      words.push_back("--set=" + assignment);
    }
    const double start = sweep::secondsSince1970();
    const std::string error = runChild(std::move(words), folder / "log.txt", lock.descriptor());
    if (!error.empty() && InterruptWatch::interrupted()) {
      return;
    }
    const sweep::CaseRecord record = folder_.record(index, error);
    // A large table is not worth rewriting after every short case.
    if (constexpr double kPatience = 20; record.endedAt >= nextTable_) {
      folder_.writeTable();
      nextTable_ = record.endedAt + kPatience * (sweep::secondsSince1970() - record.endedAt);
    }
    report(folder, record, record.endedAt - start);
  }

  void report(const fs::path& folder, const sweep::CaseRecord& record, double seconds) const {
    const std::size_t size = folder_.grid().size;
    const std::size_t settled = folder_.doneCount() + folder_.failedCount();
    const double pace =
        (record.endedAt - began_) / static_cast<double>(std::max<std::size_t>(settled - doneAtStart_, 1));
    fmt::print(stderr, "[{}/{}] {}{} ({}) {}{}\n", settled, size,
               rank_.count > 1 ? fmt::format("rank {}: ", rank_.number) : "", folder.filename().string(),
               fmt::join(record.assignments, ", "),
               record.error.empty() ? fmt::format("took {:.1f} s", seconds) : "failed: " + record.error,
               settled < size && record.error.empty()
                   ? fmt::format("; {} left", formatWait(pace * static_cast<double>(size - settled)))
                   : "");
  }

  int conclude() {
    folder_.writeTable();
    const std::size_t failed = folder_.failedCount();
    const std::size_t pending = folder_.grid().size - folder_.doneCount() - failed;
    if (rank_.number == 0 || rank_.isArrayTask) {
      fmt::print(stderr, "{} done, {} failed{}. The table is {}.{}\n", folder_.doneCount(), failed,
                 pending > 0 ? fmt::format(", {} pending", pending) : "", folder_.tablePath().string(),
                 InterruptWatch::interrupted() ? " The same command goes on from here." : "");
    }
    if (InterruptWatch::interrupted() && pending > 0) {
      return kExitInterrupted;
    }
    return failed > 0 ? kExitFailed : kExitDone;
  }

  const Options* options_;
  double began_ = sweep::secondsSince1970();
  sweep::Rank rank_ = sweep::rankFromEnvironment();
  sweep::SweepFolder folder_;
  std::vector<std::string> machineWords_;
  std::size_t doneAtStart_ = 0;
  double nextTable_ = 0;
};

}  // namespace

int sweepCommand(const Options& options) {
  if (options.backend == Backend::Cuda) {
    try {
      requireUsableCuda();
    } catch (const DeviceError& error) {
      throw InputError(fmt::format("--backend cuda: {}", error.what()));
    }
  }
  return Sweeper{options}.run();
}

}  // namespace fluxarium
