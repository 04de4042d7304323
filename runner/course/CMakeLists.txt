labrun_layer(course USES model LIBRARIES yaml-cpp::yaml-cpp)
