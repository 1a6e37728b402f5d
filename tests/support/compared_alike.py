"""compared_alike.py SEED COUNT: holds verify, mend, convert and judge to one comparison.

Under each rule, a seeded text is an archived answer that verify passes, mend leaves and convert takes,
just if judge accepts it as an output.  The first three go by forms, and judge by the comparator.
"""

import json
import random
import subprocess
import sys
from pathlib import Path

INPUT, RIGHT = "ab 1\n2\nab\nzz\n", "1 LUCKY\n"
BLANKS = [" ", " ", "\n", "\n", "\r\n", "\t", "\r", "\f", "\x1a"]
# A package's files but for its tests, which are data/secret/N.in and .ans; and options.
RULES = [({}, ["--compare", mode]) for mode in ("tokens", "lines", "exact")] + [({}, ["--tolerance", "0.01"])] + [
    ({"problem.yaml": f"validator_flags: {flags}"}, [])
    for flags in ("", "case_sensitive", "space_change_sensitive", "float_tolerance 0.01 space_change_sensitive")
] + [({"data/secret/config.yaml": settings}, []) for settings in (
    "time: 1s", "checker_type: strict",
    *(f"{{checker_type: testlib, checker: {name}}}" for name in ("wcmp", "lcmp", "fcmp")))]


def make_text(draw):
    def gap(usual):
        return usual if draw.random() < 0.6 else "".join(draw.choices(BLANKS, k=draw.randint(0, 3)))

    return (draw.choice([""] * 9 + ["\ufeff"]) + gap("") + draw.choice(["1"] * 6 + ["1.001", "2"]) + gap(" ")
            + draw.choice(["LUCKY"] * 6 + ["lucky"]) + gap("\n"))


def put(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text.encode())


def luckypipe(*arguments):
    done = subprocess.run(["luckypipe", *map(str, arguments), "-p", "lucky-draw"], capture_output=True, check=False)
    assert done.returncode in (0, 1), (arguments, done.stderr)
    return done


def records(done, kind):
    return [record for record in map(json.loads, done.stdout.splitlines()) if record["type"] == kind]


def try_rule(home, files, options, texts):
    for name, text in files.items():
        put(home / "one" / name, text)
        put(home / "all" / name, text)
    for package, answers in ("one", [RIGHT]), ("all", texts):
        for number, text in enumerate(answers):
            put(home / package / f"data/secret/{number}.in", INPUT)
            put(home / package / f"data/secret/{number}.ans", text)
    judged = luckypipe("judge", "--no-sandbox", "--report=jsonl", "-s", "solutions", home / "one", *options)
    rejected = {Path(each["solution"]).name for each in records(judged, "solution") if each["verdict"] != "AC"}
    assert 0 < len(rejected) < len(texts), (home, rejected)

    verified = records(luckypipe("verify", "--report=jsonl", home / "all", *options), "test")
    found = {"verify": {Path(each["test"]).stem for each in verified if each["status"] == "failed"}}
    mended = luckypipe("mend", "--dry-run", home / "all", *options).stdout.decode()
    found["mend"] = {str(n) for n in range(len(texts)) if f"/{n}.ans: answer rewritten" in mended}
    if "--compare" not in options:
        converted = luckypipe("convert", "--to=plain", "--dry-run", home / "all", *options).stderr.decode()
        found["convert"] = {str(n) for n in range(len(texts)) if f"/{n}.ans" in converted}
    for command, failed in found.items():
        assert failed == rejected, (home, command, [texts[int(number)] for number in failed ^ rejected])


def main(seed, count):
    draw = random.Random(seed)
    texts = [RIGHT] + [make_text(draw) for _ in range(count)]
    for number, text in enumerate(texts):
        escaped = "".join(f"\\{byte:03o}" for byte in text.encode())
        put(Path("solutions", str(number)), f"#!/bin/sh\nprintf '{escaped}'\n")
    for number, (files, options) in enumerate(RULES):
        try_rule(Path(str(number)), files, options, texts)


main(int(sys.argv[1]), int(sys.argv[2]))
