# How this exercise is checked, in labrun's usual grader format. An edit counts from the next check.

# The parameters of solve, in order.
#   role       input (the default), output, in_out or scratch.
#   shape      A buffer's dimensions, in the order of a C array's indices: sizes, numbers or formulas.
#   range      Its random inputs; from -1 to 1 unless given.
#   tolerance  An element passes if it is within absolute + relative * |expected| of the reference.
#              The reference rounds too, and a faster kernel may sum in another order. So `absolute`
#              is a small part of a typical output, as measured on the reference: zeros never pass.
#              Scale it if you change a range. Raise both if you move to lower precision on purpose.
#              A sum that nearly cancels and is then divided by needs a range above 0 instead.
arguments:
@ARGUMENTS@
# Small, and simulated at every check: the smallest size, sizes that no block divides, shapes that are
# not square, and many blocks. Add a line for any size that you distrust.
cases:
@CASES@
# Small, and as round as the timed case. The simulator counts on this one.
round: @ROUND@

# Run and timed only on a GPU, alternately with the baseline.
timed: @TIMED@

# The kernel that gives the right answers. Speeds are in percent of its speed.
reference: @REFERENCE@
baseline: reference

# For the roofline: the arithmetic that the problem needs, and the fewest bytes that must cross the
# memory bus. Lower `bytes` if a part of some buffer is never touched.
flops: @FLOPS@
bytes: @BYTES@
