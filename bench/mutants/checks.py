"""A solution or a mutant of one, and what `labrun check` says of it."""

import json
import shutil
import subprocess
import tempfile
import time
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from slips import Mutant

WORKSPACE_RECORD = ".labrun/workspace.json"


@dataclass(frozen=True)
class Outcome:
    verdict: str  # "correct", "failed", or "error" if the file was not judged.
    rungs: int = 0  # Those that did not fail.
    kind: str = ""  # Of the first error.
    message: str = ""
    seconds: float = 0
    lines: tuple[int, ...] = ()  # Those of the checked file that the first error stands at.
    inputs: int = 0  # How many it says are missing or extra.


@dataclass
class Subject:
    solution: Path
    mutant: Mutant | None = None
    outcomes: dict[int, Outcome] = field(default_factory=dict)  # By seed.
    on_gpu: Outcome | None = None  # The second opinion of `--backend both`.

    @property
    def file(self) -> str:
        return f"{self.solution.parent.name}/{self.solution.name}"

    @property
    def exercise(self) -> str:
        return self.file.partition(".")[0]

    def has(self, verdict: str) -> bool:
        return any(outcome.verdict == verdict for outcome in self.outcomes.values())


@dataclass(frozen=True)
class Checker:
    labrun: Path
    course: Path
    deadline: float | None  # By time.monotonic().

    @cached_property
    def workspace_record(self) -> str:
        """Each check gets a workspace of its own, or its pictures would be saved in the course."""
        with tempfile.TemporaryDirectory(prefix="labrun-mutant-") as folder:
            command = [str(self.labrun), "init", folder, "--course", str(self.course)]
            subprocess.run(command, cwd=folder, stdout=subprocess.DEVNULL, check=True)
            return Path(folder, WORKSPACE_RECORD).read_text()

    def check(self, subject: Subject, backend: str, seed: int) -> Outcome | None:
        """Gives None if the deadline comes first."""
        start = time.monotonic()
        seconds_left = None if self.deadline is None else self.deadline - start
        if seconds_left is not None and seconds_left <= 0:
            return None
        with tempfile.TemporaryDirectory(prefix="labrun-mutant-") as folder:
            Path(folder, WORKSPACE_RECORD).parent.mkdir()
            Path(folder, WORKSPACE_RECORD).write_text(self.workspace_record)
            for header in subject.solution.parent.glob("*.cuh"):
                shutil.copy(header, folder)
            file = Path(folder, subject.solution.name)
            file.write_text(subject.mutant.text if subject.mutant else subject.solution.read_text())
            command = [str(self.labrun), "check", file.name, "--as", subject.exercise, "--json"]
            command += ["--course", str(self.course), "--backend", backend, "--seed", str(seed)]
            try:
                run = subprocess.run(
                    command, cwd=folder, capture_output=True, text=True, timeout=seconds_left
                )
            except subprocess.TimeoutExpired:
                return None
        return outcome_of(run, round(time.monotonic() - start, 3))


def outcome_of(run: subprocess.CompletedProcess[str], seconds: float) -> Outcome:
    try:
        result = json.loads(run.stdout)["results"][0]
    except (ValueError, LookupError):
        message = f"labrun ended with status {run.returncode}: {run.stderr.strip()}"
        return Outcome("error", message=message, seconds=seconds)
    if result["verdict"] == "error":
        return Outcome("error", message=result["error"], seconds=seconds)
    for finding in result["findings"]:
        if finding["severity"] == "error":
            places = [(finding[f"{side}line"], finding[f"{side}header"]) for side in ("", "other_")]
            lines = tuple(line if not header else 0 for line, header in places if line)
            inputs = len(finding["missing_inputs"] + finding["extra_inputs"])
            return Outcome("failed", 0, finding["kind"], finding["message"], seconds, lines, inputs)
    rungs = sum(rung["state"] != "failed" for rung in result["rungs"])
    return Outcome("failed" if result["verdict"] == "failed" else "correct", rungs, seconds=seconds)
