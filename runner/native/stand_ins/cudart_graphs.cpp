// The part of the CUDA runtime that builds graphs node by node. It is compiled only for a program
// that needs it.
#define __dv(value)
#include <cuda_runtime_api.h>

#include "forwarding.h"

LABRUN_FORWARD(cudaGraphAddChildGraphNode)
LABRUN_FORWARD(cudaGraphAddEmptyNode)
LABRUN_FORWARD(cudaGraphAddEventRecordNode)
LABRUN_FORWARD(cudaGraphAddEventWaitNode)
LABRUN_FORWARD(cudaGraphAddHostNode)
LABRUN_FORWARD(cudaGraphAddKernelNode)
LABRUN_FORWARD(cudaGraphAddMemcpyNode)
LABRUN_FORWARD(cudaGraphAddMemsetNode)
LABRUN_FORWARD(cudaGraphClone)
LABRUN_FORWARD(cudaGraphCreate)
LABRUN_FORWARD(cudaGraphDebugDotPrint)
LABRUN_FORWARD(cudaGraphDestroyNode)
LABRUN_FORWARD(cudaGraphExecChildGraphNodeSetParams)
LABRUN_FORWARD(cudaGraphExecHostNodeSetParams)
LABRUN_FORWARD(cudaGraphExecKernelNodeSetParams)
LABRUN_FORWARD(cudaGraphExecMemcpyNodeSetParams)
LABRUN_FORWARD(cudaGraphExecMemsetNodeSetParams)
LABRUN_FORWARD(cudaGraphExecUpdate)
LABRUN_FORWARD(cudaGraphGetRootNodes)
LABRUN_FORWARD(cudaGraphHostNodeGetParams)
LABRUN_FORWARD(cudaGraphHostNodeSetParams)
LABRUN_FORWARD(cudaGraphKernelNodeGetParams)
LABRUN_FORWARD(cudaGraphKernelNodeSetParams)
LABRUN_FORWARD(cudaGraphMemcpyNodeGetParams)
LABRUN_FORWARD(cudaGraphMemcpyNodeSetParams)
LABRUN_FORWARD(cudaGraphMemsetNodeGetParams)
LABRUN_FORWARD(cudaGraphMemsetNodeSetParams)
LABRUN_FORWARD(cudaGraphNodeFindInClone)
LABRUN_FORWARD(cudaGraphNodeGetEnabled)
LABRUN_FORWARD(cudaGraphNodeGetType)
LABRUN_FORWARD(cudaGraphNodeSetEnabled)

namespace {

cudaMemcpy3DParms row_copy(void* to, const void* from, size_t bytes, cudaMemcpyKind kind) {
  cudaMemcpy3DParms box{};
  box.srcPtr = {const_cast<void*>(from), bytes, bytes, 1};
  box.dstPtr = {to, bytes, bytes, 1};
  box.extent = {bytes, 1, 1};
  box.kind = kind;
  return box;
}

}  // namespace

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
extern "C" {

// Since CUDA 13 an edge has data, which can only let a kernel start early. That changes no result.
#if CUDART_VERSION >= 13000
#define EDGE_DATA(qualifier) qualifier cudaGraphEdgeData *,
#else
#define EDGE_DATA(qualifier)
#endif

cudaError_t cudaGraphAddDependencies(cudaGraph_t graph, const cudaGraphNode_t* from,
                                     const cudaGraphNode_t* to, EDGE_DATA(const) size_t count) {
  return cudaError_t(call_labrun(__func__, graph, from, to, count));
}
cudaError_t cudaGraphRemoveDependencies(cudaGraph_t graph, const cudaGraphNode_t* from,
                                        const cudaGraphNode_t* to, EDGE_DATA(const) size_t count) {
  return cudaError_t(call_labrun(__func__, graph, from, to, count));
}
cudaError_t cudaGraphGetEdges(cudaGraph_t graph, cudaGraphNode_t* from, cudaGraphNode_t* to,
                              EDGE_DATA() size_t* count) {
  return cudaError_t(call_labrun(__func__, graph, from, to, count));
}
cudaError_t cudaGraphNodeGetDependencies(cudaGraphNode_t node, cudaGraphNode_t* nodes,
                                         EDGE_DATA() size_t* count) {
  return cudaError_t(call_labrun(__func__, node, nodes, count));
}
cudaError_t cudaGraphNodeGetDependentNodes(cudaGraphNode_t node, cudaGraphNode_t* nodes,
                                           EDGE_DATA() size_t* count) {
  return cudaError_t(call_labrun(__func__, node, nodes, count));
}

cudaError_t cudaGraphAddNode(cudaGraphNode_t* node, cudaGraph_t graph, const cudaGraphNode_t* after,
                             EDGE_DATA(const) size_t count, cudaGraphNodeParams* work) {
  // The newer struct for each type begins as the older one does.
  const auto add = [&](const char* call, auto parameters) {
    return cudaError_t(call_labrun(call, node, graph, after, count, parameters));
  };
  switch (work->type) {
    case cudaGraphNodeTypeKernel:
      return add("cudaGraphAddKernelNode", &work->kernel);
    case cudaGraphNodeTypeMemcpy:
      return add("cudaGraphAddMemcpyNode", &work->memcpy.copyParams);
    case cudaGraphNodeTypeMemset:
      return add("cudaGraphAddMemsetNode", &work->memset);
    case cudaGraphNodeTypeHost:
      return add("cudaGraphAddHostNode", &work->host);
    case cudaGraphNodeTypeGraph:
      return add("cudaGraphAddChildGraphNode", work->graph.graph);
    case cudaGraphNodeTypeEmpty:
      return add("cudaGraphAddEmptyNode", 0);
    case cudaGraphNodeTypeWaitEvent:
      return add("cudaGraphAddEventWaitNode", work->eventWait.event);
    case cudaGraphNodeTypeEventRecord:
      return add("cudaGraphAddEventRecordNode", work->eventRecord.event);
    default:
      return cudaError_t(call_labrun("labrun_refuse", +"cudaGraphAddNode for this type of node"));
  }
}

cudaError_t cudaGraphAddMemcpyNode1D(cudaGraphNode_t* node, cudaGraph_t graph,
                                     const cudaGraphNode_t* after, size_t count, void* to,
                                     const void* from, size_t bytes, cudaMemcpyKind kind) {
  const cudaMemcpy3DParms box = row_copy(to, from, bytes, kind);
  return cudaGraphAddMemcpyNode(node, graph, after, count, &box);
}
cudaError_t cudaGraphMemcpyNodeSetParams1D(cudaGraphNode_t node, void* to, const void* from,
                                           size_t bytes, cudaMemcpyKind kind) {
  const cudaMemcpy3DParms box = row_copy(to, from, bytes, kind);
  return cudaGraphMemcpyNodeSetParams(node, &box);
}
cudaError_t cudaGraphExecMemcpyNodeSetParams1D(cudaGraphExec_t executable, cudaGraphNode_t node,
                                               void* to, const void* from, size_t bytes,
                                               cudaMemcpyKind kind) {
  const cudaMemcpy3DParms box = row_copy(to, from, bytes, kind);
  return cudaGraphExecMemcpyNodeSetParams(executable, node, &box);
}

}  // extern "C"
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
