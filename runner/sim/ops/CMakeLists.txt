labrun_layer(sim/ops USES sim/machine
  HOT bit_matrix.cpp bits.cpp call.cpp collective.cpp comparison.cpp control.cpp
      conversion.cpp float.cpp float_format.cpp
      fragment.cpp integer.cpp memory.cpp move.cpp request.cpp row_check.cpp scalar.cpp
      shortcuts.cpp tensor_sum.cpp texture.cpp wgmma.cpp)
