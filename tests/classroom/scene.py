"""What the tests of `labrun host` start from: a scratch folder with a copy of the tiny course."""

import csv
import json
import os
import shutil
import tempfile
import unittest
from pathlib import Path
from typing import Any

from hosting import ROOT, Host, Site
from raw_client import RawClient, fetch

TINY = ROOT / "tests/cli/fixtures/course"
COPY = "lab1/copy"
RIGHT = (TINY / "solutions/lab1/copy.cu").read_text()
WRONG = RIGHT.replace("i < n", "i <= n")
SIM = ("--backend", "sim", "--jobs", "1")


class Scene(unittest.TestCase):
    def setUp(self) -> None:
        self.folder = Path(tempfile.mkdtemp()).resolve()
        # The children of a killed host can still be writing there.
        self.addCleanup(shutil.rmtree, self.folder, ignore_errors=True)
        shutil.copytree(TINY, self.folder / "course")
        self.site = Site(Path(os.environ["LABRUN"]), self.folder, self.folder / "course")
        self.site.environment["LABRUN_COURSE"] = str(self.site.course)
        self.client = RawClient(self.site)

    def host(self, *options: str | Path) -> Host:
        host = Host(self.site, *options)
        self.addCleanup(host.__exit__)
        return host

    def ask(self, link: str, route: str, method: str = "GET", **query: str) -> Any:
        with fetch(link, method, f"/api/{route}", **query) as response:
            body = response.read()
            self.assertEqual(response.status, 200, body)
            return json.loads(body)

    def status(self, link: str, route: str, method: str = "GET", **query: str) -> int:
        with fetch(link, method, route, **query) as response:
            return response.status

    def grades(self, host: Host, *options: str) -> dict[str, dict[str, str]]:
        self.site.run("grade", host.state, "--out", "out", "--backend", "sim", *options)
        with (self.folder / "out/grades.csv").open(encoding="utf-8-sig") as table:
            return {row["student"]: row for row in csv.DictReader(table)}

    def counted_text(self, link: str, subject: str = COPY) -> str:
        counted = {each["subject"]: each for each in self.ask(link, "standing")["counted"]}
        return self.ask(link, "version", version=str(counted[subject]["number"]))["texts"][""]
