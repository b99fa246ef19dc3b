#include "compute/run/history.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

namespace fluxarium {
namespace {

using Clock = Playback::Clock;

/// Of the solver's work. To go over less than this again is too quick to be seen.
constexpr Seconds kShortestInterval{0.1};
/// The work between two snapshots, as a multiple of the time for which one holds the solver up, and of the time for
/// which it takes another core and a share of the memory's bandwidth.
constexpr double kWorkPerStall = 50;
constexpr double kWorkPerFinish = 10;
constexpr std::size_t kMostSnapshots = 500;

std::int64_t stepOf(const History::Snapshot& snapshot) {
  return snapshot.at.step;
}

}  // namespace

std::size_t leastMissed(const std::vector<std::int64_t>& steps, std::int64_t present, std::int64_t end) {
  std::vector<double> losses;
  for (std::size_t index = 0; index < steps.size(); ++index) {
    const std::int64_t gap = (index + 1 < steps.size() ? steps[index + 1] : end) - (index > 0 ? steps[index - 1] : 0);
    losses.push_back(static_cast<double>(gap) / std::sqrt(1 + static_cast<double>(std::abs(present - steps[index]))));
  }
  return std::ranges::min_element(losses) - losses.begin();
}

History::History() : thread_{[this](const std::stop_token& stop) { finishEach(stop); }} {}

void History::setBudget(std::size_t bytes) {
  std::vector<Snapshot> dropped;
  std::unique_lock lock{mutex_};
  changed_.wait(lock, [this] { return !isFinishing_; });
  budget_ = bytes;
  owed_ = {};
  dropped = thin();
}

void History::clear() {
  dropAfter(-1);
  const std::scoped_lock lock{mutex_};
  present_ = end_ = 0;
  stateBytes_ = 0;
  owed_ = {};
}

void History::dropAfter(std::int64_t step) {
  std::vector<Snapshot> dropped;
  const std::scoped_lock lock{mutex_};
  for (; !snapshots_.empty() && snapshots_.back().at.step > step; snapshots_.pop_back()) {
    dropped.push_back(std::move(snapshots_.back()));
  }
  if (coming_ && coming_->at.step > step) {
    coming_.reset();
  }
  end_ = step;
}

void History::spend(Seconds took) {
  const std::scoped_lock lock{mutex_};
  owed_ -= took;
}

void History::pass(std::int64_t from, std::int64_t to, Seconds took) {
  const std::scoped_lock lock{mutex_};
  const auto next = std::ranges::lower_bound(snapshots_, from, {}, stepOf);
  const bool passedOne = next != snapshots_.end() && next->at.step <= to;
  owed_ = (passedOne ? interval_ : owed_) - took;
  present_ = to;
  end_ = std::max(end_, to);
}

bool History::isDue(std::int64_t step, std::size_t mostBytes) const {
  {
    const std::scoped_lock lock{mutex_};
    if (budget_ == 0 || stateBytes_ > budget_ || isFinishing_ || owed_ > Seconds::zero() ||
        std::ranges::binary_search(snapshots_, step, {}, stepOf)) {
      return false;
    }
    if (stateBytes_ > 0 || mostBytes <= budget_) {
      return true;
    }
  }
  return mostBytes <= freeHostBytes() / 2;
}

void History::keep(Instant at, std::size_t made, const std::function<FrozenState()>& freeze) {
  const Clock::time_point begin = Clock::now();
  FrozenState frozen;
  try {
    frozen = freeze();
  } catch (...) {
    frozen = [error = std::current_exception()]() -> State { std::rethrow_exception(error); };
  }
  const std::scoped_lock lock{mutex_};
  frozen_ = std::move(frozen);
  isFinishing_ = true;
  coming_ = Snapshot{at, made};
  owed_ = interval_ = std::max(kShortestInterval, kWorkPerStall * Seconds{Clock::now() - begin});
  changed_.notify_all();
}

void History::finishEach(const std::stop_token& stop) {
  while (true) {
    std::unique_lock lock{mutex_};
    if (!changed_.wait(lock, stop, [this] { return frozen_ != nullptr; })) {
      return;
    }
    FrozenState frozen = std::exchange(frozen_, nullptr);
    lock.unlock();

    const Clock::time_point begin = Clock::now();
    std::shared_ptr<const State> state;
    std::size_t size = std::numeric_limits<std::size_t>::max();
    try {
      state = std::make_shared<const State>(frozen());
      size = std::accumulate(state->begin(), state->end(), std::size_t{0},
                             [](std::size_t sum, const auto& array) { return sum + array.second.size(); });
    } catch (...) {
      // The run goes on without snapshots. If its device has failed, its next step will say so.
    }
    frozen = nullptr;
    const Seconds longer = kWorkPerFinish * Seconds{Clock::now() - begin};

    std::vector<Snapshot> dropped;
    lock.lock();
    isFinishing_ = false;
    changed_.notify_all();
    if (std::optional<Snapshot> snapshot = std::exchange(coming_, std::nullopt)) {
      stateBytes_ = size;
      if (longer > interval_) {
        owed_ += longer - std::exchange(interval_, longer);
      }
      if (state && size <= budget_) {
        snapshot->state = state;
        snapshot->bytes = size;
        snapshots_.insert(std::ranges::lower_bound(snapshots_, snapshot->at.step, {}, stepOf), std::move(*snapshot));
        dropped = thin();
      }
    }
    lock.unlock();
  }
}

std::vector<History::Snapshot> History::thin() {
  std::vector<Snapshot> dropped;
  while (bytes() > budget_ || snapshots_.size() > kMostSnapshots) {
    std::vector<std::int64_t> steps(snapshots_.size());
    std::ranges::transform(snapshots_, steps.begin(), stepOf);
    const std::size_t index = leastMissed(steps, present_, std::max(end_, steps.back()));
    dropped.push_back(std::move(snapshots_[index]));
    snapshots_.erase(snapshots_.begin() + static_cast<std::ptrdiff_t>(index));
  }
  return dropped;
}

std::size_t History::bytes() const {
  return std::accumulate(snapshots_.begin(), snapshots_.end(), std::size_t{0},
                         [](std::size_t sum, const Snapshot& snapshot) { return sum + snapshot.bytes; });
}

std::optional<History::Snapshot> History::latest(std::int64_t step, double time) const {
  const std::scoped_lock lock{mutex_};
  const auto found = std::find_if(snapshots_.rbegin(), snapshots_.rend(), [&](const Snapshot& snapshot) {
    return snapshot.at.step <= step && snapshot.at.time <= time;
  });
  return found == snapshots_.rend() ? std::nullopt : std::optional{*found};
}

void History::describe(Landmarks& landmarks) const {
  const std::scoped_lock lock{mutex_};
  for (const Snapshot& snapshot : snapshots_) {
    landmarks.snapshots.push_back(snapshot.at);
  }
  landmarks.snapshotBytes = bytes();
}

}  // namespace fluxarium
