"""Seeded packages of each judge, and solutions for them.  A test's input is one letter, which its answer repeats."""

import itertools
import json
import string
import subprocess

LETTERS = string.ascii_lowercase


def put(path, content):
    """JSON is YAML."""
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(content if isinstance(content, str) else json.dumps(content))


class Maker:
    """Each judge's method writes a package.  With `is_plain`, it has no setting but those of scoring."""

    def __init__(self, draw, folder, is_plain=False):
        self.draw, self.folder, self.is_plain, self.tests = draw, folder, is_plain, 0

    def maybe(self, chance=0.3, **settings):
        return {key: value for key, value in settings.items() if self.draw.random() < chance}

    def unusual(self, **settings):
        return {} if self.is_plain else self.maybe(0.2, **settings)

    def some(self, most=3):
        return range(self.draw.randint(1, most))

    def test(self, folder="", suffix="out", stem=None):
        letter = LETTERS[self.tests % len(LETTERS)]
        self.tests += 1
        stem = stem or str(self.tests)
        put(self.folder / folder / f"{stem}.in", letter + "\n")
        put(self.folder / folder / f"{stem}.{suffix}", f"{letter} 1.5\n")
        return f"{stem}.in", f"{stem}.{suffix}"

    def hydro(self):
        draw, subtasks = self.draw, []
        for number in draw.sample(range(1, 5), draw.randint(1, 4)):
            cases = [dict(zip(("input", "output"), self.test("testdata")), **self.maybe(0.15, score=draw.randint(1, 9)))
                     for _ in range(0 if subtasks and draw.random() < 0.1 else draw.randint(1, 3))]
            subtasks.append({"id": number, "cases": cases, **self.maybe(0.7, score=draw.choice([0, 10, 25, 100])),
                             **self.maybe(0.6, type=draw.choice(["min", "sum", "max"])),
                             **self.maybe(**{"if": draw.sample(range(1, 5), draw.randint(1, 2))})})
        checker = draw.choice([{"checker_type": "strict"}]
                              + [{"checker_type": "testlib", "checker": c} for c in ("wcmp", "lcmp")])
        put(self.folder / "testdata/config.yaml", {"subtasks": subtasks, **(checker if self.unusual(it=1) else {})})
        put(self.folder / "problem.yaml", {"title": "T"})

    def dmoj(self):
        def case(**settings):
            checker = self.draw.choice(["identical", "standard", {"name": "floats", "args": {"precision": 2}}])
            return dict(zip(("in", "out"), self.test()), **settings, **self.unusual(checker=checker))

        draw, cases, batches = self.draw, [], 0
        for _ in self.some(4):
            points = self.maybe(0.8, points=draw.choice([0, 5, 20, 20, 35]))
            if draw.random() < 0.5:
                cases.append(case(**points))
                continue
            needs = self.maybe(dependencies=[draw.randint(1, batches)]) if batches else {}
            cases.append({"batched": [case() for _ in self.some()], **points, **needs})
            batches += 1
        pretests = {"pretest_test_cases": [case()]} if draw.random() < 0.2 else {}
        put(self.folder / "init.yml", {"test_cases": cases + [case(points=7)], **pretests, **self.maybe(points=3)})

    def kattis_folder(self, folder, depth):
        draw = self.draw
        flags = [draw.choice(["sum", "sum", "min", "min", "max", "avg"]), draw.choice(["", "first_error", "always_accept"]),
                 draw.choice(["", "accept_if_any_accepted"])]
        put(self.folder / folder / "testdata.yaml", {
            **self.maybe(0.7, grader_flags=" ".join(flags), on_reject=draw.choice(["break", "continue", "continue"]),
                         accept_score=draw.choice([0, 5, 20, 30])), **self.maybe(0.1, reject_score=1),
            **self.unusual(output_validator_flags=draw.choice(
                ["case_sensitive", "space_change_sensitive", "float_tolerance 0.01"]))})
        for name in draw.sample(["1", "10", "2", "a", "b-1"], draw.randint(1, 3)):
            if depth > 0 and draw.random() < 0.5:
                self.kattis_folder(f"{folder}/{name}", depth - 1)
            else:
                self.test(folder, "ans", name)

    def kattis(self):
        put(self.folder / "problem.yaml", {"type": "scoring"})
        if self.draw.random() < 0.5:
            self.kattis_folder("data/sample", 0)
        self.kattis_folder("data/secret", 2)
        self.test("data/secret/z", "ans")
        put(self.folder / "data/secret/z/testdata.yaml", {"accept_score": 10})
        put(self.folder / "data/testdata.yaml", self.maybe(0.7, on_reject="continue"))

    def domjudge(self):
        self.kattis()
        put(self.folder / "domjudge-problem.ini", "timelimit = 1\n")
        put(self.folder / "data/testdata.yaml", {"on_reject": "continue"})

    def kattis_2025(self):
        put(self.folder / "problem.yaml", {"type": "scoring", "problem_format_version": "2025-09"})
        self.test("data/sample", "ans")
        earlier = ["sample"]
        for name, points in zip("abc", self.draw.choice([[100], [30, 70], [20, 20, 60]])):
            settings = {"max_score": points, **self.maybe(0.5, score_aggregation=self.draw.choice(["sum", "min"])),
                        **self.maybe(require_pass=self.draw.choice(earlier))}
            put(self.folder / f"data/secret/{name}/test_group.yaml", settings)
            earlier += [] if "score_aggregation" in settings else [f"secret/{name}"]
            for _ in self.some():
                self.test(f"data/secret/{name}", "ans")

    def luogu(self):
        put(self.folder / "config.yml", {
            self.test()[0]: {"score": points, "subtaskId": number}
            for number, points in enumerate(self.draw.choices([5, 10, 50], k=3)) for _ in self.some()})

    def qduoj(self):
        cases = [dict(zip(("input_name", "output_name"), self.test("testcase")), score=self.draw.randint(1, 50))
                 for _ in self.some(5)]
        put(self.folder / "problem.json", {"test_case_score": cases, "rule_type": "OI"})

    def fps(self):
        names = [f"{self.draw.choice('aabc')}.{n}[{self.draw.choice([5, 20, 60])}]" for n in self.some(5)]
        self.tests = len(names)
        put(self.folder / "fps.xml", "<fps><item>" + "".join(
            f'<test_input name="{name}">{letter}\n</test_input><test_output name="{name}">{letter} 1.5\n</test_output>'
            for name, letter in zip(names, LETTERS)) + "</item></fps>")


def put_solution(path, failed, form="%s 1.5"):
    put(path, f'#!/bin/sh\nread -r x\ncase {failed or "-"} in *$x*) x=0 ;; esac\nprintf "{form}\\n" $x\n')


def failures(draw, tests, count):
    """Sets of letters, as text: none, and then a few each."""
    letters = LETTERS[:tests]
    sizes = itertools.islice(itertools.cycle([1, 1, 2, len(letters) // 2]), count - 1)
    return [""] + ["".join(draw.sample(letters, min(size, len(letters)))) for size in sizes]


def judge(package, solutions):
    """Gives each solution's verdict, score and full marks, by its file's name."""
    done = subprocess.run(["luckypipe", "judge", "--run", "--no-sandbox", "-pother", "--report=jsonl", "-s", solutions,
                           package],
                          capture_output=True, check=False)
    assert done.returncode in (0, 1), (package, done.stderr)
    return {record["solution"].split("/")[-1]: (record["verdict"], round(record["score"], 3), round(record["out_of"], 3))
            for record in map(json.loads, done.stdout.splitlines()) if record["type"] == "solution"}
