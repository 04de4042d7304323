labrun_layer(sim/ops USES sim/machine
  HOT bits.cpp call.cpp collective.cpp comparison.cpp conversion.cpp float.cpp float_format.cpp
      fragment.cpp integer.cpp matrix_product.cpp memory.cpp move.cpp request.cpp scalar.cpp)
