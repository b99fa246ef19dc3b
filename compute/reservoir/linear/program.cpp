#include "compute/reservoir/linear/program.h"

#include <omp.h>

#include <algorithm>

#include "compute/device/for_each_item.h"

namespace fluxarium::reservoir {
namespace {

/// Fewer are not worth a barrier.
constexpr int kLeastItemsToShare = 384;

bool isShared(const LinearStep& step) {
  // An elimination reads, straight away, all that the last one wrote.
  return step.end - step.begin >= kLeastItemsToShare && !std::holds_alternative<Eliminate>(step.kernel);
}

/// One thread's part of a step.
struct Share {
  int thread = 0;
  int threads = 1;

  int boundary(int count, int offset) const {
    return static_cast<int>(std::int64_t{count} * (thread + offset) / threads);
  }
};

/// The kernel is a copy, which stores through its pointers cannot alias.
template <class Kernel>
void runShare(const Kernel kernel, const LinearStep& step, Share share, Sums* /*parts*/) {
  const int count = step.end - step.begin;
  const int end = step.begin + share.boundary(count, 1);
  for (int i = step.begin + share.boundary(count, 0); i < end; ++i) {
    kernel(i);
  }
}

template <SummingKernel Kernel>
void runShare(const Kernel kernel, const LinearStep& step, Share share, Sums* parts) {
  const int chunks = chunksOf(step.end - step.begin);
  for (int chunk = share.boundary(chunks, 0); chunk < share.boundary(chunks, 1); ++chunk) {
    const int begin = step.begin + chunk * kItemsInChunk;
    const int end = std::min(begin + kItemsInChunk, step.end);
    Sums sums;
    for (int i = begin; i < end; ++i) {
      kernel(i, sums);
    }
    parts[chunk] = sums;
  }
  if (share.threads > 1) {
#pragma omp barrier
  }
  if (share.thread == 0) {
    Sums total;
    for (int chunk = 0; chunk < chunks; ++chunk) {
      for (int i = 0; i < Sums::kCount; ++i) {
        total.at[i] += parts[chunk].at[i];
      }
    }
    kernel.finish(total);
  }
}

void runOnCpu(const Executor& executor, std::span<const LinearStep> steps) {
  constexpr int kLeastItemsForThread = 2048;
  int most = 0;
  for (const LinearStep& step : steps) {
    most = std::max(most, step.end - step.begin);
  }
  std::vector<Sums> parts(chunksOf(most));
#pragma omp parallel num_threads(std::clamp(most / kLeastItemsForThread, 1, executor.threads()))
  {
    const FlushDenormals flush;
    const Share own{omp_get_thread_num(), omp_get_num_threads()};
    for (std::size_t i = 0; i < steps.size(); ++i) {
      const LinearStep& step = steps[i];
      const bool shared = isShared(step);
      if (shared || own.thread == 0) {
        std::visit([&](const auto& kernel) { runShare(kernel, step, shared ? own : Share{}, parts.data()); },
                   step.kernel);
      }
      if (own.threads > 1 && i + 1 < steps.size() && (shared || isShared(steps[i + 1]))) {
#pragma omp barrier
      }
    }
  }
}

}  // namespace

void Program::add(int begin, int end, const LinearKernel& kernel) {
  if (begin < end) {
    steps_.push_back({kernel, begin, end});
  }
}

void Program::run() {
  if constexpr (kHasCuda) {
    if (executor_->backend() == Backend::Cuda) {
      if (!launch_) {
        launch_ = buildCudaGraph(*executor_, steps_);
      }
      launch_();
      return;
    }
  }
  runOnCpu(*executor_, steps_);
}

}  // namespace fluxarium::reservoir
