"""The queue, the leaderboard and the measuring commands, on a GPU that is pretended."""

import json
import shlex
import signal
import sys
import unittest
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from hosting import Host, wait_until
from scene import COPY, RIGHT, Scene


class GpuTest(Scene):
    def host_with(self, workers: int, *more: str) -> Host:
        script = Path(__file__).with_name("pretend_gpu.py")
        command = shlex.join([sys.executable, str(script), str(self.folder), self.site.labrun])
        self.site.environment["CUDA_VISIBLE_DEVICES"] = ""
        return self.host("--students", "3", *["--worker", command] * workers, *more)

    def measured(self) -> list[str]:
        file = self.folder / "measured"
        return file.read_text().splitlines() if file.exists() else []

    def board(self, link: str) -> list[tuple[str, int]]:
        boards = self.ask(link, "leaderboard")["exercises"]
        return [(row["name"], round(row["percent"])) for each in boards for row in each["rows"]]

    def test_a_leader_is_measured_again_and_identical_files_once(self) -> None:
        host = self.host_with(1)
        ann, bo, cy = host.links()
        aliases = [self.ask(link, "standing")["alias"] for link in host.links()]
        self.client.check(ann, COPY, RIGHT + "// speeds 90 60")
        wait_until("the leader shows", lambda: self.board(bo))
        self.assertEqual(self.board(bo), [(aliases[0], 60)])
        for link in (bo, cy, bo):
            speed = self.client.check(link, COPY, RIGHT + "// speeds 40")["result"]["speed"]
            self.assertAlmostEqual(speed["percent"], 40)
        self.assertEqual(self.measured(), ["// speeds 90 60"] * 2 + ["// speeds 40"])

        workspace = self.site.workspace("bo", bo)
        words = ("leaderboard", "copy", "--show-me-as", "name", "--json")
        rows = json.loads(self.site.run(*words, inside=workspace))["exercises"][0]["rows"]
        self.assertEqual(
            [(row["rank"], row["name"], row["is_you"]) for row in rows],
            [(1, aliases[0], False), (2, "Student 2", True), (2, aliases[2], False)],
        )
        for lab in ([], ["lab1"]):
            self.assertIn(aliases[0], self.site.run("leaderboard", *lab, inside=workspace))

    def test_a_newer_save_replaces_one_that_waits_and_the_queue_outlives_the_host(self) -> None:
        host = self.host_with(1)
        ann, bo, _ = host.links()
        steps: list[str] = []
        with ThreadPoolExecutor() as pool:
            pool.submit(self.client.check, ann, COPY, RIGHT + "// waits")
            wait_until("the worker is busy", self.measured)
            request = self.client.request(COPY, RIGHT + "// older")
            older = pool.submit(self.client.send, bo, request, steps.append)
            wait_until("Bo has a place", lambda: steps)
            pool.submit(self.client.check, bo, COPY, RIGHT + "// newer")
            self.assertIn("newer save", older.result()["refusal"])
            host.stop(signal.SIGKILL)
        self.assertEqual(steps[0], "place 1 in the queue")
        (self.folder / "go").touch()
        host.start()
        wait_until("both are measured", lambda: len(self.board(bo)) == 2)
        self.assertNotIn("// older", self.measured())
        self.assertEqual(self.counted_text(bo), RIGHT + "// newer")

    def test_a_dead_workers_job_goes_to_another(self) -> None:
        host = self.host_with(2, "--worker", "false")
        answer = self.client.check(host.links()[0], COPY, RIGHT + "// dies")
        self.assertEqual(answer["result"]["verdict"], "passed")
        self.assertIn("the node went down", host.log.read_text())
        workers = self.ask(host.instructor_link(), "class")["workers"]
        self.assertTrue(workers[2]["trouble"])

    def test_every_measuring_command_uses_the_far_gpu(self) -> None:
        ann = self.site.workspace("ann", self.host_with(1).links()[0])
        self.assertEqual(self.site.check(ann, COPY, RIGHT)["device"], "Pretend GPU")
        self.assertIn("50% of", self.site.run("check", inside=ann))
        for command in ("device", "roofline"):
            self.assertIn("Pretend GPU", self.site.run(command, "--json", inside=ann))
        score = json.loads(self.site.run("score", "--json", inside=ann))
        self.assertAlmostEqual(score["labs"][0]["exercises"][0]["best_speed"]["percent"], 50)

        with self.site.start("watch", COPY, "--json-lines", inside=ann) as watch:
            first = json.loads(watch.stdout.readline())
            watch.kill()
        self.assertAlmostEqual(first["result"]["speed"]["percent"], 50)

        (ann / "tuned.cu").write_text(RIGHT + "constexpr int speed = 20 ; // tune: 20,70\n")
        words = ("tune", "tuned.cu", "--as", COPY, "--json")
        ranked = json.loads(self.site.run(*words, inside=ann))["candidates"]
        self.assertEqual([round(each["speed"]["percent"]) for each in ranked], [70, 20])

    def test_a_demonstration_is_timed_on_the_far_gpu_or_else_says_that_it_is_not(self) -> None:
        host = self.host_with(1)
        ann = self.site.workspace("ann", host.links()[0])
        script = (
            "{format: 1, demonstrations: [{title: T, steps: [{run: copy, ask: A, explain: E}]}]}"
        )
        (self.site.course / "solutions/lab1/demo.yaml").write_text(script)
        played = self.site.run("demo", "lab1", inside=ann)
        self.assertIn("50% of a copy", played)
        self.assertIn("measured on the Pretend GPU", played)
        host.stop()
        self.assertIn("no recording", self.site.run("demo", "--check", inside=ann, status=1))


if __name__ == "__main__":
    unittest.main()
