# The course: its labs, in order. docs/author/course-format.md describes every key.
format: 1
title: CUDA performance
labs:
  - file: labs/lab1/lab.yaml
  - file: labs/lab2/lab.yaml
  - file: labs/lab3/lab.yaml
  - file: labs/lab4/lab.yaml
  - file: labs/gemm/lab.yaml
  - file: labs/images/lab.yaml
  - file: labs/patterns/lab.yaml
  - file: labs/precision/lab.yaml
  - file: labs/physics/lab.yaml
  - file: labs/graphics/lab.yaml
  - file: labs/systems/lab.yaml
  - file: labs/debugging/lab.yaml
  - file: labs/algorithms/lab.yaml
  - file: labs/llm/lab.yaml
