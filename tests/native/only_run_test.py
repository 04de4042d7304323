"""Only `labrun run` runs a file natively: `grade`, `host` and `serve` cannot get there."""

import os
import re
import unittest

from hosting import ROOT
from raw_client import fetch
from scene import COPY, RIGHT, Scene

SIM = ("--backend", "sim")


class OnlyRunTest(Scene):
    def setUp(self):
        super().setUp()
        # Native code needs a compiler, and each of these leaves a mark when it is started.
        self.mark = self.folder / "mark"
        tools = self.folder / "tools"
        tools.mkdir()
        for name in ("nvcc", "g++", "gcc", "cc", "c++", "clang++", "as", "ld"):
            (tools / name).write_text(f'#!/bin/sh\n: >"{self.mark}"\nexit 1\n')
            (tools / name).chmod(0o755)
        self.site.environment["PATH"] = f"{tools}:{os.environ['PATH']}"
        self.site.environment["XDG_CACHE_HOME"] = str(self.folder / "cache")
        self.program = RIGHT + "int main() { return 0; }\n"

    def test_run_leaves_the_mark(self):
        (self.folder / "copy.cu").write_text(self.program)
        self.site.run("run", "copy.cu", status=2)
        self.assertTrue(self.mark.exists())

    def test_grade_and_host_do_not(self):
        host = self.host("--students", "1", *SIM)
        link = host.links()[0]
        answer = self.client.check(link, COPY, self.program)
        self.assertEqual(answer["result"]["verdict"], "passed")
        self.assertTrue(self.client.check(link, COPY, self.program, ask="run")["refusal"])
        self.assertIn("1 judged now", self.site.run("grade", host.state, "--out", "out", *SIM))
        self.assertFalse(self.mark.exists())

    def test_serve_does_not(self):
        workspace = self.site.workspace("ann")
        (workspace / f"{COPY}.cu").write_text(self.program)
        server = self.site.start("serve", "--port", "0", *SIM, inside=workspace)
        self.addCleanup(server.communicate)
        self.addCleanup(server.terminate)
        link = next(line.strip() for line in server.stdout if "http://" in line)
        with fetch(link, "POST", "/api/check", exercise=COPY) as response:
            self.assertIn(b'"passed"', response.read())
        self.assertFalse(self.mark.exists())

    def test_no_other_code_can_call_it(self):
        """A layer can include only those that its CMakeLists.txt names."""

        def files_with(pattern, names):
            files = (ROOT / "runner").rglob(names)
            found = [file for file in files if re.search(pattern, file.read_text())]
            return [str(file.relative_to(ROOT)) for file in found if "native" not in file.parts]

        self.assertEqual(files_with(r"native\b", "CMakeLists.txt"), ["runner/cli/CMakeLists.txt"])
        self.assertEqual(files_with('"native/', "*.cpp"), ["runner/cli/run.cpp"])
        self.assertEqual(files_with('"native/', "*.h"), [])
        self.assertEqual(files_with(r"\bcli\b", "CMakeLists.txt"), ["runner/cli/CMakeLists.txt"])


if __name__ == "__main__":
    unittest.main()
