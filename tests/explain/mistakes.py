"""Mistakes that students make, each planted in a solution, and what the message must say of it.

In a phrase, {line} stands for the line of the mistake. A phrase that starts with ! must not occur.
"""

MISTAKES = {
    "a loop that starts at 1": (
        "lab4/gemm_naive",
        ("int k = 0", "int k = 1"),
        ["C[0][0] leaves out A[0][0] and B[0][0]", "loop on line {line}", "0 in place of 1"],
    ),
    "a wrong stride": (
        "lab4/gemm_naive",
        ("B[k * N + col]", "B[col * K + k]"),
        ["where it should use B[", "line {line}"],
    ),
    "a swapped grid": (
        "images/convolve",
        ("(width + block.x - 1) / block.x, (height", "(height + block.x - 1) / block.x, (width"),
        ["would be the work of", "more blocks along", "line {line}", "!round the number"],
    ),
    "a guard that is one short": (
        "lab2/vector_add",
        ("index < n", "index < n - 1"),
        ["the test on line {line}", "0 < 0 is false", "!launches"],
    ),
    "blocks rounded down": (
        "lab2/vector_add",
        ("(n + threads_per_block - 1) / threads_per_block", "max(n / threads_per_block, 1)"),
        ["c[256] would be the work of thread 0 of block 1", "line {line}", "past the first block"],
    ),
    "a launch that never runs": (
        "lab2/vector_add",
        ("  vector_add<<<", "  if (n > 1)\n    vector_add<<<"),
        ["no kernel runs", "depends on line {line}", "!must launch"],
    ),
    "a wrong sign": (
        "lab2/vector_add",
        ("a[index] + b[index]", "a[index] - b[index]"),
        ["right inputs, a[0] = ", "a + in place of a -", "!leaves out"],
    ),
    "a wrong edge": (
        "images/convolve",
        ("0), width - 1)", "0), max(width - 2, 0))"),
        ["On the photo", "in the columns from 221 on", "leaves out in[", "!precision"],
    ),
    "a factor too many": (
        "images/convolve",
        ("col] = sum;", "col] = sum / 49;"),
        ["the right one divided by 49", "right inputs"],
    ),
    "no transpose": (
        "lab3/transpose.naive",
        ("out[col * rows + row]", "out[row * cols + col]"),
        ["transposed", "where it should use in[", "line {line}"],
    ),
    "a tile read the wrong way round": (
        "lab4/gemm_shared",
        ("b_tile[k][tile_col]", "b_tile[tile_col][k]"),
        ["C[0][1] leaves out B[0][1]", "line {line}"],
    ),
    "= for +=": (
        "lab4/gemm_naive",
        ("sum += A", "sum = A"),
        ["C[0][0] leaves out A[0][0] and B[0][0]", "loaded on line {line}"],
    ),
    "one channel twice, in a packed word": (
        "lab2/grey",
        ("level_of(a.w, b.x, b.y)", "level_of(a.w, b.y, b.y)"),
        ["leaves out rgb[0][1][1].", "!also uses"],
    ),
    "a scan that stops early": (
        "patterns/block_scan",
        ("distance < 32", "distance < 16"),
        ["leaves out in[0], in[1], in[2] and in[3]", "line {line}"],
    ),
    "a wrong total, between launches": (
        "patterns/scan",
        ("group.x + group.y + group.z + group.w", "group.x + group.y + group.z"),
        ["out[1024] leaves out in[3], in[7] and 254 more of in"],
    ),
    "a word that no atomic counts": (
        "patterns/histogram",
        ("count_word(own_bins, group.w);", ""),
        ["was the last to update bins[", "leaves out pixels[1"],
    ),
    "a step of the tensor cores left out": (
        "gemm/wmma",
        ("int k = 0; k < tile_depth", "int k = 16; k < tile_depth"),
        ["leaves out A[0][0] to A[0][15] and Bt[0][0] to Bt[0][15]", "line {line}"],
    ),
    "a barrier inside a branch": (
        "lab2/barrier",
        ("__syncthreads();", "if (index == 0) __syncthreads();"),
        ["The barrier on line {line} does not keep them apart", "!Put __syncthreads()"],
    ),
}
