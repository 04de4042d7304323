"""Sorts a sweep's subjects into the lists that need a look, and writes them as text and JSON."""

import json
import re
from collections import defaultdict
from dataclasses import asdict
from pathlib import Path
from typing import Any

from checks import Outcome, Subject

HARMLESS = Path(__file__).with_name("harmless.json")

HEADINGS = {
    "wrong_solutions": "Solutions that failed",
    "new_survivors": "Mutants that were called correct, and are not in harmless.json",
    "harmless_but_failed": "Mutants in harmless.json that failed",
    "fail_only_on_gpu": "Correct on the simulator, and failed on the GPU",
    "depend_on_seed": "Verdicts that depend on the seed",
    "not_judged": "Not judged",
    "no_line": "Wrong values and unwritten outputs that name no line",
    "cause_not_named": "Those that name neither the mutated line nor lost inputs",
}


def wrong_output(subject: Subject) -> Outcome | None:
    """A mutant's first outcome, if that is a wrong value or an unwritten output."""
    outcome = subject.outcomes.get(1) if subject.mutant else None
    return outcome if outcome and outcome.kind in ("wrong_value", "unwritten_output") else None


def names_mutated_line(subject: Subject) -> bool:
    """A list of lines to look through, such as "lines 4, 7 and 9", does not count."""
    outcome = wrong_output(subject)
    if not outcome or not subject.mutant:
        return False
    in_words = map(int, re.findall(r"\bline (\d+)\b(?! of)", outcome.message))
    return subject.mutant.line in {*outcome.lines, *in_words}


def names_cause(subject: Subject) -> bool:
    outcome = wrong_output(subject)
    return names_mutated_line(subject) or bool(outcome and outcome.inputs)


def seeds_by_verdict(subject: Subject, with_rungs: bool) -> dict[str, list[int]]:
    seeds = defaultdict(list)
    for seed, outcome in sorted(subject.outcomes.items()):
        counts_rungs = with_rungs and outcome.verdict == "correct"
        seeds[f"correct rungs={outcome.rungs}" if counts_rungs else outcome.verdict].append(seed)
    return seeds


class Report:
    def __init__(self, subjects: list[Subject], backend: str, unfinished: int) -> None:
        self.subjects = subjects
        self.backend = backend
        self.unfinished = unfinished
        self.reasons: dict[str, dict[str, str]] = json.loads(HARMLESS.read_text())["mutants"]

    def is_harmless(self, subject: Subject) -> bool:
        return bool(subject.mutant and subject.mutant.name in self.reasons.get(subject.file, {}))

    def verdicts(self, subject: Subject) -> dict[str, list[int]]:
        # On a GPU a rung also depends on the timing, which is not the seed's doing.
        return seeds_by_verdict(subject, with_rungs=self.backend != "gpu")

    def lists_of(self, subject: Subject) -> list[str]:
        is_mutant = subject.mutant is not None
        harmless = self.is_harmless(subject)
        on_gpu = subject.on_gpu.verdict if subject.on_gpu else ""
        wrong = wrong_output(subject)
        belongs = {
            "wrong_solutions": not is_mutant and subject.has("failed"),
            "new_survivors": is_mutant and not harmless and subject.has("correct"),
            "harmless_but_failed": harmless and subject.has("failed"),
            "fail_only_on_gpu": on_gpu == "failed",
            "depend_on_seed": len(self.verdicts(subject)) > 1,
            "not_judged": subject.has("error") or on_gpu == "error",
            "no_line": wrong is not None and not wrong.lines,
            "cause_not_named": wrong is not None and not names_cause(subject),
        }
        return [name for name, holds in belongs.items() if holds]

    def has_faults(self) -> bool:
        """A solution that this machine cannot judge, for want of its GPU, is no fault."""
        return any(
            name != "not_judged" or subject.mutant or subject.on_gpu
            for subject in self.subjects
            for name in self.lists_of(subject)
            if name != "cause_not_named"
        )

    def totals(self) -> dict[str, int]:
        tried = [subject for subject in self.subjects if subject.outcomes]
        mutants = [subject for subject in tried if subject.mutant]
        return {
            "solutions": len(tried) - len(mutants),
            "mutants": len(mutants),
            "not_compiled": sum(
                any(outcome.kind == "compile_error" for outcome in mutant.outcomes.values())
                for mutant in mutants
            ),
            "survivors": sum(mutant.has("correct") for mutant in mutants),
            "wrong_outputs": sum(wrong_output(mutant) is not None for mutant in mutants),
            "of_those_naming_the_mutated_line": sum(map(names_mutated_line, mutants)),
            "naming_that_or_the_lost_inputs": sum(map(names_cause, mutants)),
            "checks": sum(len(subject.outcomes) for subject in tried),
            "second_checks_on_gpu": sum(subject.on_gpu is not None for subject in tried),
            "checks_cut_by_time_limit": self.unfinished,
        }

    def describe(self, subject: Subject) -> list[str]:
        mutant = subject.mutant
        lines = [f"  {subject.file}" + (f":{mutant.line}: {mutant.name}" if mutant else "")]
        verdicts = self.verdicts(subject)
        if len(verdicts) > 1:
            lines += [f"      {verdict} on seeds {seeds}" for verdict, seeds in verdicts.items()]
        outcomes: list[Outcome | None] = [subject.on_gpu, *subject.outcomes.values()]
        messages = [outcome.message for outcome in outcomes if outcome and outcome.message]
        return lines + [f"      {message.splitlines()[0]}" for message in messages[:1]]

    def text(self) -> str:
        lines = []
        for name, heading in HEADINGS.items():
            listed = [subject for subject in self.subjects if name in self.lists_of(subject)]
            if listed:
                lines.append(f"{heading}: {len(listed)}")
                lines += [line for subject in listed for line in self.describe(subject)] + [""]
        lines += [f"{name.replace('_', ' ')}: {total}" for name, total in self.totals().items()]
        return "\n".join(lines)

    def document(self) -> dict[str, Any]:
        subjects = [
            {
                "file": subject.file,
                "mutant": subject.mutant.name if subject.mutant else None,
                "line": subject.mutant.line if subject.mutant else None,
                "lists": self.lists_of(subject),
                "seeds": {seed: asdict(each) for seed, each in sorted(subject.outcomes.items())},
                "on_gpu": asdict(subject.on_gpu) if subject.on_gpu else None,
            }
            for subject in self.subjects
        ]
        return {"schema": 1, "backend": self.backend, "totals": self.totals(), "subjects": subjects}
