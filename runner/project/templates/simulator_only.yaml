
# baseline.cu was not correct, so a GPU has nothing to compare with or to time beside. Once a version
# of yours passes, copy it over baseline.cu and delete this line.
simulator_only: true
