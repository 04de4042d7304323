labrun_layer(sim/checks USES sim/machine
  HOT access_history.cpp async_races.cpp pending_sums.cpp
      data_flow.cpp ordering.cpp race_events.cpp races.cpp request_cost.cpp tally.cpp vector_clock.cpp)
