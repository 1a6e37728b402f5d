"""Holds seeded tars full of links to what GNU tar unpacks from them: extraction.py COUNT

Each test must get the answer of its unpacked file or a named failure, and nearly always the former.
"""

import os
import random
import subprocess
import sys
import tarfile
from pathlib import Path

from craft import make_tar

FILES = ["blob", "d/blob", "d/e/blob", "1.in", "d/2.in"]
ALIASES = ["l", "d/l"]
TARGETS = ["blob", "../blob", "d/blob", "l/blob", "l/../blob", "l/e/blob", "e/blob", "1.in", "../1.in", "2.in",
           "./d//2.in", "l", "d", "d/e", "e", "..", "blob/", "none/../blob"]


def random_members(generator):
    members = [("d/e", "", tarfile.DIRTYPE)]
    names = generator.choices(FILES[:3], k=4) + ALIASES + FILES[3:] + ["3.in", "d/4.in", "d/e/5.in"]
    generator.shuffle(names)
    for number, name in enumerate(names):
        earlier = [member[0] for member in members[1:] if member[0] != name]
        kind = generator.random()
        if name in FILES and (name.endswith("blob") or kind < 0.4):
            members.append((name, b"%d 1\n1\n" % (number + 2) ** 2))
        elif kind < 0.7 or not earlier:
            members.append((name, generator.choice(TARGETS), tarfile.SYMTYPE))
        else:
            members.append((name, generator.choice(earlier), tarfile.LNKTYPE))
    return members


def unpacked_answer(root, name):
    path = root / name
    if not path.is_file() or root.resolve() not in path.resolve().parents:
        return None
    return path.read_bytes().split()[0] + b"\n"


def main():
    generator = random.Random(9)
    answered = refused = 0
    for number in range(int(sys.argv[1])):
        members = random_members(generator)
        bundle, root, result = f"{number}.tar", Path(f"unpacked/{number}/root"), Path(f"results/{number}")
        Path(bundle).write_bytes(make_tar(members))
        os.makedirs(root)
        subprocess.run(["tar", "-xf", bundle, "-C", root], check=True)
        stored = subprocess.run(["luckypipe", "solve", "-o", result, bundle], capture_output=True, check=False)
        printed = subprocess.run(["luckypipe", "solve", bundle], capture_output=True, check=False)
        assert stored.returncode == printed.returncode in (0, 1), (members, stored.stderr)
        answers = b""
        for name in (member[0] for member in members if member[0].endswith(".in")):
            wanted, path = unpacked_answer(root, name), result / (name[:-2] + "out")
            if path.exists():
                assert path.read_bytes() == wanted, (members, name)
                answers += wanted
                answered += 1
            elif not (root / name).is_dir():
                assert f":{name}: a link".encode() in stored.stderr and stored.returncode == 1, (members, name)
                refused += wanted is not None
            elif f":{name}: ".encode() in stored.stderr:
                assert stored.returncode == 1, (members, name)
        # A link to a folder gives the tests in it further names.
        every = {str(path.relative_to(result)): path.read_bytes() for path in result.rglob("*.out")}
        assert all(text == unpacked_answer(root, name[:-3] + "in") for name, text in every.items()), members
        assert sorted(printed.stdout.splitlines(keepends=True)) == sorted(every.values()), members
        assert printed.stdout == answers or len(every) > answers.count(b"\n"), members
    assert refused == 0 and answered > int(sys.argv[1]), (answered, refused)


if __name__ == "__main__":
    main()
