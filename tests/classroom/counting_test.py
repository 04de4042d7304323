"""What counts for a grade when a student works in several places, and after the deadline."""

import contextlib
import io
import json
import sqlite3
import unittest
import zipfile

from hosting import Host, wait_until
from raw_client import fetch
from scene import COPY, RIGHT, SIM, TINY, WRONG, Scene

STARTER = (TINY / "labs/lab1/copy.cu").read_text()
DUE = "late: {reason: Rule., percent_per_day: 100, due: '2002-01-01 00:00 +00:00'}\n"


class CountingTest(Scene):
    def add_questions(self) -> None:
        (self.site.course / "labs/lab1/questions.yaml").write_text(
            "format: 1\nquestions: [{id: q1, ask: How many}, {id: q2, ask: How wide}]\n"
        )
        (self.site.course / "solutions/lab1/answers.yaml").write_text(
            "format: 1\nanswers: [{id: q1, answer: 32, explanation: So.},"
            " {id: q2, answer: 4, explanation: So.}]\n"
        )

    def query(self, host: Host, statement: str) -> list[tuple]:
        with contextlib.closing(sqlite3.connect(host.state / "class.db")) as database, database:
            return database.execute(statement).fetchall()

    def move_before_the_deadline(self, host: Host) -> None:
        self.query(host, "UPDATE versions SET arrived = 1000000000")

    def totals(self, host: Host, rules: str) -> list[str]:
        (self.folder / "rules.yaml").write_text("format: 1\n" + rules)
        grades = self.grades(host, "--adjustments", "rules.yaml")
        return [row["total"] for row in grades.values()]

    def test_a_lesser_version_takes_nothing_away(self) -> None:
        host = self.host("--students", "1", *SIM)
        link = host.links()[0]
        self.site.check(self.site.workspace("desk", link), COPY, RIGHT)
        laptop = self.site.workspace("laptop", link)
        self.assertIn("your best one", " ".join(self.site.check(laptop, COPY, STARTER)["notes"]))
        self.assertEqual(self.ask(link, "check", "POST", exercise=COPY)["result"]["points"], 1)
        self.assertEqual(self.counted_text(link), RIGHT)
        self.assertRegex(self.site.run("score", inside=laptop), r"lab1/copy +3 points, 4 pending")
        self.assertEqual(self.totals(host, ""), ["3"])

    def test_the_best_version_is_judged_again_when_its_exercise_changes(self) -> None:
        host = self.host("--students", "1", *SIM)
        link = host.links()[0]
        short = RIGHT.replace("i < n", "i < n && n != 77")
        self.client.check(link, COPY, short)
        self.client.check(link, COPY, STARTER)
        self.assertEqual(self.counted_text(link), short)
        host.stop()
        grader = self.site.course / "graders/copy.yaml"
        grader.write_text(grader.read_text().replace("cases:", "cases:\n  - {n: 77}"))
        host.start()
        wait_until("the other version counts", lambda: self.counted_text(link) == STARTER)

    def test_only_new_points_make_work_late(self) -> None:
        self.add_questions()
        host = self.host("--students", "3", *SIM)
        ann, bo, cy = (self.site.workspace(f"w{n}", link) for n, link in enumerate(host.links()))
        for workspace in (ann, bo, cy):
            self.site.check(workspace, COPY, STARTER)
            self.site.run("predict", COPY, "50", inside=workspace)
        self.site.run("quiz", "lab1", "--answer", "q2=4", inside=ann)
        self.move_before_the_deadline(host)
        self.site.run("quiz", "lab1", "--answer", "q2=2*2", "--answer", "q1=0", inside=ann)
        self.site.check(ann, COPY, STARTER + "// Tidied.\n")
        self.site.check(ann, COPY, WRONG)
        self.site.run("predict", COPY, "60", "--because", "On second thoughts", inside=ann)
        self.site.check(bo, COPY, RIGHT)
        self.site.run("quiz", "lab1", "--answer", "q1=32", inside=cy)
        self.assertEqual(self.totals(host, DUE), ["1", "0", "1"])
        rule = "notebook: {answer: 1, prediction: 1}\n"
        self.assertEqual(self.totals(host, DUE + rule), ["3", "0", "0"])
        pages = "".join(page.read_text() for page in (self.folder / "out").rglob("*.html"))
        self.assertIn("came then, with the answers of lab1", pages)

    def test_with_no_gpu_anywhere_only_new_evidence_makes_work_late(self) -> None:
        course = self.site.course / "course.yaml"
        course.write_text(
            course.read_text().replace("points: 2", "points: 2\n            speed: {default: 30}")
        )
        host = self.host("--students", "2", *SIM)
        ann, bo = (self.site.workspace(f"w{n}", link) for n, link in enumerate(host.links()))
        self.site.check(ann, COPY, RIGHT)
        self.site.check(bo, COPY, STARTER)
        self.move_before_the_deadline(host)
        for workspace in (ann, bo):
            self.site.check(workspace, COPY, RIGHT.replace("i < n", "n > i"))
        self.assertEqual(self.totals(host, ""), ["3", "3"])
        self.assertEqual(self.totals(host, DUE), ["3", "0"])

    def test_each_answer_is_as_it_was_last_changed_anywhere(self) -> None:
        self.add_questions()
        link = self.host("--students", "1", *SIM).links()[0]

        def answer_in_browser(value: str) -> None:
            field = self.ask(link, "questions", lab="lab1")["questions"][0]["answer"]
            change = {"subject": field["subject"], "replaces": field["version"], "text": value}
            body = json.dumps({"changes": [change]}).encode()
            with fetch(link, "POST", "/api/notebook", body, lab="lab1") as response:
                self.assertEqual(response.status, 200, response.read())

        def answers() -> list[str]:
            return sorted(self.counted_text(link, "lab1").split("answer ")[1:])

        answer_in_browser("1")
        with fetch(link, "GET", "/api/download") as response:
            zipfile.ZipFile(io.BytesIO(response.read())).extractall(self.folder)
        answer_in_browser("2")
        downloaded = self.site.workspace("cuda", link)
        self.site.check(downloaded, COPY, RIGHT)
        self.assertEqual(answers(), ["q1: 2\n"])
        laptop = self.site.workspace("laptop", link)
        self.site.run("quiz", "lab1", "--answer", "q2=4", inside=laptop)
        self.assertEqual(answers(), ["q1: 2\n", "q2: 4\n"])
        self.site.run("quiz", "lab1", "--answer", "q1=1", inside=laptop)
        self.site.run("quiz", "lab1", "--answer", "q2=5", inside=downloaded)
        self.site.check(laptop, COPY, RIGHT)
        self.assertEqual(answers(), ["q1: 1\n", "q2: 5\n"])
        self.assertIn("'answer q2: 5'", " ".join(self.site.run("status", inside=laptop).split()))
        self.site.run("quiz", "lab1", "--answer", "q2=4", inside=laptop)
        self.assertEqual(answers(), ["q1: 1\n", "q2: 4\n"])
        self.assertNotIn("differs", self.site.run("status", inside=laptop))

        old = self.site.workspace("old", link)
        (old / "lab1/notebook.txt").write_text("answer q1: 7\n")
        self.assertIn("'answer q1: 1'", " ".join(self.site.check(old, COPY, RIGHT)["notes"]))
        self.assertEqual(answers(), ["q1: 1\n", "q2: 4\n"])

    def test_a_version_that_was_replaced_in_the_queue_still_shows_when_points_came(self) -> None:
        host = self.host("--students", "1", *SIM)
        ann = self.site.workspace("ann", host.links()[0])
        self.site.check(ann, COPY, RIGHT)
        self.move_before_the_deadline(host)
        self.site.check(ann, COPY, RIGHT.replace("i < n", "n > i"))
        host.stop()
        self.query(host, "UPDATE versions SET state = 'handed_in' WHERE number = 1")
        host.start()
        waiting = "SELECT * FROM versions WHERE state = 'handed_in'"
        wait_until("it is judged", lambda: not self.query(host, waiting))
        self.assertEqual(self.totals(host, DUE), ["3"])

    def test_an_account_learns_its_id_and_is_never_given_to_another(self) -> None:
        roster = self.folder / "roster.csv"
        roster.write_text("Ann Lee\nBo Ek\n")
        host = self.host("--roster", roster, *SIM)
        links = host.links()
        self.client.check(links[0], COPY, RIGHT)
        self.assertEqual(list(self.grades(host)), ["Ann Lee"])
        for rows in ('7,"Lee, Ann"\n58,Bo Ek\n', "7,Ann Fox\n58,Bo Ek\n"):
            host.stop()
            roster.write_text("id,name\n" + rows)
            host.start()
        self.assertEqual(host.links(), links)
        self.assertIn("Ann Fox,7,", (host.state / "links.csv").read_text())
        self.assertEqual(list(self.grades(host)), ["Ann Fox"])
        entry = "students: [{{student: {}, mark: report, points: 1, reason: So.}}]\n"
        self.assertEqual(self.totals(host, entry.format("Bo Ek")), ["3", "1"])
        (self.folder / "rules.yaml").write_text("format: 1\n" + entry.format("Ann Lee"))
        said = self.site.run("grade", host.state, "--out", "out", *SIM, status=2)
        self.assertIn("nobody in the download", said)
        host.stop()
        roster.write_text("id,name\n7,Bo Ek\n")
        said = self.site.run("host", "--state", host.state, "--roster", roster, *SIM, status=2)
        self.assertIn("belongs to Ann Fox", " ".join(said.split()))

    def test_a_gradebook_is_filled_by_id_and_never_for_a_namesake(self) -> None:
        roster = self.folder / "roster.csv"
        top = "Student,ID,SIS User ID,Section,Lab (1)\n  Points Possible,,,,7\n"
        others = '"Ek, Bo",25,,a,\n"Do, Cy",36,,a,\n'
        roster.write_text(top + '"Zhang, Wei",11,,a,\n"Lee, Ann",47,,a,\n' + others)
        host = self.host("--roster", roster, *SIM)
        for link in host.links()[:2]:
            self.client.check(link, COPY, RIGHT)
        roster.write_text(top + '"Zhang, Wei",13,,a,\n"Kim, Ann",47,,a,\n' + others)
        words = ("--out", "out", "--roster", roster, *SIM)
        self.assertIn("(11) matches no row", self.site.run("grade", host.state, *words))
        filled = (self.folder / "out/roster-filled.csv").read_text().splitlines()
        self.assertEqual(filled[2:], ['"Kim, Ann",47,,a,3'])

    def test_a_version_that_was_wrong_is_judged_again_when_its_case_goes(self) -> None:
        grader = self.site.course / "graders/copy.yaml"
        usual = grader.read_text()
        grader.write_text(usual.replace("cases:", "cases:\n  - {n: 77}"))
        host = self.host("--students", "1", *SIM)
        link = host.links()[0]
        ann = self.site.workspace("ann", link)
        short = RIGHT.replace("i < n", "i < n && n != 77")
        self.assertEqual(self.site.check(ann, COPY, short)["verdict"], "failed")
        self.site.check(ann, COPY, STARTER)
        host.stop()
        grader.write_text(usual)
        host.start()
        wait_until("the better version counts", lambda: self.counted_text(link) == short)

    def test_an_answer_that_was_given_while_the_host_was_away_counts_later(self) -> None:
        self.add_questions()
        host = self.host("--students", "1", *SIM)
        link = host.links()[0]
        desk, laptop = (self.site.workspace(name, link) for name in ("desk", "laptop"))
        self.site.run("quiz", "lab1", "--answer", "q1=32", inside=desk)
        self.site.run("quiz", "lab1", "--answer", "q1=5", inside=laptop)
        host.stop()
        self.site.run("quiz", "lab1", "--answer", "q1=32", inside=desk)
        host.start()
        self.site.check(desk, COPY, RIGHT)
        self.assertIn("q1: 32", self.counted_text(link, "lab1"))
        self.site.run("quiz", "lab1", "--answer", "q1=6", inside=laptop)
        self.site.check(desk, COPY, RIGHT)
        shown = self.ask(link, "questions", lab="lab1")["questions"][0]["answer"]
        self.assertEqual(shown["text"], "6")

    def test_a_student_is_told_what_the_host_lacks(self) -> None:
        host = self.host("--students", "1", *SIM)
        ann = self.site.workspace("ann", host.links()[0])
        host.stop()
        self.site.check(ann, COPY, RIGHT)
        self.site.run("predict", COPY, "50", inside=ann)
        self.assertIn("cannot tell what is handed in", self.site.run("score", inside=ann))
        host.start()
        status = " ".join(self.site.run("status", inside=ann).split())
        self.assertIn("lab1/copy is not handed in", status)
        self.assertIn("notebook of lab1 has changes", status)
        self.site.check(ann, COPY, RIGHT)
        self.assertNotIn("not handed in", self.site.run("status", inside=ann))
        # As if the host had timed it, and found it slow, after the student had stopped waiting.
        self.query(host, "UPDATE versions SET pending_points = 0")
        status = " ".join(self.site.run("status", inside=ann).split())
        self.assertNotIn("not handed in", status)
        self.assertIn("has no speed for lab1/copy", status)


if __name__ == "__main__":
    unittest.main()
