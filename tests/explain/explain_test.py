"""What labrun says of a wrong value: in a check, in `explain`, and as a compiler would print it.

Usage: explain_test.py LABRUN COURSE [TEST...]
"""

import json
import re
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

from mistakes import MISTAKES

LABRUN, COURSE = (str(Path(word).resolve()) for word in sys.argv[1:3])
GEMM = "lab4/gemm_naive"


class Explaining(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        temporary = tempfile.TemporaryDirectory()
        cls.addClassCleanup(temporary.cleanup)
        cls.folder = Path(temporary.name)
        cls.labrun("init", ".")

    @classmethod
    def labrun(cls, *words):
        command = [LABRUN, *words, "--course", COURSE]
        return subprocess.run(command, cwd=cls.folder, capture_output=True, text=True, check=False)

    def plant(self, solution, old="", new=""):
        """Returns the words that name the file, and the changed line."""
        text = Path(COURSE, "solutions", solution + ".cu").read_text()
        (self.folder / "mine.cu").write_text(text.replace(old, new, 1))
        line = text[: text.index(old)].count("\n") + 1
        return ["mine.cu", "--as", solution.partition(".")[0], "--seed", "1"], line

    def explain(self, *words):
        return json.loads(self.labrun("explain", *words, "--json").stdout)

    def test_each_mistake_gets_its_line_and_its_cause(self):
        for name, (solution, change, phrases) in MISTAKES.items():
            with self.subTest(name):
                file, line = self.plant(solution, *change)
                checked = self.labrun("check", *file, "--backend", "sim", "--json")
                self.assertEqual(checked.returncode, 1)
                findings = json.loads(checked.stdout)["results"][0]["findings"]
                error = next(each for each in findings if each["severity"] == "error")
                self.assertTrue(error["line"], error["message"])
                for phrase in phrases:
                    test = self.assertNotIn if phrase[0] == "!" else self.assertIn
                    test(phrase.lstrip("!").format(line=line), error["message"])

    def test_an_element_of_ones_own_choice(self):
        file, line = self.plant(GEMM, "k < K", "k < K - 1")
        told = self.explain(*file, "--size", "M=2,N=3,K=4", "--at", "C[1][2]")
        self.assertEqual((told["schema"], told["element"], told["right"]), (1, "C[1][2]", False))
        self.assertEqual(
            (told["missing_inputs"], told["extra_inputs"]), (["A[1][3]", "B[3][2]"], [])
        )
        self.assertEqual((told["written_by"]["thread"], told["written_by"]["block"]), ([1, 2], [0]))
        self.assertIn(f"the loop on line {line} runs 3 times, from k = 0 to k = 2", told["message"])
        self.assertEqual([step["line"] for step in told["steps"]][:3], [line + 2] * 3)
        self.assertEqual(told["grids"][2]["marks"], ["....", "ooo-"])

    def test_a_right_element_has_a_story_and_no_blame(self):
        file, _ = self.plant("lab4/gemm_shared")
        told = self.explain(*file, "--size", "M=2,N=3,K=2", "--at", "C[1, 2]")
        self.assertEqual((told["right"], told["missing_inputs"]), (True, []))
        loads = [step for step in told["steps"] if "in b_tile[1][2]" in step["text"]]
        self.assertEqual([step["thread"] for step in loads], ["thread (2, 1) of block 0"])

    def test_a_sum_of_wgmma_is_told_with_its_last_value(self):
        file = str(Path(COURSE, "solutions/gemm/one_wgmma.cu"))
        told = self.explain(file, "--seed", "2895213343", "--at", "C[1][2]")
        self.assertEqual([step["text"] for step in told["steps"] if "-74" not in step["text"]], [])
        self.assertGreater(len(told["steps"]), 1)

    def test_an_element_that_does_not_exist(self):
        file, _ = self.plant(GEMM)
        for at, words in [("A[0][0]", "like 'C[0][0]'"), ("C[2][0]", "no C[2][0] with M=2")]:
            run = self.labrun("explain", *file, "--size", "M=2,N=3,K=4", "--at", at)
            self.assertEqual(run.returncode, 2)
            self.assertIn(words, " ".join(run.stdout.split()))

    def test_a_missing_semicolon_is_one_error_in_a_compilers_form(self):
        file, line = self.plant("lab2/vector_add", "= 256;", "= 256")
        run = self.labrun("check", *file, "--format", "gcc")
        self.assertEqual(re.findall(r"^mine.cu:(\d+):\d+: error: ", run.stdout, re.M), [str(line)])

    def test_init_keeps_a_students_own_settings(self):
        (self.folder / ".clangd").write_text("# mine\n")
        own = self.folder / "other/.vscode/tasks.json"
        own.parent.mkdir(parents=True)
        own.write_text("{}")
        self.labrun("init", ".")
        self.assertIn("tasks.json.new", self.labrun("init", "other").stdout)
        self.assertEqual(
            (own.read_text(), (self.folder / ".clangd").read_text()), ("{}", "# mine\n")
        )
        tasks = json.loads((self.folder / ".vscode/tasks.json").read_text())["tasks"]
        self.assertEqual(tasks[0]["command"], LABRUN)


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1] + sys.argv[3:])
