labrun_layer(sim USES ptx HOT)
# a * b + c must round twice, as PTX says. The other two let the loops over lanes be vectorised.
target_compile_options(labrun_sim PRIVATE -ffp-contract=off -fno-math-errno -fno-trapping-math)
