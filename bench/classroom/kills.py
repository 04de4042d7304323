#!/usr/bin/env python3
"""Kills the host and its workers at random while a class works, on the simulator.

Each student sends a few versions of one file, and sends one again until the host has answered it.
A save is acknowledged by the first line that the host sends about it. In the end every acknowledged
text must be in the state, and its grades must be those of a plain folder of the files that count.
"""

import argparse
import contextlib
import csv
import http.client
import os
import random
import shutil
import signal
import sqlite3
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path

from hosting import ROOT, Host, Site, children_of
from raw_client import RawClient

sys.path.append(str(ROOT / "bench" / "grade"))
from make_class import EXERCISES, FAULTS, answer_text  # noqa: E402


@dataclass
class Student:
    name: str
    link: str
    exercise: str
    versions: list[tuple[float, str, bool]]  # When it is sent, its text, and whether it is right.
    acknowledged: set[str] = field(default_factory=set)
    misjudged: int = 0

    def counted_text(self) -> str:
        right = [text for _, text, is_right in self.versions if is_right]
        return right[-1] if right else self.versions[-1][1]


def make_students(host: Host, asked: argparse.Namespace, chance: random.Random) -> list[Student]:
    faults = [fault for fault in FAULTS if fault.stem in asked.faults]
    students = []
    for number, row in enumerate(host.rows()):
        exercise = chance.choice(asked.exercises)
        versions = []
        for index, moment in enumerate(sorted(chance.random() for _ in range(asked.versions))):
            serial = number * asked.versions + index
            fault = faults[serial // 10 % len(faults)] if serial % 10 == 5 else None
            # A student's right versions all earn the same, so the last of them counts.
            text = answer_text(exercise, serial, fault, random.Random(asked.seed + number))
            versions.append((moment * asked.period, text, fault is None))
        students.append(Student(row["student"], row["link"], exercise, versions))
    return students


def work(student: Student, client: RawClient, start: float) -> None:
    for moment, text, is_right in student.versions:
        time.sleep(max(0, start + moment - time.monotonic()))
        verdict = "error"
        while verdict == "error":
            try:
                request = client.request(student.exercise, text)
                noted = lambda _, sent=text: student.acknowledged.add(sent)  # noqa: E731
                answer = client.send(student.link, request, noted)
                verdict = answer.get("result", {}).get("verdict", "error")
            except (OSError, http.client.HTTPException):
                pass
            time.sleep(0.3 if verdict == "error" else 0)
        student.acknowledged.add(text)
        student.misjudged += (verdict == "failed") == is_right


def lost_saves(host: Host, students: list[Student]) -> int:
    # Read first, since the students go on.
    wanted = {(each.name, text.encode()) for each in students for text in list(each.acknowledged)}
    with contextlib.closing(sqlite3.connect(host.state / "class.db", timeout=60)) as database:
        stored = database.execute(
            "SELECT students.name, texts.bytes FROM students JOIN versions ON student = "
            "students.number JOIN version_files ON version = versions.number "
            "JOIN texts USING (hash)"
        )
        return len(wanted - set(stored))


def kill_something(host: Host, turn: int, chance: random.Random) -> str:
    """Only the host that this program started, and that host's own descendants."""
    workers = children_of(host.process.pid)
    helpers = [helper for worker in workers for helper in children_of(worker)]
    kind, choices = [("worker's child", helpers), ("worker", workers), ("host", [])][turn % 3]
    if not choices:
        host.stop(signal.SIGKILL)
        host.start()
        return "host"
    with contextlib.suppress(ProcessLookupError):
        os.kill(chance.choice(choices), signal.SIGKILL)
    return kind


def totals_of(site: Site, download: Path, exercises: list[str]) -> dict[str, str]:
    out = download.with_name(download.name + "-grades")
    only = [word for exercise in exercises for word in ("--only", exercise)]
    site.run("grade", download, "--out", out, "--backend", "sim", "--seed", "1", *only)
    with (out / "grades.csv").open(encoding="utf-8-sig") as table:
        return {row["student"]: row["total"] for row in csv.DictReader(table)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--labrun", type=Path, default=ROOT / "build/bin/labrun")
    parser.add_argument("--students", type=int, default=300)
    parser.add_argument("--versions", type=int, default=1, help="for each student")
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--period", type=float, default=120, help="in seconds")
    parser.add_argument("--exercises", nargs="+", default=list(EXERCISES))
    parser.add_argument("--faults", nargs="+", default=[fault.stem for fault in FAULTS])
    parser.add_argument("--seed", type=int, default=1)
    asked = parser.parse_args()
    chance = random.Random(asked.seed)
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        site = Site(asked.labrun, Path(scratch), ROOT)
        site.environment["LABRUN_COURSE"] = str(ROOT)
        client = RawClient(site)
        with Host(site, "--students", str(asked.students), "--backend", "sim") as host:
            students = make_students(host, asked, chance)
            kills: list[str] = []
            lost = 0
            with ThreadPoolExecutor(len(students)) as pool:
                start = time.monotonic()
                running = [pool.submit(work, student, client, start) for student in students]
                for moment in sorted(chance.uniform(0, asked.period) for _ in range(asked.kills)):
                    time.sleep(max(0.02, start + moment - time.monotonic()))
                    kills.append(kill_something(host, len(kills), chance))
                    lost += lost_saves(host, students)
                for each in running:
                    each.result()
        lost += lost_saves(host, students)
        counts = ", ".join(f"{kills.count(kind)} of a {kind}" for kind in sorted(set(kills)))
        saves = sum(len(student.acknowledged) for student in students)
        misjudged = sum(student.misjudged for student in students)
        print(f"{len(kills)} kills in {time.monotonic() - start:.0f} s ({counts})")
        print(f"{lost} of {saves} acknowledged saves lost, {misjudged} misjudged", flush=True)

        for student in students:
            file = site.folder / "plain" / student.name / f"{student.exercise}.cu"
            file.parent.mkdir(parents=True)
            file.write_text(student.counted_text())
        expected = totals_of(site, site.folder / "plain", asked.exercises)
        # A result is stored under its file's hash, so only a file that differs is judged again.
        shutil.copytree(site.folder / "plain-grades", site.folder / "state-grades")
        (site.folder / "state-grades/.grading/hand-ins.json").unlink()
        got = totals_of(site, host.state, asked.exercises)
    changed = sum(got.get(name) != total for name, total in expected.items())
    print(f"{changed} of {len(expected)} grades changed")
    sys.exit(1 if lost or changed or misjudged or len(expected) != len(students) else 0)


if __name__ == "__main__":
    main()
