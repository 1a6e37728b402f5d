"""Writes the archives that ordinary tools will not: craft.py KIND FILE."""

import gzip
import io
import random
import stat
import struct
import sys
import tarfile
import warnings
import zipfile
import zlib

INPUT = b"2 4\n1\n4\n5\n9\n"
ANSWER = b"4\nlucky\n8\nlucky\n"
PAIRS = [("1.in", INPUT), ("1.out", ANSWER), ("2.in", b"abcd 1\n2\nca\nbd\n"), ("2.out", b"1 LUCKY\n")]
UNSAFE = ["../up.in", "/root.in", "a/../../deep.in", "C:/drive.in"]
REPEATED = [("1.in", INPUT), ("1.out", ANSWER), ("./1.in", b"1 1\n7\n"), ("1.IN", b"1 1\n7\n")]


def make_zip(members, method=zipfile.ZIP_DEFLATED, system=3):
    """A member is (name, bytes) or (name, bytes, file type)."""
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w") as archive:
        for name, data, *kind in members:
            info = zipfile.ZipInfo(name)
            info.create_system = system
            info.external_attr = ((kind[0] if kind else stat.S_IFREG) | 0o644) << 16
            archive.writestr(info, data, method)
    return out.getvalue()


def make_tar(members, dialect=tarfile.PAX_FORMAT):
    """A member is (name, bytes) or (name, link target, tar type)."""
    out = io.BytesIO()
    with tarfile.open(fileobj=out, mode="w", format=dialect, errors="surrogateescape") as archive:
        for name, data, *kind in members:
            info = tarfile.TarInfo(name)
            if kind:
                info.type, info.linkname = kind[0], data
            else:
                info.size = len(data)
            archive.addfile(info, None if kind else io.BytesIO(data))
    return out.getvalue()


def patch(data, at, new):
    return data[:at] + new + data[at + len(new):]


def central(data, offset, new):
    """Overwrites a field of the first entry in the central directory."""
    return patch(data, data.index(b"PK\1\2") + offset, new)


def raw_names(names, system):
    """Python would encode the names, so stand-ins of the same length are swapped afterwards."""
    stand_ins = [chr(ord("Q") + i) * len(name) for i, name in enumerate(names)]
    members = [(s + end, data) for s in stand_ins for end, data in ((".in", INPUT), (".out", ANSWER))]
    data = make_zip(members, system=system)
    for stand_in, name in zip(stand_ins, names):
        data = data.replace(stand_in.encode() + b".", name + b".")
    return data


def zip64():
    zipfile.ZIP64_LIMIT = zipfile.ZIP_FILECOUNT_LIMIT = 1
    return make_zip(PAIRS)


def too_many():
    data = zip64()
    data = patch(data, data.index(b"PK\6\6") + 24, struct.pack("<QQ", 5000001, 5000001))
    return patch(data, data.index(b"PK\5\6") + 8, b"\xff" * 4)


def undercounted():
    data = make_zip(PAIRS)
    return patch(data, data.index(b"PK\5\6") + 8, struct.pack("<HH", 2, 2))


def overlapping():
    data = make_zip([("1.in", INPUT)])
    start, end = data.index(b"PK\1\2"), data.index(b"PK\5\6")
    record = patch(data[end:], 8, struct.pack("<HHI", 9, 9, 9 * (end - start)))
    return data[:start] + data[start:end] * 9 + record


def many_headers():
    """Five million and one folders; the gzip members are all alike, so this is quick."""
    folder = make_tar([("d", "", tarfile.DIRTYPE)])[:512]
    return gzip.compress(folder * 10000) * 501


def long_header():
    """A gzip header with every optional field, longer than the program's read buffer."""
    plain = make_tar(PAIRS)
    header = b"\x1f\x8b\x08\x1e" + bytes(6) + struct.pack("<H", 65535) + b"x" * 65535
    header += b"n" * 40000 + b"\0" + b"c" * 40000 + b"\0"
    return header + struct.pack("<H", zlib.crc32(header) & 0xFFFF) + gzip.compress(plain)[10:]


def wrapped_count(saturated):
    """More than 65,535 members without zip64, as Java 6 and macOS write them."""
    data = make_zip(PAIRS + [(f"__MACOSX/{i}", b"") for i in range(65536)], zipfile.ZIP_STORED)
    count = 0xFFFF if saturated else len(PAIRS)
    return data[:data.rindex(b"PK\6\6")] + patch(data[-22:], 8, struct.pack("<HH", count, count))


def unicode_paths(stale=False):
    """A code page without these characters gives every test the same stored name."""
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w") as archive:
        for name, data in PAIRS:
            info = zipfile.ZipInfo("_" + name[1:])
            real = ("甲乙"[int(name[0]) - 1] + name[1:]).encode()
            crc = zlib.crc32(info.filename.encode()) + stale
            info.extra = struct.pack("<HHBI", 0x7075, 5 + len(real), 1, crc) + real
            archive.writestr(info, data, zipfile.ZIP_DEFLATED)
    return out.getvalue()


class Pipe(io.BytesIO):
    """zipfile cannot go back in this, so it writes the sizes after the data."""

    def seek(self, *_):
        raise OSError


def with_descriptors(method):
    out = Pipe()
    with zipfile.ZipFile(out, "w", method) as archive:
        for name, data in PAIRS + [("empty", b"")]:
            archive.writestr(name, data)
    return out.getvalue()


def sparse_map():
    info = tarfile.TarInfo("junk")
    body = b"3000000\n" + b"0\n0\n" * 3000000
    body += bytes(-len(body) % 512)
    info.size = len(body)
    info.pax_headers = {"GNU.sparse.major": "1", "GNU.sparse.minor": "0", "GNU.sparse.realsize": "0"}
    return gzip.compress(make_tar(PAIRS)[:4096] + info.tobuf(tarfile.PAX_FORMAT) + body + bytes(1024))


def links(hard, soft):
    return [
        ("ahead.in", "1.in", soft), ("ahead.out", "1.out", soft),
        ("blob", INPUT), ("1.in", INPUT), ("1.out", ANSWER),
        ("hard.in", "1.in", hard), ("hard.out", "1.out", hard),
        ("sub/chain.in", "../hard.in", soft), ("sub/chain.out", "./../1.out", soft),
        ("stored.in", "blob", soft), ("stored.out", ANSWER),
    ]


def bad_links(soft):
    return PAIRS[:2] + [("gone.in", "nothing.in", soft), ("outside.in", "/etc/hostname", soft),
                        ("up.in", "../1.in", soft), ("loop.in", "loop.in", soft)]


def many_links(kind):
    large = [("a.in", b"2 300000\n" + b"1\n" * 300000), ("a.out", b"4\n" * 299999 + b"5\n")]
    return large + [(f"{i}.{end}", f"a.{end}", kind) for i in range(20000) for end in ("in", "out")]


def crossed_links():
    """Twenty inputs, each with each of twenty answers that are wrong at the very end."""
    files = [(f"{end}{i}", data) for i in range(20) for end, data in
             (("q", b"2 150000\n" + b"1\n" * 150000), ("r", b"4\n" * 149999 + b"5\n"))]
    return make_tar(files + [(f"{i}-{j}.{end}", target, tarfile.LNKTYPE) for i in range(20) for j in range(20)
                             for end, target in (("in", f"q{i}"), ("out", f"r{j}"))])


def colliding_names():
    """65,536 names with one 32-bit FNV-1a hash: 16 pairs of blocks, either of which leads to the same state."""
    generator, state, names = random.Random(1), 2166136261, [""]
    for _ in range(16):
        seen = {}
        while True:
            block, after = f"{generator.getrandbits(32):08x}", state
            for byte in block.encode():
                after = (after ^ byte) * 16777619 & 0xFFFFFFFF
            if seen.setdefault(after, block) != block:
                break
        state, names = after, [name + each for name in names for each in (block, seen[after])]
    return make_zip([(name + ".in", FOUR) for name in names], zipfile.ZIP_STORED)


def bomb():
    """Sixteen gigabytes of zeros, three levels down."""
    data = make_zip([("zeros", bytes(4 << 20))])
    for _ in range(3):
        data = make_zip([(f"{i}.zip", data) for i in range(16)])
    return data


HARD, SOFT = tarfile.LNKTYPE, tarfile.SYMTYPE
FOUR, SIXTEEN = b"2 1\n1\n", b"16 1\n1\n"

KINDS = {
    "zip-python": lambda: make_zip(PAIRS),
    "zip-stored": lambda: make_zip(PAIRS, zipfile.ZIP_STORED),
    "zip-bzip2": lambda: make_zip(PAIRS, zipfile.ZIP_BZIP2),
    "zip-lzma": lambda: make_zip(PAIRS, zipfile.ZIP_LZMA),
    "zip-zip64": zip64,
    "zip-links": lambda: make_zip(links(stat.S_IFLNK, stat.S_IFLNK)),
    "zip-bad-links": lambda: make_zip(bad_links(stat.S_IFLNK)),
    "zip-windows": lambda: raw_names([b"Set A\\t1", "数据\\t2".encode()], 0),
    "zip-gbk": lambda: raw_names([b"\xb2\xe2\xca\xd41", b"\xd6\x5c2", b"\xd6\x5c\\3"], 0),
    "zip-utf8": lambda: make_zip([("数据/é.in", INPUT), ("数据/é.out", ANSWER)]),
    "zip-unsafe": lambda: make_zip(PAIRS + [(name, INPUT) for name in UNSAFE]),
    "zip-repeated": lambda: make_zip(REPEATED),
    "zip-long-name": lambda: make_zip(PAIRS + [("d/" * 2000 + "1.in", INPUT)]),
    "zip-too-many": too_many,
    "zip-undercounted": undercounted,
    "zip-overlapping": overlapping,
    "zip-folder-bit": lambda: central(make_zip(PAIRS), 38, struct.pack("<I", stat.S_IFDIR << 16)),
    "zip-renamed": lambda: central(make_zip(PAIRS), 46, b"1.io"),
    "zip-signature": lambda: make_zip(PAIRS).replace(b"PK\3\4", b"PK\3\5").replace(b"PK\3\5", b"PK\3\4", 1),
    "zip-stored-flip": lambda: make_zip(PAIRS, zipfile.ZIP_STORED).replace(b"5\n9", b"7\n9"),
    "zip-junk-flip": lambda: make_zip(PAIRS + [("notes", b"abcdef")], zipfile.ZIP_STORED).replace(b"abcdef", b"abcdeg"),
    "zip-encrypted": lambda: central(make_zip(PAIRS), 8, b"\1"),
    "zip-deflate64": lambda: patch(central(make_zip(PAIRS), 10, b"\x09"), 8, b"\x09"),
    "zip-implode": lambda: patch(central(make_zip(PAIRS), 10, b"\x06"), 8, b"\x06"),
    "zip-count-wrapped": lambda: wrapped_count(False),
    "zip-count-saturated": lambda: wrapped_count(True),
    "zip-unicode": unicode_paths,
    "zip-unicode-stale": lambda: unicode_paths(stale=True),
    "zip-unicode-flip": lambda: unicode_paths().replace("甲.in".encode(), "甲.io".encode(), 1),
    "zip-piped-bzip2": lambda: with_descriptors(zipfile.ZIP_BZIP2),
    "zip-piped-lzma": lambda: with_descriptors(zipfile.ZIP_LZMA),
    "tar-sparse-map": sparse_map,
    "tar-long-pax": lambda: make_tar(PAIRS + [("n" * 1500000, b"")]),
    "tar-signature-names": lambda: make_tar([("PK\3\4", b"")] + PAIRS),
    "tar-python": lambda: make_tar(PAIRS),
    "tar-links": lambda: make_tar(links(tarfile.LNKTYPE, tarfile.SYMTYPE)),
    "tar-bad-links": lambda: make_tar(bad_links(tarfile.SYMTYPE)),
    "tar-replaced": lambda: make_tar([("blob", FOUR), ("1.in", "blob", HARD), ("2.in", "blob", SOFT),
                                      ("blob", SIXTEEN), ("3.in", "blob", HARD)]),
    "tar-chain": lambda: make_tar([("data.txt", ANSWER.replace(b"8", b"777")), ("1.in", INPUT), ("1.ans", ANSWER),
                                   ("1.out", "data.txt", SOFT), ("2.in", INPUT), ("2.out", "1.out", SOFT)]),
    "tar-through-link": lambda: make_tar([("a/blob", FOUR), ("b", "a", SOFT), ("b/blob", SIXTEEN),
                                          ("1.in", "a/blob", SOFT)]),
    "tar-many-links": lambda: make_tar(many_links(HARD)),
    "zip-many-links": lambda: make_zip(many_links(stat.S_IFLNK), zipfile.ZIP_STORED),
    "tar-many-dangling": lambda: make_tar(PAIRS[:1] + [(f"x{i}.in", "nothing", SOFT) for i in range(30000)]),
    "tar-crossed-links": crossed_links,
    "tar-fifo": lambda: make_tar(PAIRS + [("pipe.in", "", tarfile.FIFOTYPE)]),
    "tar-names": lambda: make_tar([(n + ".in", INPUT) for n in ("数据", "e\u0301", "\udcd6\\2")]),
    "tar-unsafe": lambda: make_tar(PAIRS + [(name, INPUT) for name in UNSAFE]),
    "tar-repeated": lambda: make_tar(REPEATED),
    "tar-long-name": lambda: make_tar(PAIRS + [("d/" * 2000 + "1.in", INPUT)]),
    "tar-long-part": lambda: make_tar(PAIRS + [("n" * 300 + ".in", INPUT)]),
    "tar-bad-pax": lambda: make_tar(PAIRS + [("é.in", INPUT)]).replace(b"14 path=", b"99 path="),
    "tar-many-malformed": lambda: make_tar([(f"{i}.in", b"2 1\nx\n") for i in range(3000)]),
    "tar-too-many": many_headers,
    "zip-colliding": colliding_names,
    "zip-bomb": bomb,
    "tar-linked-lists": lambda: make_tar([("init.yml", b"test_cases:\n" + b"- in: absent\n" * 20000)]
                                         + [(f"{i}/init.yml", "init.yml", HARD) for i in range(5000)]),
    "noise": lambda: random.Random(1).randbytes(200000),
    "gzip-long-header": long_header,
}

if __name__ == "__main__":
    warnings.simplefilter("ignore")
    with open(sys.argv[2], "wb") as file:
        file.write(KINDS[sys.argv[1]]())
