labrun_layer(sim/machine USES sim/code
  HOT access_groups.cpp block.cpp cluster.cpp memory.cpp unwritten.cpp warp.cpp warp_start.cpp)
