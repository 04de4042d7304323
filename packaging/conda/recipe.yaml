# The conda package. From the checkout:
#
#   rattler-build build --recipe packaging/conda --channel conda-forge --output-dir build-conda
context:
  version: 0.1.0 # As in CMakeLists.txt. The first test fails if they differ.

package:
  name: labrun
  version: ${{ version }}

source:
  path: ../..

build:
  skip: not linux
  script: build.sh

requirements:
  build:
    - ${{ compiler('cxx') }}
    - ${{ stdlib('c') }}
    - cmake >=3.22
    - ninja
  host:
    - cuda-version ${{ cuda_version }}.*
    - cuda-cccl
    - cuda-crt-dev_${{ target_platform }}
    - cuda-cudart-dev
    - cuda-driver-dev
    - cuda-nvrtc-dev
    - libcublas-dev
    - cli11
    - cmark-gfm
    - cpp-httplib
    - fmt
    - libarchive
    - libboost-headers
    - libiconv
    - libpng
    - libsqlite
    - libutf8proc
    - libxml2-devel
    - libxslt
    - nlohmann_json
    - openssl
    - spdlog >=1.15
    - yaml-cpp
    - zlib
    - zstd
  run:
    # A student's file is compiled against these headers.
    - cuda-version ${{ cuda_version }}.*
    - cuda-cccl
    - cuda-crt-dev_${{ target_platform }}
    - cuda-cudart-dev
    - libcurand-dev
    # The name of its library changes with every version.
    - ${{ pin_compatible('cmark-gfm', exact=True) }}
  ignore_run_exports:
    # Only a GPU can use it. It is loaded if it is there, and `labrun fetch-cublas` gets it.
    by_name:
      - libcublas

tests:
  - script:
      - labrun --version | grep --fixed-strings ${{ version }}
      - labrun check lab3/transpose.cu --backend sim | grep uncoalesced

about:
  summary: A course on making CUDA programs fast, and the program that checks your work
  license: MIT
  license_file:
    - LICENSE
    - runner/serve/page/third_party/LICENSES.txt
