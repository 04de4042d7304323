# Its files share nearly all their headers, so groups are quicker even while you edit. Only
# scripts/lint, which turns precompiled headers off, needs a command for each file.
if(NOT CMAKE_DISABLE_PRECOMPILE_HEADERS)
  set(CMAKE_UNITY_BUILD ON)
endif()
labrun_layer(sim USES sim/checks sim/ops)
