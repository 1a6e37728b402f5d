"""mended.py SEED COUNT: mends random trees of links, inner archives, manifests and encodings.

Each tree can be mended, so mend must exit with 0, its copy must pass verify, and a second mend must
find nothing to change.  Of what lies beside a tree, no byte may reach the copy.
"""

import hashlib
import io
import os
import posixpath
import random
import subprocess
import sys
import tarfile
import zipfile
from pathlib import Path

INPUT, RIGHT, WRONG = b"2 4\n1\n4\n5\n9\n", b"4\nlucky\n8\nlucky\n", b"4\nlucky\n777\nlucky\n"
SECRET = b"a neighbour's marks"


def pack(tree, kind):
    """A tree maps names to bytes, or to (kind of link, name in the tree)."""
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") if kind == "zip" else tarfile.open(fileobj=data, mode="w") as archive:
        for name, content in tree.items():
            is_link = isinstance(content, tuple)
            if kind == "zip":
                info = zipfile.ZipInfo(name)
                info.create_system, info.external_attr = 3, (0o120777 if is_link else 0o100644) << 16
                archive.writestr(info, relative(content[1], name) if is_link else content)
                continue
            info = tarfile.TarInfo(name)
            if is_link:
                info.type = tarfile.SYMTYPE if content[0] == "soft" else tarfile.LNKTYPE
                info.linkname = relative(content[1], name) if content[0] == "soft" else content[1]
            info.size = 0 if is_link else len(content)
            archive.addfile(info, None if is_link else io.BytesIO(content))
    return data.getvalue()


def unpack(tree, root):
    for name, content in tree.items():
        path = root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        if isinstance(content, bytes):
            path.write_bytes(content)
        elif content[0] == "soft":
            path.symlink_to(relative(content[1], name))
        else:
            os.link(root / content[1], path)


def relative(target, name):
    return posixpath.relpath(target, posixpath.dirname(name))


def bytes_of(tree, name):
    return tree[name] if isinstance(tree[name], bytes) else bytes_of(tree, tree[name][1])


def fps(draw):
    encoding = draw.choice(["UTF-8", "ISO-8859-1"])
    answer = draw.choice(["", f'<test_output name="\xe9&amp;">{WRONG.decode()}</test_output>'])
    return (f'<?xml version="1.0" encoding="{encoding}"?><fps version="1.2"><item><title>t</title>'
            f'<test_input name="\xe9&amp;">{INPUT.decode()}</test_input>{answer}</item></fps>').encode(encoding)


def add_manifests(draw, tree):
    for folder in draw.sample(["a", "b/deep", "c", "\xe9"], draw.randrange(4)):
        names = [name for name in tree if draw.random() < 0.6 or name.endswith("SHA256SUMS")]
        tree[f"{folder}/SHA256SUMS"] = "".join(
            f"{hashlib.sha256(bytes_of(tree, name)).hexdigest()}  {posixpath.relpath(name, folder)}"
            + draw.choice(["\n", "\r\n"]) for name in names).encode()


def grow(draw, depth):
    tree = {}
    for number in range(draw.randint(1, 4)):
        stem = f"{draw.choice(['a', 'b/deep', 'c'])}/{number}"
        tree[stem + ".in"] = draw.choice([INPUT, INPUT.replace(b"\n", b"\r\n"), b"\xef\xbb\xbf" + INPUT])
        if draw.random() < 0.8:
            tree[stem + ".out"] = draw.choice([RIGHT, WRONG, b"\xef\xbb\xbf" + RIGHT])
    for number in range(draw.randrange(3) if depth > 0 else 0):
        kind = draw.choice(["zip", "tar", "xml"])
        tree[f"store/{number}.{kind}"] = fps(draw) if kind == "xml" else pack(grow(draw, depth - 1), kind)
    files = list(tree)
    for number, name in enumerate(draw.sample(files, draw.randrange(len(files) + 1))):
        partner = name[:-len(".out")] + ".in"
        for each in [partner, name] if name.endswith(".out") else [name]:
            tree[f"links/{number}{posixpath.splitext(each)[1]}"] = (draw.choice(["soft", "hard"]), each)
    add_manifests(draw, tree)
    return tree


def luckypipe(*arguments):
    done = subprocess.run(["luckypipe", *map(str, arguments)], capture_output=True, check=False)
    assert done.returncode == 0, (arguments, done.stdout, done.stderr)
    return done.stdout


def main(seed, count):
    for number in range(count):
        draw, home = random.Random(f"{seed} {number}"), Path(str(number))
        tree, kind = grow(draw, 2), draw.choice(["folder", "zip", "tar"])
        source, copy = home / f"source.{kind}", home / "copies" / draw.choice(["copy", "copy.tar", "copy.zip"])
        unpack({"private/marks": SECRET}, home)
        if kind == "folder":
            unpack(tree, source)
            (source / "beside").symlink_to(draw.choice(["..", "../private", "../private/marks"]))
        else:
            source.write_bytes(pack(tree, kind))
        luckypipe("mend", "-o", copy, source)
        luckypipe("verify", copy)
        assert luckypipe("mend", "--dry-run", copy) == b"", copy
        if copy.suffix == ".tar":
            assert SECRET not in copy.read_bytes()


main(int(sys.argv[1]), int(sys.argv[2]))
