id: images
title: Images
track: true
exercises:
  - id: shader
    title: Paint with a formula
    grader: image_shader
    rungs:
      - {name: correct, points: 2}

  - id: invert
    title: A negative, four bytes at a time
    grader: image_invert
    rungs:
      - {name: correct, points: 1}
      - name: packed
        points: 3
        speed: {default: 45, H100 80GB HBM3: 60}
        evidence:
          global_load_width:
            at_least: 3.5
            remedy: Load four bytes at once, as an unsigned int.
          global_store_width:
            at_least: 3.5
            remedy: Store four bytes at once, as an unsigned int.

  - id: gamma
    title: Gamma and contrast, by a table
    grader: image_gamma
    rungs:
      - {name: correct, points: 0}
      # The curve takes several FLOPs for each byte, even with the approximate __powf.
      - name: table
        points: 4
        speed: {default: 25, H100 80GB HBM3: 40}
        evidence:
          flops:
            at_most: 2 * 3 * height * width
            remedy: Fill `table` once, in a launch of its own, and only look it up after that.

  - id: flip
    title: Flip a picture in place
    grader: image_flip
    rungs:
      - {name: correct, points: 1}
      - name: in_place
        points: 2
        evidence:
          copied_bytes:
            at_most: 0
            remedy: Keep no second copy, and let one thread swap both pixels of a pair.
          global_bytes_ratio:
            at_most: 1.1
            remedy: Keep no second copy, and let one thread swap both pixels of a pair.
          active_lanes:
            at_least: 12
            remedy: Give each pair of pixels a thread of its own.

  - id: rotate
    title: Rotate by any angle
    grader: image_rotate
    rungs:
      - {name: correct, points: 4}

  - id: sharpen
    title: Sharpen without overflow
    grader: image_sharpen
    rungs:
      - {name: correct, points: 3}

  - id: convolve
    title: Convolution
    grader: image_convolve
    rungs:
      - {name: correct, points: 3}

  - id: convolve_constant
    title: Weights in constant memory
    grader: image_convolve
    rungs:
      - {name: correct, points: 0}
      # The naive kernel loads 4 bytes for each FLOP, and half of them are weights.
      - name: constant
        points: 3
        speed: {default: 5, H100 80GB HBM3: 12}
        evidence:
          global_load_bytes_per_flop:
            at_most: 2.2
            remedy: Copy the weights to a __constant__ array, and read that in the kernel.

  - id: convolve_tiled
    title: Tiles with halos
    grader: image_convolve
    rungs:
      - {name: correct, points: 0}
      # Even a tile of 8 x 8 with its halo needs only 0.125.
      - name: tiled
        points: 5
        speed: {default: 10, H100 80GB HBM3: 22}
        evidence:
          global_load_bytes_per_flop: {at_most: 0.25}

  - id: blur
    title: A separable blur
    grader: image_blur
    rungs:
      - {name: correct, points: 0}
      # Two passes take 60 FLOPs a pixel, or about twice that if fused in tiles. One takes 450.
      - name: separable
        points: 4
        speed: {default: 8, H100 80GB HBM3: 15}
        evidence:
          flops:
            at_most: 200 * height * width
            remedy: Blur along the rows into `scratch`, and then down its columns into `out`.

  - id: edges
    title: Edges, with a sliding window
    grader: image_edges
    rungs:
      - {name: correct, points: 2}
      # Eight loads for each pixel make 1.6. Four pixels a thread make 0.9, and eight make 0.75.
      - name: sliding
        points: 3
        speed: {default: 35, H100 80GB HBM3: 60}
        evidence:
          load_bytes_per_flop: {at_most: 1.05}

  - id: pipeline
    title: Fuse a pipeline of filters
    grader: image_pipeline
    rungs:
      - {name: correct, points: 0}
      # A tile of 8 x 8 with its halo moves 1.9 times the problem's bytes.
      - name: fused
        points: 6
        speed: {default: 8, H100 80GB HBM3: 13}
        evidence:
          launches:
            at_most: 1
            remedy: Do all three stages in one kernel, with the pictures between in shared memory.
          global_bytes_ratio:
            at_most: 2
            remedy: Make each pixel of the tile and its halo grey once, and use a larger tile.

  - id: wide_flip
    title: A flip as fast as a copy
    grader: image_wide_flip
    rungs:
      - name: wide
        points: 6
        speed: {default: 60, H100 80GB HBM3: 85}
        evidence:
          copied_bytes: {at_most: 0, remedy: Keep no second copy.}
          global_bytes_ratio: {at_most: 1.1}
          global_load_width: {at_least: 14}
          global_store_width: {at_least: 14}
          global_store_sector_ratio:
            at_most: 1.2
            remedy: >-
              Pass the pixels through shared memory, so that neighbouring lanes store neighbours.

  - id: fused_blur
    title: A blur in one launch
    grader: image_fused_blur
    rungs:
      # One result at a time loads 2 bytes for each FLOP. Runs of four, both ways, load about 1.
      - name: fused
        points: 8
        speed: {default: 35, H100 80GB HBM3: 50}
        evidence:
          global_store_bytes:
            at_most: 1.1 * 4 * height * width
            remedy: Keep the half-blurred picture in shared memory or in registers.
          load_bytes_per_flop:
            at_most: 1.25
            remedy: Load a run of pixels into registers once, and make several results of it.

  - id: strip_pipeline
    title: A pipeline in registers
    grader: image_strip_pipeline
    rungs:
      # Through shared memory, a pixel loads about 80 bytes. In strips of 4 x 8 it loads 9.
      - name: in_registers
        points: 8
        speed: {default: 30, H100 80GB HBM3: 55}
        evidence:
          launches: {at_most: 1}
          load_bytes_per_flop:
            at_most: 0.75
            remedy: Keep the last three rows of each picture in registers.
          global_load_width: {at_least: 3.5, remedy: Load the photo as whole words.}
          global_store_width: {at_least: 3.5, remedy: Store four pixels as one word.}
          local_bytes:
            at_most: 0
            remedy: Unroll the loops, so that every index into your arrays is a constant.
