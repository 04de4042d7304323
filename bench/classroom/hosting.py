"""A real `labrun host` and students' workspaces in a scratch folder, for benchmarks and tests."""

import csv
import json
import os
import signal
import subprocess
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]
PATIENCE_SECONDS = 180


def wait_until(what: str, condition: Callable[[], object]) -> None:
    end = time.monotonic() + PATIENCE_SECONDS
    while not condition():
        assert time.monotonic() < end, f"never came true: {what}"
        time.sleep(0.02)


def children_of(process: int) -> list[int]:
    found: list[int] = []
    for stat in Path("/proc").glob("[0-9]*/stat"):
        try:
            state, parent = stat.read_text().rpartition(")")[2].split()[:2]
        except (OSError, ValueError):
            continue
        if int(parent) == process and state != "Z":
            found.append(int(stat.parent.name))
    return found


class Site:
    """A scratch folder with a home of its own, so that nothing of the user's is touched."""

    def __init__(self, labrun: Path, folder: Path, course: Path) -> None:
        self.labrun = str(labrun.resolve())
        self.folder = folder
        self.course = course
        hidden = ("LABRUN_COURSE", "XDG_CONFIG_HOME")
        self.environment = {name: value for name, value in os.environ.items() if name not in hidden}
        self.environment.setdefault("XDG_CACHE_HOME", str(Path.home() / ".cache"))
        self.environment.update(HOME=str(folder / "home"), COLUMNS="1000")

    def start(self, *words: str | Path, inside: Path | None = None) -> "subprocess.Popen[str]":
        """Students have no GPU, even where the machine has."""
        return subprocess.Popen(
            [self.labrun, *map(str, words)],
            cwd=inside or self.folder,
            env={**self.environment, "CUDA_VISIBLE_DEVICES": ""},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
        )

    def run(self, *words: str | Path, inside: Path | None = None, status: int | None = 0) -> str:
        """Returns its standard output, and after that its standard error unless it prints JSON."""
        process = self.start(*words, inside=inside)
        output, errors = process.communicate(timeout=600)
        assert status in (None, process.returncode), (words, process.returncode, output, errors)
        return output if "--json" in words else output + errors

    def workspace(self, name: str, *joining: str) -> Path:
        folder = self.folder / name
        self.run("init", folder, "--course", self.course)
        if joining:
            self.run("join", *joining, inside=folder)
        return folder

    def check(self, workspace: Path, exercise: str, text: str, *options: str) -> dict[str, Any]:
        (workspace / f"{exercise}.cu").write_text(text)
        output = self.run("check", exercise, "--json", *options, inside=workspace, status=None)
        result: dict[str, Any] = json.loads(output)["results"][0]
        return result


class Host:
    def __init__(self, site: Site, *options: str | Path, name: str = "state") -> None:
        self.site = site
        self.state = site.folder / name
        self.log = site.folder / f"{name}.log"
        self.options = [str(option) for option in options]
        self.start()

    def start(self) -> None:
        site = self.site
        seen = self.log.stat().st_size if self.log.exists() else 0
        words = ["host", "--state", str(self.state), "--port", "0", "--course", str(site.course)]
        with self.log.open("a") as log:
            self.process = subprocess.Popen(
                [site.labrun, *words, *self.options],
                env=site.environment,
                cwd=site.folder,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
            )

        def has_started() -> bool:
            assert self.process.poll() is None, self.log.read_text()
            return b"Ctrl+C" in self.log.read_bytes()[seen:]

        wait_until("the host starts", has_started)

    def stop(self, how: signal.Signals = signal.SIGTERM) -> int:
        self.process.send_signal(how)
        return self.process.wait()

    def __enter__(self) -> "Host":
        return self

    def __exit__(self, *failure: object) -> None:
        self.stop(signal.SIGKILL)

    def rows(self) -> list[dict[str, str]]:
        with (self.state / "links.csv").open(encoding="utf-8") as table:
            return list(csv.DictReader(table))

    def links(self) -> list[str]:
        return [row["link"] for row in self.rows()]

    def instructor_link(self) -> str:
        return (self.state / "instructor-link.txt").read_text().strip()
