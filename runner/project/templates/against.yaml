
# The simulator takes the right answers from this file. A GPU takes them from `reference` above.
against: @FILE@
