# For clangd, which gives an editor completion, and errors as you type. `labrun init` wrote this for
# this computer, and writes it again if labrun or this folder has moved, unless you have edited it.
If:
  PathMatch: .*\.(cu|cuh|h|hpp)
CompileFlags:
  Add:
    - -xcuda
    - -std=c++17
    - --cuda-host-only
    - -nocudainc
    - -nocudalib
    - -Xclang
    - -fcuda-allow-variadic-functions
    - -Wno-unknown-attributes
    - -Wno-unknown-cuda-version
@PATHS@
