"""checked_alike.py SEED [KIND...]: converts seeded packages whose checkers give partial scores, and scores outputs with
the stand-ins in judges.py.  Each score must be the one that luckypipe gives in the source package, or else there must
be a warning that is not just about partial points.  A perfect solution must get full marks in any case.

A test's input is a letter and the test's points.  An output is a mark from 0 to 4, and earns that many quarters of the
points.
"""
import random
import subprocess
import sys
from pathlib import Path

from judges import JUDGES
from made_up import LETTERS, judge, put

# A kind's judge; the positions of its input and output among its arguments (0: standard input, or a text: that file); and
# what it does with a full mark, a partial one and 0: where it prints, what, the value in that, and its exit status.
OK, WRONG = ("stderr", "ok %s", 0, 0), ("stderr", "wrong answer %s", 0, 1)
SHARE, PERCENT, POINTS = "mark / 4.0", "mark * 25", "mark * worth / 4.0"
ACCEPT, REJECT = ("3/judgemessage.txt", "%s", 0, 42), ("3/judgemessage.txt", "score(%s)", 9, 43)
KINDS = {
    "polygon-points": ("polygon", 1, 2, OK, ("stderr", "points %s", POINTS, 7), WRONG),
    "polygon-percent": ("polygon", 1, 2, OK, ("stderr", "points %s", PERCENT, 7), WRONG),
    "polygon-partially": ("polygon", 1, 2, OK, ("stderr", "partially correct (%s) so so", PERCENT, 50), WRONG),
    "hydro-testlib": ("hydro", 1, 2, OK, ("stderr", "points %s so so", SHARE, 7), WRONG),
    "hydro-testlib-score": ("hydro", 1, 2, OK, ("stderr", "wrong answer score(%s)", POINTS, 1), WRONG),
    "hydro-hustoj": ("hydro", 1, 3, OK, WRONG, WRONG),
    "hydro-lemon": ("hydro", 1, 2, *[("5", "%s", POINTS, 0)] * 3),
    "hydro-syzoj": ("hydro", "input", "user_out", *[("stdout", "%s", PERCENT, 0)] * 3),
    "hydro-kattis": ("hydro", 1, 0, ACCEPT, ("3/score.txt", "%s", POINTS, 43), REJECT),
    "dmoj-testlib": ("dmoj", 1, 2, OK, ("stderr", "points %s", POINTS, 7), WRONG),
    "dmoj-coci": ("dmoj", 1, 2, OK, ("stderr", "partial %s/4", "mark", 7), WRONG),
    "kattis-verdict": ("kattis", 1, 0, ACCEPT, REJECT, REJECT),
    "kattis-score": ("kattis", 1, 0, *[("3/score.txt", "%s", POINTS, 42)] * 2, REJECT),
    "later-score": ("later", 1, 0, ACCEPT, ("3/score.txt", "%s", POINTS, 42), REJECT),
    "later-multiplier": ("later", 1, 0, ACCEPT, ("3/score_multiplier.txt", "%s", SHARE, 42), REJECT),
}

# An adapter within a source cannot pass these on, and FPS takes no Python and no points of tests that differ.
MAY_BE_REFUSED = {"hydro-lemon", "hydro-syzoj"}
HARMLESS = [b"limit of", b"only from version 10", b"may give partial points", b"has no place for"]


def checker_in_python(test, output, *endings):
    def opened(place):
        return "sys.stdin" if place == 0 else f"open({place!r})" if isinstance(place, str) else f"open(sys.argv[{place}])"

    lines = ["import sys", f"worth = int({opened(test)}.read().split()[1])", f"mark = int({opened(output)}.read())"]
    for condition, (where, form, value, status) in zip(("mark == 4", "mark > 0", "True"), endings):
        file = f"sys.{where}" if where.startswith("std") else f"open(sys.argv[{where[0]}] + '{where[1:]}', 'w')"
        lines += [f"if {condition}:", f"    print('{form % '%g'}' % ({value}), file={file}, flush=True)",
                  f"    exit({status})"]
    return "\n".join(lines) + "\n"


def checker_in_c(test, output, *endings):
    """It is C++ as well."""
    def opened(place):
        if place == 0:
            return "stdin"
        return f'fopen("{place}", "r")' if isinstance(place, str) else f'fopen(words[{place}], "r")'

    lines = ["#include <stdio.h>", "static int link, read;", "int main(int count, char **words) {",
             "int worth, mark; char name[999];",
             f'fscanf({opened(test)}, "%*s%d", &worth); fscanf({opened(output)}, "%d", &mark);']
    for condition, (where, form, value, status) in zip(("mark == 4", "mark > 0", "1"), endings):
        file = where if where.startswith("std") else f'(sprintf(name, "%s{where[1:]}", words[{where[0]}]), fopen(name, "w"))'
        lines.append(f'if ({condition}) {{ fprintf({file}, "{form % "%g"}\\n", (double)({value})); return {status}; }}')
    return "\n".join(lines) + "\n}\n"


class Package:
    """`groups` has each subtask's way of scoring, its points, and its tests as (letter, points)."""

    def __init__(self, draw, folder, kind):
        self.folder, self.kind, letters = folder, kind, iter(LETTERS[1:])
        self.groups = []
        for points in draw.choice([[40, 40], [24, 76], [16, 32, 52]]):
            way = draw.choice(["min", "sum"])
            count = 2 if way == "min" or points % 8 == 0 else 1
            self.groups.append((way, points,
                                [(next(letters), points if way == "min" else points // count) for _ in range(count)]))
        self.tests = [test for _, _, tests in self.groups for test in tests]
        self.checker = "check" + draw.choice([".c", ".c", ".cpp", ".py", ".py"])
        self.code = (checker_in_python if self.checker.endswith(".py") else checker_in_c)(*KINDS[kind][1:])
        if KINDS[kind][0] == "dmoj":  # which runs Python without the site module, and so without exit()
            self.code = self.code.replace("    exit(", "    sys.exit(") if self.checker.endswith(".py") else self.code
        getattr(self, KINDS[kind][0])()

    def test(self, input_name, answer_name, test):
        put(self.folder / input_name, "%s %d\n" % test)
        put(self.folder / answer_name, "4\n")

    def polygon(self):
        for number, test in enumerate(self.tests, 1):
            self.test(f"tests/{number}", f"tests/{number}.a", test)
        put(self.folder / self.checker, self.code)
        tests = "".join(f'<test group="{name}" points="{points // len(tests)}"/>' * len(tests) if way == "sum" else
                        f'<test group="{name}" points="{points}"/>' * len(tests) for name,
                        (way, points, tests) in enumerate(self.groups))
        groups = "".join(f'<group name="{name}" points="{points}" points-policy="complete-group"/>' if way == "min" else
                         f'<group name="{name}" points-policy="each-test"/>' for name,
                         (way, points, _) in enumerate(self.groups))
        put(self.folder / "problem.xml",
            f'<problem><judging treat-points-from-checker-as-percent="{str("percent" in self.kind).lower()}">'
            '<testset name="tests">'
            "<input-path-pattern>tests/%d</input-path-pattern><answer-path-pattern>tests/%d.a</answer-path-pattern>"
            f"<tests>{tests}</tests><groups>{groups}</groups></testset></judging>"
            f'<assets><checker><source path="{self.checker}"/></checker></assets></problem>')

    def hydro(self):
        for test in self.tests:
            self.test(f"{test[0]}.in", f"{test[0]}.out", test)
        put(self.folder / self.checker, self.code)
        put(self.folder / "config.yaml", {"checker_type": self.kind.split("-")[1], "checker": self.checker, "subtasks": [
            {"type": way, "score": points, "cases": [{"input": f"{name}.in", "output": f"{name}.out"} for name, _ in tests]}
            for way, points, tests in self.groups]})

    def dmoj(self):
        cases = []
        for way, points, tests in self.groups:
            for test in tests:
                self.test(f"{test[0]}.in", f"{test[0]}.out", test)
            own = [{"in": f"{name}.in", "out": f"{name}.out", "points": worth} for name, worth in tests]
            cases += [{"points": points, "batched": own}] if way == "min" else own
        put(self.folder / self.checker, self.code)
        put(self.folder / "init.yml",
            {"checker": {"name": "bridged", "args": {"files": self.checker, "type": self.kind[5:]}}, "test_cases": cases})

    def kattis_tests(self, name, settings_of):
        self.test("data/sample/a.in", "data/sample/a.ans", ("a", 4))
        for number, (way, points, tests) in enumerate(self.groups):
            put(self.folder / f"data/secret/{number}/{name}", settings_of(way, points, tests[0][1]))
            for test in tests:
                self.test(f"data/secret/{number}/{test[0]}.in", f"data/secret/{number}/{test[0]}.ans", test)

    def kattis(self):
        has_scores = self.kind == "kattis-score"
        self.kattis_tests("testdata.yaml", lambda way, points, worth: {
            "grader_flags": way, **({"range": f"0 {points}"} if has_scores else {"accept_score": worth})})
        put(self.folder / "data/testdata.yaml", {"on_reject": "continue", "grader_flags": "ignore_sample"})
        put(self.folder / "data/secret/testdata.yaml", {"grader_flags": "sum"})
        put(self.folder / "output_validators/check" / self.checker, self.code)
        put(self.folder / "problem.yaml", {"type": "scoring", "validation": "custom score" if has_scores else "custom"})

    def later(self):
        self.kattis_tests("test_group.yaml", lambda way, points, _: {"score_aggregation": way, "max_score": points})
        put(self.folder / "data/secret/test_group.yaml", {"max_score": sum(points for _, points, _ in self.groups)})
        put(self.folder / "output_validator" / self.checker, self.code)
        put(self.folder / "problem.yaml", {"type": "scoring", "problem_format_version": "2025-09"})


def try_kind(draw, kind, home):
    """Returns the number of targets on which every score had to be the same."""
    package, exact = Package(draw, home / "source", kind), 0
    marks = [{name: 4 if number == 0 else draw.choice([0, 1, 2, 3, 3, 4, 4]) for name, _ in package.tests}
             for number in range(4)]
    for number, own in enumerate(marks):
        put(home / f"s/{number}", "#!/bin/sh\nread -r x _\ncase $x in a) echo 4 ;; "
            + "".join(f"{name}) echo {mark} ;; " for name, mark in own.items()) + "esac\n")
    before = judge(package.folder, home / "s")
    for target, stand_in in JUDGES.items():
        # A title keeps a package of the target's own format from being copied.
        done = subprocess.run(["luckypipe", "convert", "--title=T", "--to", target, "-o", home / target,
                               package.folder], capture_output=True, check=False)
        if done.returncode == 2 and (target == "fps" or (kind in MAY_BE_REFUSED and target == "dmoj")):
            assert b"cannot be converted" in done.stderr, done.stderr
            continue
        assert done.returncode == 0, (home, target, done.stderr)
        own_judge = stand_in(home / target)
        after = [own_judge.score(lambda test, own=own: f"{own.get(test[0], 4)}\n") for own in marks]
        wanted = [before[str(number)][1] for number in range(len(marks))]
        has_warning = any(b": warning: " in line and not any(text in line for text in HARMLESS)
                          for line in done.stderr.splitlines())
        factor = 2 if b"multiplied by 2" in done.stderr else 1
        compared = 1 if has_warning else len(marks)
        assert [round(score / factor, 3) for score in after[:compared]] == wanted[:compared], (home, target, wanted, after)
        exact += not has_warning
    return exact


def main(seed, kinds):
    for kind in kinds:
        exact = try_kind(random.Random(f"{seed} {kind}"), kind, Path(f"{seed}-{kind}"))
        assert exact >= 2, f"{kind}: only {exact} targets had no warning"


if __name__ == "__main__":
    main(sys.argv[1], sys.argv[2:] or KINDS)
