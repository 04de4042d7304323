#include "gpu/replay.h"

#include <utility>
#include <vector>

#include "gpu/memory.h"

namespace labrun::gpu {
namespace {

constexpr std::uint64_t portable_cluster_blocks = 8;

void launch_kernel(Module& module, const Launch& launch, CUstream stream) {
  std::vector<CUlaunchAttribute> attributes;
  if (launch.cooperative) {
    attributes.emplace_back().id = CU_LAUNCH_ATTRIBUTE_COOPERATIVE;
    attributes.back().value.cooperative = 1;
  }
  if (launch.cluster.count() > 1) {
    attributes.emplace_back().id = CU_LAUNCH_ATTRIBUTE_CLUSTER_DIMENSION;
    attributes.back().value.clusterDim = {launch.cluster.x, launch.cluster.y, launch.cluster.z};
  }
  if (launch.cluster.count() > portable_cluster_blocks) {
    module.allow_large_clusters(launch.kernel);
  }
  const CUlaunchConfig config{.gridDimX = launch.grid.x,
                              .gridDimY = launch.grid.y,
                              .gridDimZ = launch.grid.z,
                              .blockDimX = launch.block.x,
                              .blockDimY = launch.block.y,
                              .blockDimZ = launch.block.z,
                              .sharedMemBytes = launch.dynamic_shared_bytes,
                              .hStream = stream,
                              .attrs = attributes.data(),
                              .numAttrs = static_cast<unsigned>(attributes.size())};
  // One by one, because a cubin places a parameter as aligned as a tensor map elsewhere than PTX.
  std::vector<void*> arguments;
  arguments.reserve(launch.argument_offsets.size());
  for (const std::uint32_t offset : launch.argument_offsets) {
    arguments.push_back(const_cast<std::byte*>(launch.arguments.data()) + offset);
  }
  check(
      driver().cuLaunchKernelEx(&config, module.kernel(launch.kernel, launch.dynamic_shared_bytes),
                                arguments.data(), nullptr),
      "launch this kernel");
}

void copy_rows(const Copy& copy, CUstream stream) {
  if (copy.rows == 1) {
    check(driver().cuMemcpyAsync(copy.to, copy.from, copy.bytes, stream), "copy memory");
    return;
  }
  const CUDA_MEMCPY2D rows{.srcMemoryType = CU_MEMORYTYPE_UNIFIED,
                           .srcDevice = copy.from,
                           .srcPitch = copy.from_pitch,
                           .dstMemoryType = CU_MEMORYTYPE_UNIFIED,
                           .dstDevice = copy.to,
                           .dstPitch = copy.to_pitch,
                           .WidthInBytes = copy.bytes,
                           .Height = copy.rows};
  check(driver().cuMemcpy2DAsync(&rows, stream), "copy rows of memory");
}

void record(const Event& event, CUstream stream) {
  check(driver().cuEventRecord(event.get(), stream), "record an event");
}

void wait_for(const Event& event, CUstream stream) {
  check(driver().cuStreamWaitEvent(stream, event.get(), 0), "make a stream wait");
}

}  // namespace

void enqueue_step(Module& module, const Step& step, CUstream stream) {
  if (const auto* launch = std::get_if<Launch>(&step.action)) {
    launch_kernel(module, *launch, stream);
  } else if (const auto* copy = std::get_if<Copy>(&step.action)) {
    copy_rows(*copy, stream);
  } else if (const auto* fill = std::get_if<Fill>(&step.action)) {
    check(fill->rows == 1 ? driver().cuMemsetD8Async(fill->to, fill->value, fill->bytes, stream)
                          : driver().cuMemsetD2D8Async(fill->to, fill->pitch, fill->value,
                                                       fill->bytes, fill->rows, stream),
          "fill memory");
  } else {
    enqueue_prefetch(std::get<Prefetch>(step.action), stream);
  }
}

Replay::Replay(Module& module, std::vector<Submission> submissions)
    : module_(module),
      submissions_(std::move(submissions)),
      done_(submissions_.size()),
      junction_(make_event(CU_EVENT_DISABLE_TIMING)) {
  for (const Submission& submission : submissions_) {
    if (submission.stream != 0 && !streams_.contains(submission.stream)) {
      streams_.emplace(submission.stream, make_stream());
    }
    for (const std::size_t earlier : submission.waits_for) {
      if (!done_[earlier]) {
        done_[earlier] = make_event(CU_EVENT_DISABLE_TIMING);
      }
    }
  }
}

Replay::Replay(Module& module, const Plan& plan) : Replay(module, submissions_of(plan)) {
  for (const GraphLaunch& launch : plan.graph_launches) {
    if (!graphs_.contains(launch.graph)) {
      graphs_.emplace(launch.graph, Replay(module, submissions_within(plan, launch)).capture());
    }
  }
}

GraphExecutable Replay::capture() {
  const Stream origin = make_stream();
  check(driver().cuStreamBeginCapture(origin.get(), CU_STREAM_CAPTURE_MODE_RELAXED),
        "begin to capture a graph");
  enqueue(origin.get());
  CUgraph captured = nullptr;
  check(driver().cuStreamEndCapture(origin.get(), &captured), "capture a graph");
  const Graph graph(captured);
  CUgraphExec instantiated = nullptr;
  check(driver().cuGraphInstantiateWithFlags(&instantiated, graph.get(), 0), "instantiate a graph");
  GraphExecutable executable(instantiated);
  // Otherwise the first timed run would pay for this.
  check(driver().cuGraphUpload(executable.get(), nullptr), "send a graph to the GPU");
  return executable;
}

void Replay::enqueue(CUstream origin) {
  if (!streams_.empty()) {
    record(junction_, origin);
  }
  for (const auto& [number, stream] : streams_) {
    wait_for(junction_, stream.get());
  }
  for (std::size_t index = 0; index < submissions_.size(); ++index) {
    const Submission& submission = submissions_[index];
    CUstream stream = submission.stream == 0 ? origin : streams_.at(submission.stream).get();
    for (const std::size_t earlier : submission.waits_for) {
      wait_for(done_[earlier], stream);
    }
    if (submission.graph != nullptr) {
      check(driver().cuGraphLaunch(graphs_.at(submission.graph->graph).get(), stream),
            "launch a graph");
    } else {
      enqueue_step(module_, *submission.step, stream);
    }
    if (done_[index]) {
      record(done_[index], stream);
    }
  }
  for (const auto& [number, stream] : streams_) {
    record(junction_, stream.get());
    wait_for(junction_, origin);
  }
}

}  // namespace labrun::gpu
