
# No case takes these tests both ways, so a version without them would pass. If that matters, add
# a case that does.
#   @LINES@
