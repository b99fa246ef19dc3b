#include <algorithm>
#include <memory>
#include <utility>

#include "compute/device/cuda_check.h"
#include "compute/reservoir/linear/program.h"

namespace fluxarium::reservoir {
namespace {

constexpr int kWarp = 32;
constexpr int kThreads = 128;
constexpr int kSummingThreads = 256;
constexpr int kMostSummingBlocks = 1024;
constexpr int kLoneBlockThreads = 512;
constexpr int kMostItemsForLoneBlock = 1024;
constexpr int kMostStepsForLoneBlock = 128;

/// The total is thread 0's.
__device__ Sums sumOverBlock(Sums sums) {
  __shared__ double ofWarp[Sums::kCount][kWarp];
  const auto sumOverWarp = [&sums] {
    for (int offset = kWarp / 2; offset > 0; offset /= 2) {
      for (double& sum : sums.at) {
        sum += __shfl_down_sync(~0U, sum, offset);
      }
    }
  };
  sumOverWarp();
  if (threadIdx.x % kWarp == 0) {
    for (int i = 0; i < Sums::kCount; ++i) {
      ofWarp[i][threadIdx.x / kWarp] = sums.at[i];
    }
  }
  __syncthreads();
  if (threadIdx.x < kWarp) {
    for (int i = 0; i < Sums::kCount; ++i) {
      sums.at[i] = threadIdx.x < blockDim.x / kWarp ? ofWarp[i][threadIdx.x] : 0;
    }
    sumOverWarp();
  }
  return sums;
}

struct PartialSums {
  unsigned blocksDone;
  double ofBlock[Sums::kCount][kMostSummingBlocks];
};

template <class Kernel>
__global__ void __launch_bounds__(kThreads) stepKernel(Kernel kernel, int begin, int end) {
  if (const int i = begin + blockIdx.x * kThreads + threadIdx.x; i < end) {
    kernel(i);
  }
}

/// Whichever block ends last adds up the parts, always in the same order.
template <class Kernel>
__global__ void __launch_bounds__(kSummingThreads)
    summingKernel(Kernel kernel, int begin, int end, PartialSums* parts) {
  __shared__ bool last;
  Sums sums;
  for (int i = begin + blockIdx.x * kSummingThreads + threadIdx.x; i < end; i += gridDim.x * kSummingThreads) {
    kernel(i, sums);
  }
  sums = sumOverBlock(sums);
  if (threadIdx.x == 0) {
    for (int i = 0; i < Sums::kCount; ++i) {
      parts->ofBlock[i][blockIdx.x] = sums.at[i];
    }
    __threadfence();
    last = atomicInc(&parts->blocksDone, gridDim.x - 1) == gridDim.x - 1;
    __threadfence();
  }
  __syncthreads();
  if (last) {
    sums = {};
    for (unsigned block = threadIdx.x; block < gridDim.x; block += kSummingThreads) {
      for (int i = 0; i < Sums::kCount; ++i) {
        sums.at[i] += __ldcg(&parts->ofBlock[i][block]);
      }
    }
    sums = sumOverBlock(sums);
    if (threadIdx.x == 0) {
      kernel.finish(sums);
    }
  }
}

template <class Kernel>
__device__ void runInBlock(const Kernel kernel, int begin, int end) {
  if constexpr (SummingKernel<Kernel>) {
    Sums sums;
    for (int i = begin + threadIdx.x; i < end; i += kLoneBlockThreads) {
      kernel(i, sums);
    }
    sums = sumOverBlock(sums);
    if (threadIdx.x == 0) {
      kernel.finish(sums);
    }
  } else {
    for (int i = begin + threadIdx.x; i < end; i += kLoneBlockThreads) {
      kernel(i);
    }
  }
}

/// std::visit would call through a table of host functions.
template <std::size_t... Kind>
__device__ void runInBlock(const LinearStep& step, std::index_sequence<Kind...> /*kinds*/) {
  const std::size_t kind = step.kernel.index();
  static_cast<void>(
      ((kind == Kind && (runInBlock(*std::get_if<Kind>(&step.kernel), step.begin, step.end), true)) || ...));
}

__global__ void __launch_bounds__(kLoneBlockThreads) loneBlockKernel(const LinearStep* steps, int count) {
  using Word = unsigned long long;
  constexpr int kWordsInStep = sizeof(LinearStep) / sizeof(Word);
  static_assert(alignof(LinearStep) == alignof(Word));
  __shared__ Word words[kMostStepsForLoneBlock * kWordsInStep];
  for (int i = threadIdx.x; i < count * kWordsInStep; i += kLoneBlockThreads) {
    words[i] = reinterpret_cast<const Word*>(steps)[i];
  }
  for (int i = 0; i < count; ++i) {
    __syncthreads();
    runInBlock(reinterpret_cast<const LinearStep*>(words)[i],
               std::make_index_sequence<std::variant_size_v<LinearKernel>>{});
  }
}

bool isSmall(const LinearStep& step) {
  return step.end - step.begin <= (std::holds_alternative<Eliminate>(step.kernel) ? 4 : 1) * kMostItemsForLoneBlock;
}

/// Its nodes are added one by one: capturing a stream would forbid some calls to other threads meanwhile.
class Graph {
public:
  Graph(Executor& executor, std::span<const LinearStep> steps)
      : stream_{streamOf(executor)}, steps_{executor}, parts_{executor, 1} {
    steps_.assign(steps);
    cudaGraph_t graph = nullptr;
    check(cudaGraphCreate(&graph, 0), kDoing);
    graph_.reset(graph);
    for (auto step = steps.begin(); step != steps.end();) {
      const int small = std::min<int>(std::find_if_not(step, steps.end(), isSmall) - step, kMostStepsForLoneBlock);
      if (small > 1) {
        append(loneBlockKernel, 1, kLoneBlockThreads, std::as_const(steps_).data() + (step - steps.begin()), small);
      } else {
        std::visit([&](const auto& kernel) { appendStep(kernel, step->begin, step->end); }, step->kernel);
      }
      step += std::max(small, 1);
    }
    cudaGraphExec_t ready = nullptr;
    check(cudaGraphInstantiateWithFlags(&ready, graph, 0), kDoing);
    ready_.reset(ready);
  }

  void launch() const { check(cudaGraphLaunch(ready_.get(), stream_), "launching the linear solver"); }

private:
  static constexpr const char* kDoing = "preparing the linear solver";

  struct Destroy {
    void operator()(cudaGraph_t graph) const { logIfFailed(cudaGraphDestroy(graph), "destroying a graph"); }
    void operator()(cudaGraphExec_t graph) const { logIfFailed(cudaGraphExecDestroy(graph), "destroying a graph"); }
  };

  template <class... Arguments>
  void append(void (*function)(Arguments...), int blocks, int threads, Arguments... arguments) {
    void* pointers[] = {&arguments...};
    cudaKernelNodeParams launch{};
    launch.func = reinterpret_cast<void*>(function);
    launch.gridDim = dim3(blocks);
    launch.blockDim = dim3(threads);
    launch.kernelParams = pointers;
    const cudaGraphNode_t before = last_;
    check(cudaGraphAddKernelNode(&last_, graph_.get(), before ? &before : nullptr, before ? 1 : 0, &launch), kDoing);
  }

  template <class Kernel>
  void appendStep(const Kernel& kernel, int begin, int end) {
    if constexpr (SummingKernel<Kernel>) {
      const int blocks = std::min((end - begin - 1) / kSummingThreads + 1, kMostSummingBlocks);
      append(summingKernel<Kernel>, blocks, kSummingThreads, kernel, begin, end, parts_.data());
    } else {
      append(stepKernel<Kernel>, (end - begin - 1) / kThreads + 1, kThreads, kernel, begin, end);
    }
  }

  cudaStream_t stream_;
  Buffer<LinearStep> steps_;
  Buffer<PartialSums> parts_;
  std::unique_ptr<CUgraph_st, Destroy> graph_;
  std::unique_ptr<CUgraphExec_st, Destroy> ready_;
  cudaGraphNode_t last_ = nullptr;
};

}  // namespace

std::function<void()> buildCudaGraph(Executor& executor, std::span<const LinearStep> steps) {
  return [graph = std::make_shared<Graph>(executor, steps)] { graph->launch(); };
}

}  // namespace fluxarium::reservoir
