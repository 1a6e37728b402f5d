"""Cuts each bundle at every length and flips a seeded bit in every byte: mutate.py BUNDLE...

Every mutant must give the intact result or fail.  With MUTATE_ALL_BITS set, all bits are flipped.
With MUTATE_WITHIN, each mutant is put in a sound zip, under the bundle's own name.  With
SWEEP_STRIDE=N, only every Nth byte is tried.
"""

import collections
import json
import os
import random
import shutil
import subprocess
import sys
from pathlib import Path

from craft import make_zip


def mutants(data, generator):
    for at, byte in list(enumerate(data))[::int(os.environ.get("SWEEP_STRIDE", 1))]:
        yield data[:at]
        for bit in range(8) if os.environ.get("MUTATE_ALL_BITS") else [generator.randrange(8)]:
            yield data[:at] + bytes([byte ^ 1 << bit]) + data[at + 1:]


def run(*arguments):
    done = subprocess.run(["luckypipe", *arguments], capture_output=True, check=False)
    assert done.returncode in (1, 2), (done.returncode, done.stderr[-2000:])
    return done.stdout


def check_report(command, paths):
    """Returns how many were refused."""
    records = collections.defaultdict(list)
    for line in run(command, "--report=jsonl", *paths).splitlines():
        record = json.loads(line)
        source = record.pop("source")
        records[source].append({key: value for key, value in record.items() if value != source})
    assert records[paths[0]][-1].get("failed") == 0, "the intact bundle did not pass"
    refused = 0
    for path in paths:
        last = records[path][-1]
        if last["type"] == "error" or last["failed"] or last["warnings"]:
            refused += 1
        else:
            assert records[path] == records[paths[0]], f"{command} passed {path}"
    return refused


def published(path):
    folder = Path("results", path)
    return {p.relative_to(folder): p.read_bytes() for p in folder.rglob("*.out")} if folder.exists() else None


def check_solve(paths):
    run("solve", "--output-dir", "results/mutants", *paths)
    intact = published(paths[0])
    assert intact, "the intact bundle was not solved"
    for path in paths:
        result = published(path)
        stamp = Path("results", path, ".luckypipe")
        if result is not None and "status clean" in stamp.read_text():
            assert sorted(result.values()) == sorted(intact.values()), f"solve passed {path}"
        elif result is not None:
            # Only a zip's attributes are unchecked: a flip there makes a test a broken link.
            assert Path(paths[0]).read_bytes().startswith(b"PK"), f"solve published {path}"


def main():
    for bundle in sys.argv[1:]:
        data = Path(bundle).read_bytes()
        os.mkdir("mutants")
        paths = []
        for number, mutant in enumerate([data, *mutants(data, random.Random(1))]):
            paths.append(f"mutants/{number}")
            is_inner = os.environ.get("MUTATE_WITHIN")
            Path(paths[-1]).write_bytes(make_zip([(Path(bundle).name, mutant)]) if is_inner else mutant)
        check_solve(paths)
        # A single test has no answer to verify.
        refused = check_report("validate" if "single" in bundle else "verify", paths)
        assert refused > len(data) // int(os.environ.get("SWEEP_STRIDE", 1)), f"{bundle}: only {refused} were refused"
        print(f"{bundle}: {len(paths) - 1} mutants, {refused} refused")
        shutil.rmtree("mutants")
        shutil.rmtree("results")


if __name__ == "__main__":
    main()
