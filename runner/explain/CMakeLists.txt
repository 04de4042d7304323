# Its files share nearly all their headers, so groups are quicker even while you edit.
set(CMAKE_UNITY_BUILD ON)
labrun_layer(explain USES sim)
