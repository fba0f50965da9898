#!/usr/bin/env python3
"""How often `raydial compare` is right about pictures from four independent ray tracers.

Half of the pictures are right, and the others have one mistake. Each is then treated as screenshots are.
"""
import argparse
import json
import resource
import subprocess
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from cases import TRACERS, Case, Cases
from screenshots import KINDS

# The findings that tell the truth about a mistake, besides one of its own name. Some mistakes have none.
TRUE_NAMES = {
    "aspect_as_integer": {"aspect_ratio_missing"},
    "diameter_as_radius": {"size"},
    "small_object_missing": {"missing_object"},
    "one_shadow_missing": {"missing_shadow", "no_shadows"},
    "no_shadows": {"missing_shadow"},
    "highlight_missing": {"missing_highlight"},
    "lights_not_added": {"lights_left_out"},
    "fov_not_halved": {"fov_differs"},
    "fov_in_degrees": {"fov_differs"},
    "fov_without_tangent": {"fov_differs"},
    "screen_doubled": {"fov_differs"},
    "direction_ignored": {"camera_turned"},
    "pitch_reversed": {"camera_turned"},
}
MOST_MISLEADING, LEAST_HELPFUL = 0.15, 0.6  # Shares of the answers, for --check.
MARKS = {"bug": "!", "doubt": "?", "choice": ""}


@dataclass
class Outcome:
    case: Case
    answer: dict[str, Any]

    @property
    def passes(self) -> bool:
        return bool(self.answer["correct"])

    @property
    def bugs(self) -> set[str]:
        return {finding["name"] for finding in self.answer["findings"] if finding["kind"] == "bug"}

    @property
    def true_names(self) -> set[str]:
        return {self.case.mistake, *TRUE_NAMES.get(self.case.mistake, ())}

    @property
    def invents(self) -> bool:
        return bool(self.bugs - self.true_names)

    @property
    def names_the_cause(self) -> bool:
        return bool(self.bugs & self.true_names)

    @property
    def is_unrelated(self) -> bool:
        return bool(self.answer["result"] == "unrelated")

    @property
    def cannot_tell(self) -> bool:
        return bool(self.answer["result"] == "unsure")

    @property
    def flaw(self) -> str:
        """The worst thing about the answer, or nothing."""
        flaws = {"INVENTED": self.invents, "UNRELATED": self.is_unrelated,
                 "PASSED": self.passes and bool(self.case.mistake), "cannot tell": self.cannot_tell}
        return next((name for name, holds in flaws.items() if holds), "")


def judge(raydial: Path, scene: Path, picture: Path) -> dict[str, Any]:
    command = [str(raydial), "compare", str(scene), str(picture), "--json", "--threads", "1"]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    if not done.stdout:
        raise SystemExit(f"{' '.join(command)} ended with status {done.returncode}: {done.stderr}")
    return dict(json.loads(done.stdout))


def rate(outcomes: list[Outcome], holds: Callable[[Outcome], bool]) -> str:
    count = sum(map(holds, outcomes))
    return f"{count} of {len(outcomes)} ({count / len(outcomes):.0%})" if outcomes else "-"


def print_rates(heading: str, groups: dict[str, list[Outcome]]) -> None:
    print(f"\n| {heading} | A right one passes | A wrong one does not | Its true cause is named | A bug is invented "
          "| It cannot tell | Called unrelated |\n" + "|---" * 7 + "|")
    for name, outcomes in groups.items():
        right = [each for each in outcomes if not each.case.mistake]
        wrong = [each for each in outcomes if each.case.mistake]
        cells = [rate(right, lambda each: each.passes), rate(wrong, lambda each: not each.passes),
                 rate(wrong, lambda each: each.names_the_cause), rate(outcomes, lambda each: each.invents),
                 rate(outcomes, lambda each: each.cannot_tell), rate(outcomes, lambda each: each.is_unrelated)]
        if outcomes:
            print(f"| {name} | {' | '.join(cells)} |")


def print_case(outcome: Outcome) -> None:
    case, answer = outcome.case, outcome.answer
    named = " ".join(finding["name"] + MARKS[finding["kind"]] for finding in answer["findings"])
    print(f"{case.picture:8} {outcome.flaw or 'good':11} {case.tracer} {case.kind} {case.mistake or 'right'}: "
          f"[{named}] {answer['best']['matching_pixels']:.1%} {answer['search_ms'] / 1000:.1f} s", flush=True)


def check(outcomes: list[Outcome]) -> None:
    helpful = sum(not each.flaw for each in outcomes)
    misleading = sum(each.flaw not in ("", "cannot tell") for each in outcomes)
    if misleading > MOST_MISLEADING * len(outcomes) or helpful < LEAST_HELPFUL * len(outcomes):
        raise SystemExit(f"Of {len(outcomes)} answers, {misleading} mislead and only {helpful} help.")


def arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("raydial", type=Path)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--count", type=int, default=96, help="each 48 have every ray tracer with every screenshot")
    parser.add_argument("--only", nargs="+", default=[], metavar="WORD",
                        help="only the cases with these numbers, screenshots, ray tracers or mistakes, or 'right'")
    parser.add_argument("--strangers", type=int, default=0, help="also judge so many pictures by another's scene")
    parser.add_argument("--scenes", type=Path, help="a folder of .rt files, in place of seeded scenes")
    parser.add_argument("--width", type=int, default=480)
    parser.add_argument("--jobs", type=int, default=1)
    parser.add_argument("--all", action="store_true", help="list the good answers too")
    parser.add_argument("--check", action="store_true", help="fail if too many answers mislead, or too few help")
    parser.add_argument("--cache", type=Path, default=Path(__file__).parents[2] / "build/bench/verdicts")
    return parser.parse_args()


def main() -> None:
    options = arguments()
    cases = Cases(options.cache, options.seed, options.width, options.scenes)
    print(f"The scenes and pictures are in {cases.folder}. A ! marks a bug, and a ? a doubt.")
    numbers = [int(word) for word in options.only if word.isdigit()] or range(options.count)
    words = {word for word in options.only if not word.isdigit()}

    def try_case(number: int) -> Outcome | None:
        case = cases.get(number)
        if words and not words & {case.kind, case.tracer, case.mistake or "right"}:
            return None
        outcome = Outcome(case, judge(options.raydial, cases.folder / case.scene, cases.folder / case.picture))
        if outcome.flaw or options.all:
            print_case(outcome)
        return outcome

    def try_stranger(pair: int) -> Outcome | None:
        case, scene = cases.get(2 * pair), cases.folder / cases.get(2 * pair + 1).scene
        if scene.read_text() == (cases.folder / case.scene).read_text():
            return None
        outcome = Outcome(case, judge(options.raydial, scene, cases.folder / case.picture))
        if not outcome.is_unrelated:
            print(f"{case.picture} is taken for a picture of {scene.name}", flush=True)
        return outcome

    with ThreadPoolExecutor(options.jobs) as pool:
        outcomes = list(filter(None, pool.map(try_case, numbers)))
        strangers = list(filter(None, pool.map(try_stranger, range(options.strangers))))
    print_rates("Ray tracer", {name: [each for each in outcomes if each.case.tracer == name] for name in TRACERS})
    by_kind = {kind: [each for each in outcomes if each.case.kind == kind] for kind in KINDS}
    print_rates("Screenshot", by_kind | {"all": outcomes})
    if strangers:
        print(f"\nOf other scenes' pictures, {rate(strangers, lambda each: each.is_unrelated)} are called unrelated, "
              f"{rate(strangers, lambda each: each.passes)} pass, "
              f"and {rate(strangers, lambda each: bool(each.bugs))} are given a bug.")
    drawing, judging = (sum(resource.getrusage(who)[:2]) for who in (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN))
    print(f"\nCPU time: {drawing:.0f} s to draw, and {judging:.0f} s to judge.")
    if options.check:
        check(outcomes)


if __name__ == "__main__":
    main()
