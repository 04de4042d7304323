"""`labrun host` on the simulator, as students and an instructor use it."""

import io
import resource
import signal
import unittest
import zipfile

from raw_client import fetch
from scene import COPY, RIGHT, SIM, WRONG, Scene


class HostTest(Scene):
    def save_in_browser(self, link: str, text: str) -> int:
        with fetch(link, "GET", "/api/file", exercise=COPY) as old:
            version = old.headers["ETag"]
        with fetch(link, "PUT", "/api/file", text.encode(), version, exercise=COPY) as response:
            return response.status

    def test_a_class_from_its_roster_to_its_grades(self) -> None:
        roster = self.folder / "roster.csv"
        roster.write_text("Student,ID,Section,Lab 1 (5)\nAnn Lee,7,a,\n=Bo,8,a,\nAnn Lee,9,a,\n")
        host = self.host("--roster", roster, *SIM)
        names = [(row["student"], row["id"]) for row in host.rows()]
        self.assertEqual(names, [("Ann Lee", "7"), ("'=Bo", "8"), ("Ann Lee", "9")])
        links = host.links()
        ann = self.site.workspace("ann", links[0])
        self.assertTrue(self.site.check(ann, COPY, RIGHT)["judged_by"].startswith("127.0.0.1:"))
        broken = self.site.check(ann, COPY, WRONG)
        self.assertEqual(broken["judged_by"], "local")
        self.assertIn("your best one", " ".join(broken["notes"]))
        self.assertEqual(self.counted_text(links[0]), RIGHT)
        self.site.run("predict", COPY, "50", inside=ann)
        self.assertIn("50", self.counted_text(links[0], "lab1"))

        # What a student's own simulator says earns nothing.
        self.assertEqual(self.client.check(links[1], COPY, WRONG)["result"]["verdict"], "failed")
        seen = self.ask(host.instructor_link(), "class")
        self.assertEqual(seen["findings"][0]["kind"], "out_of_bounds")
        self.assertEqual(seen["findings"][0]["students"], 2)

        host.stop(signal.SIGKILL)
        away = self.site.check(ann, COPY, RIGHT + "// later\n")
        self.assertEqual((away["verdict"], away["judged_by"]), ("passed", "local"))
        self.assertIn("no answer", " ".join(away["notes"]))
        host.start()
        self.assertEqual(host.links(), links)

        grades = self.grades(host, "--roster", str(roster))
        self.assertEqual(
            {name: row["total"] for name, row in grades.items()}, {"Ann Lee": "3", "'=Bo": "0"}
        )
        self.assertIn("Ann Lee,7,a,3", (self.folder / "out/roster-filled.csv").read_text())
        late = "late: {reason: Rule., percent_per_day: 50, due: '2001-01-01 00:00 +00:00'}\n"
        (self.folder / "out/adjustments.yaml").write_text("format: 1\n" + late)
        self.assertEqual(self.grades(host)["Ann Lee"]["total"], "0")

        self.assertEqual(host.stop(), 0)
        for link in [*links, host.instructor_link()]:
            token = link.rpartition("=")[2].encode()
            holders = [
                path.name
                for path in [*host.state.rglob("*"), host.log, *ann.rglob("*")]
                if path.is_file() and token in path.read_bytes()
            ]
            self.assertIn(holders, [["links.csv"], ["instructor-link.txt"]])
        self.assertEqual((host.state / "links.csv").stat().st_mode & 0o077, 0)

    def test_another_form_of_the_roster_makes_no_second_accounts(self) -> None:
        roster = self.folder / "roster.csv"
        roster.write_text("name,email\nAnn Lee,ann@x.edu\nBo Ek,\n")
        host = self.host("--roster", roster, *SIM)
        links = host.links()
        self.client.check(links[1], COPY, RIGHT)
        self.site.run("grade", host.state, "--out", "out", "--roster", roster, status=2)
        host.stop()
        roster.write_text(
            "Student,ID,SIS Login ID,Section,Lab 1 (5)\n"
            '"Leigh, Anne",7,ANN@x.edu,a,\n"Ek, Bo",8,bo@x.edu,a,\n'
        )
        for _ in range(2):
            host.start()
            self.assertEqual(host.links(), links)
            self.assertEqual(self.ask(links[0], "standing")["name"], "Leigh, Anne")
            host.stop()
        self.grades(host, "--roster", str(roster))
        self.assertIn("8,bo@x.edu,a,3", (self.folder / "out/roster-filled.csv").read_text())

    def test_each_sees_only_what_is_theirs(self) -> None:
        (self.site.course / "labs/lab1/questions.yaml").write_text(
            "format: 1\nquestions: [{id: q1, ask: How many}]\n"
        )
        (self.site.course / "solutions/lab1/answers.yaml").write_text(
            "format: 1\nanswers: [{id: q1, answer: 32, explanation: A secret.}]\n"
        )
        host = self.host("--students", "2", *SIM)
        ann, bo = host.links()
        self.assertEqual(self.save_in_browser(ann, RIGHT + "// Ann's\n"), 200)
        self.assertEqual(
            self.ask(ann, "check", "POST", exercise=COPY)["result"]["verdict"], "passed"
        )
        version = str(self.ask(ann, "standing")["counted"][0]["number"])
        self.assertEqual(self.status(bo, "/api/version", version=version), 404)
        self.assertEqual(self.status(bo, "/api/class"), 403)
        self.assertEqual(self.status(bo, "/api/class/renew", "POST", student="1"), 403)
        self.assertEqual(
            self.status(bo, "/api/file", exercise=COPY, name="../../1/lab1/copy.cu"), 403
        )
        self.assertEqual(self.status(bo[:-1], "/"), 401)
        with fetch(bo, "GET", "/api/download") as response:
            files = zipfile.ZipFile(io.BytesIO(response.read()))
        self.assertIn("cuda/lab1/copy.cu", files.namelist())
        self.assertFalse([name for name in files.namelist() if b"Ann's" in files.read(name)])

        # The solution would earn the rung whose speed is not measured.
        self.assertEqual(self.ask(ann, "exercise", exercise=COPY)["solutions"], [])
        (host.state / "workspaces/1/lab1/notebook.txt").write_text("answer q1: 5\n")
        question = self.ask(ann, "questions", lab="lab1")["questions"][0]
        self.assertEqual((question["right"], question["explanation"]), (None, None))
        for path in [self.site.course / "solutions/lab1/copy.cu", host.state / "links.csv"]:
            result = self.client.check(bo, COPY, f'#include "{path}"\n')["result"]
            self.assertEqual(result["findings"][0]["kind"], "compile_error")
            self.assertNotIn("token=", str(result))

    def test_the_instructor_controls_links_and_labs(self) -> None:
        host = self.host("--students", "1", *SIM)
        instructor, old = host.instructor_link(), host.links()[0]
        self.client.check(old, COPY, RIGHT)
        new = self.ask(instructor, "class/renew", "POST", student="1")["link"]
        added = self.ask(instructor, "class/add", "POST", name="Cy")["link"]
        self.assertEqual(host.links(), [new, added])
        self.assertEqual(self.status(instructor, "/api/class/add", "POST", name="Cy"), 400)
        self.site.run("join", old, inside=self.site.workspace("ann"), status=2)
        self.site.run("join", instructor, inside=self.folder / "ann", status=2)

        self.ask(instructor, "class/lab", "POST", lab="lab1", state="closed")
        self.assertIn("closed", self.client.check(new, COPY, RIGHT + "// late\n")["refusal"])
        self.assertEqual(self.save_in_browser(new, RIGHT + "// later\n"), 200)
        self.assertEqual(self.counted_text(new), RIGHT)
        self.ask(instructor, "class/lab", "POST", lab="lab1", state="open")
        self.assertIn("result", self.client.check(new, COPY, RIGHT))

        self.ask(instructor, "class/revoke", "POST", student="2")
        self.assertEqual(self.status(added, "/"), 401)
        self.site.run("host", "--state", host.state, "--port", "0", *SIM, status=2)
        host.stop()
        (host.state / "links.csv").unlink()
        host.start()
        self.assertEqual([self.status(link, "/") for link in (new, added)], [200, 401])

    def test_requests_past_the_limits_are_refused(self) -> None:
        link = self.host("--students", "1", *SIM).links()[0]
        for changes in [
            {"sizes": "n=1000000000"},
            {"version": "0.0.1"},
            {"format": 2},
            {"standards": {}},
            {"exercise": "copy"},
            {"project": {"grader.yaml": ""}},
            {"sources": {"": "", "../x.h": ""}},
            {"sources": {"": "A" * (2 << 20)}},
        ]:
            answer = self.client.send(link, {**self.client.request(COPY, RIGHT), **changes})
            self.assertTrue(answer["refusal"] and "result" not in answer, list(changes))
        self.assertEqual(self.ask(link, "standing")["counted"], [])

    def test_a_save_that_cannot_be_written_is_not_acknowledged(self) -> None:
        host = self.host("--students", "1", *SIM)
        link = host.links()[0]
        self.assertEqual(self.save_in_browser(link, RIGHT), 200)
        endless = resource.RLIM_INFINITY
        resource.prlimit(host.process.pid, resource.RLIMIT_FSIZE, (1024, endless))
        refused = self.site.check(self.site.workspace("ann", link), COPY, WRONG)
        self.assertIn("not handed in", " ".join(refused["notes"]))
        self.assertEqual(self.save_in_browser(link, WRONG), 500)
        self.assertEqual(self.counted_text(link), RIGHT)
        resource.prlimit(host.process.pid, resource.RLIMIT_FSIZE, (endless, endless))
        self.assertIn("result", self.client.check(link, COPY, RIGHT + "// again\n"))
        host.stop(signal.SIGKILL)
        host.start()
        self.assertEqual(self.counted_text(link), RIGHT + "// again\n")


if __name__ == "__main__":
    unittest.main()
