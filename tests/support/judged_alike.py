"""judged_alike.py SEED ROUNDS: converts seeded packages of each judge for each other, and judges both.

Unless convert warns, every solution must keep its verdict and its score, and diff must find them alike.
Judges' default comparisons forgive different blanks, so solutions with odd ones count only from a judge to itself.
"""

import random
import subprocess
import sys
from pathlib import Path

from made_up import Maker, failures, judge, put_solution

SOURCES = ["hydro", "dmoj", "kattis", "kattis_2025", "domjudge", "luogu", "qduoj", "fps"]
TARGETS = ["hydro", "dmoj", "kattis", "domjudge", "luogu", "qduoj", "fps"]
# A limit that is dropped says nothing of the scores, and those of these solutions do not depend on it.
HARMLESS = [b"limit of", b"only from version 10", b"dropped: the title"]


def differences(old, new):
    done = subprocess.run(["luckypipe", "diff", "-q", old, new], capture_output=True, check=False, text=True)
    assert done.returncode < 2, done.stderr
    return {line.split()[0] for line in done.stdout.splitlines()}


def try_package(draw, origin, home):
    """Returns for which targets there was no warning."""
    maker, silent = Maker(draw, home / "source"), []
    getattr(maker, origin)()
    for number, failed in enumerate(failures(draw, maker.tests, 6)):
        put_solution(home / f"s/{number}", failed)
    put_solution(home / "s/near", "", "%s 1.501")
    put_solution(home / "s/padded", "", "%s 1.5 ")
    before = judge(maker.folder, home / "s")
    for target in TARGETS:
        # A title keeps a package of the target's own format from being copied.
        options = ["--title=T"] if draw.random() < 0.7 else []
        done = subprocess.run(["luckypipe", "convert", "-p", "other", *options, "--to", target, "-o", home / target,
                               maker.folder],
                              capture_output=True, check=False)
        if done.returncode == 2 and b"a tolerance" in done.stderr:
            continue
        assert done.returncode == 0, (home, target, done.stderr)
        after = judge(home / target, home / "s")
        lost = differences(maker.folder, home / target)
        assert not lost & {"added", "removed", "input", "answer"}, (home, target, lost)
        if any(b": warning: " in line and not any(text in line for text in HARMLESS) for line in done.stderr.splitlines()):
            continue
        changed = {name: (before[name], after[name]) for name in before
                   if before[name] != after[name] and (name != "padded" or target == origin)}
        assert not changed, (home, target, changed)
        assert lost <= {"renamed", "limits", "file"}, (home, target, lost)
        silent.append(target)
    return silent


def main(seed, rounds):
    compared = 0
    for number in range(rounds):
        for origin in SOURCES:
            silent = try_package(random.Random(f"{seed} {number} {origin}"), origin, Path(f"{number}-{origin}"))
            assert origin not in ("kattis", "dmoj", "luogu", "qduoj") or origin in silent, f"{number}-{origin} to itself"
            compared += len(silent)
    print(compared, "of", rounds * len(SOURCES) * len(TARGETS), "conversions had no warning, and were compared")
    assert compared > rounds * len(SOURCES)


main(int(sys.argv[1]), int(sys.argv[2]))
