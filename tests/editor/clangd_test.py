"""Asks a real clangd about every starter and solution, in a workspace that `labrun init` made.

Usage: clangd_test.py LABRUN COURSE. Exits with 77 if there is no clangd.
"""

import json
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

ERROR = 1


class Clangd:
    def __init__(self, root):
        self.process = subprocess.Popen(
            ["clangd", "--background-index=false", "--log=error", "--pch-storage=memory"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
        )
        self.versions = {}
        self.ask("initialize", {"rootUri": root.as_uri(), "capabilities": {}})

    def send(self, **message):
        body = json.dumps({"jsonrpc": "2.0", **message}).encode()
        self.process.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self.process.stdin.flush()

    def messages(self):
        while True:
            length = int(self.process.stdout.readline().split(b":")[1])
            self.process.stdout.readline()
            yield json.loads(self.process.stdout.read(length))

    def ask(self, method, params):
        self.send(id=1, method=method, params=params)
        return next(each["result"] for each in self.messages() if each.get("id") == 1)

    def errors_in(self, path, text):
        """One document takes many texts in turn, so that CUDA's headers are read only once."""
        uri = path.as_uri()
        version = self.versions[uri] = self.versions.get(uri, 0) + 1
        document = {"uri": uri, "version": version}
        if version == 1:
            document |= {"languageId": "cuda-cpp", "text": text}
            self.send(method="textDocument/didOpen", params={"textDocument": document})
        else:
            params = {"textDocument": document, "contentChanges": [{"text": text}]}
            self.send(method="textDocument/didChange", params=params | {"wantDiagnostics": True})
        for message in self.messages():
            params = message.get("params", {})
            if params.get("uri") == uri and params.get("version") == version:
                return [
                    each["message"] for each in params["diagnostics"] if each["severity"] == ERROR
                ]


def main(labrun, course, root):
    subprocess.run([labrun, "init", root, "--course", course], check=True, capture_output=True)
    clangd = Clangd(root)
    scratch = root / "scratch.cu"
    faults = {}
    count = 0
    for folder in sorted([*course.glob("labs/*/"), *course.glob("solutions/*/")]):
        # Each folder has its own headers, which a file finds beside itself.
        for header in folder.glob("*.cuh"):
            shutil.copy(header, root)
        for file in sorted(folder.glob("*.cu")):
            count += 1
            faults[file] = clangd.errors_in(scratch, "static_assert(true);\n" + file.read_text())
    for file in [root / "lab2/vector_add.cu", root / "gemm/wmma.cu", root / "graphics/scene.cuh"]:
        faults[file] = clangd.errors_in(file, file.read_text())
    libraries = ["vector", "iostream", "cooperative_groups.h", "cub/block/block_reduce.cuh"]
    includes = "".join(f"#include <{name}>\n" for name in libraries)
    faults["libraries"] = clangd.errors_in(root / "libraries.cu", includes)
    faults = {str(file): errors for file, errors in faults.items() if errors}
    assert count > 100 and not faults, json.dumps(faults, indent=1)

    wrong = "__global__ void k(int* p) { p[threadIdx.q] = 1; }\nvoid solve(int* p) { k(p); }\n"
    assert len(clangd.errors_in(scratch, wrong)) == 2
    clangd.errors_in(scratch, "__global__ void k() { __syncthr }")
    place = {"textDocument": {"uri": scratch.as_uri()}, "position": {"line": 0, "character": 31}}
    items = clangd.ask("textDocument/completion", place)["items"]
    assert "__syncthreads" in [item["filterText"] for item in items], items
    clangd.process.kill()
    print(f"no errors in {count} files")


if __name__ == "__main__":
    if not shutil.which("clangd"):
        sys.exit(77)
    with tempfile.TemporaryDirectory(
        prefix="labrun editor ", ignore_cleanup_errors=True
    ) as temporary:
        main(sys.argv[1], Path(sys.argv[2]).resolve(), Path(temporary).resolve())
