"""The benchmark: `make bench`, or `make bench BENCH='PATTERN...'` for the rows that match.

Each row times two commands in turn and reports the ratio of their median wall times.  Inputs and
results lie on tmpfs; every result is checked against tests/support/solution.  Exits 1 if a result
is wrong, and marks, but does not fail on, a missed target.

BENCH_DIR (default /dev/shm) needs 10 GB.  BENCH_RUNS (default 15) is the number of pairs.
BENCH_RELEASED names a commit to build and measure in the same turns (default: the last release;
empty for none).  With BENCH_KEEP set, the corpora are kept for the next run.  rapidgzip is
measured as a peer if it is on the PATH.  BENCH_TESTLIB names a folder with testlib.h, which is not
shipped; without it, the row that needs it is left out.
"""

import json
import os
import platform
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import corpora
from corpora import shell

BUILD = Path.cwd()
SOURCE = Path(__file__).resolve().parents[2]
TMPFS = Path(os.environ.get("BENCH_DIR", "/dev/shm"))
RUNS = int(os.environ.get("BENCH_RUNS", "15"))
RELEASED = os.environ.get("BENCH_RELEASED", "8ee0bad" if (SOURCE / ".git").exists() else "")
ONE_CORE = f"taskset -c {min(os.sched_getaffinity(0))}"
AUDIT = "luckypipe audit -q -j2 lucky.tar.gz 2>/dev/null; [ $? = 1 ]"
NO_SHA = "OPENSSL_ia32cap=:~0x20000000 "
BOTH = "igzip -t {}.tar.gz & igzip -t {}.tar.gz; wait"
BASELINE = ("mkdir out && tar -xzf {0} -C out && cd out && "
            "ls | xargs -P2 -n1 sh -c 'solution <$0 >${{0%.in}}.out' && sha256sum *.out >SHA256SUMS")


def digests(text):
    return sorted(line.split()[0] for line in text.splitlines())


def check(corpus):
    """Compares the answers on disk, if any, and the manifest with the plain solution's."""
    wanted = digests(Path(corpus + ".sums").read_text())
    if Path("out").exists():
        shell("find out -name SHA256SUMS -execdir sha256sum --quiet -c {} ';' | { ! grep .; }")
        listed = "".join(path.read_text() for path in Path("out").rglob("SHA256SUMS"))
    else:
        listed = Path("stdout").read_text()
    if digests(listed) != wanted:
        sys.exit(f"wrong answers for {corpus}")


def run(command):
    shutil.rmtree("out", ignore_errors=True)
    with open("stdout", "wb") as out:
        start = time.perf_counter()
        subprocess.run(command, shell=True, check=True, stdout=out)
        return time.perf_counter() - start


def as_released(command):
    return f"export PATH=$PWD/released:$PATH; {command}"


def ratio(ours, theirs, target=None, corpus=None, per_byte=None, is_new=False):
    """`corpus` names the right answers, for a command that gives answers."""
    run(theirs)
    run(ours)
    if corpus:
        check(corpus)
    commands = [ours, theirs]
    if RELEASED and not is_new:
        commands += [as_released(ours)] + [as_released(theirs)] * ("luckypipe" in theirs)
    times = [[run(command) for command in commands] for _ in range(RUNS)]
    mine, other, *released = (statistics.median(column) for column in zip(*times))
    scale = os.path.getsize(per_byte[1]) / os.path.getsize(per_byte[0]) if per_byte else 1
    value = scale * mine / other
    before = f"{scale * released[0] / [*released, other][1]:.2f}" if released else ""
    return f"{mine:.3f} s", f"{other:.3f} s", f"{value:.2f}", before, verdict(value, target)


def verdict(value, target):
    return "" if target is None else f"{target:g}" + (" MISSED" if value > target else "")


def peak_mib(arguments, before=""):
    run(f"{before} /usr/bin/time -q -o peak -f %M luckypipe {arguments}")
    return int(Path("peak").read_text()) / 1024


def released_peak(arguments, before=""):
    return f"{peak_mib(arguments, as_released(before)):.1f} MiB" if RELEASED else ""


def memory(arguments, members=0, corpus=None, setting=""):
    peak = peak_mib(arguments, setting)
    if corpus:
        check(corpus)
    before = released_peak(arguments, setting)
    return f"{peak:.1f} MiB", "", "", before, verdict(peak, round(48 + members * 256 / 2**20))


def own_memory(arguments, status=0):
    """Without the compilers and programs that it starts."""
    process, peak = subprocess.Popen(["luckypipe", *arguments.split()], stdout=subprocess.DEVNULL), 0
    while process.poll() is None:
        peak = max([peak, *map(int, re.findall(r"VmHWM:\s*(\d+)", Path(f"/proc/{process.pid}/status").read_text()))])
        time.sleep(0.02)
    if process.returncode != status:
        sys.exit(f"{arguments} failed")
    return f"{peak / 1024:.1f} MiB", "", "", "", verdict(peak / 1024, 48)


def copy_memory(arguments):
    cells = memory(arguments + " -q -j2 2>/dev/null")
    shell("luckypipe verify -q --strict out")
    shutil.rmtree("out")
    return cells


def judging(option, target):
    shell(r"""rm -rf class generated; mkdir class; luckypipe generate -q -p lucky-number -o generated
              for n in {1..20}; do strip -o class/$n $(command -v solution); done""")
    loop = ("for s in class/*; do for t in generated/*.in; do echo $s $t; done; done | "
            "xargs -P2 -L1 sh -c 'timeout 1 $0 <$1 | cmp -s - ${1%.in}.out'")
    return ratio(f"luckypipe judge -q -j2 {option} -s class generated", loop, target)


def without_namespaces(solutions, tests):
    """Each run is of a program that ends at once, so all the time is the isolation's."""
    shell(f"""rm -rf quick; mkdir -p quick/{{class,tests}}
              echo 'int main(void) {{ return 0; }}' | cc -O2 -xc -o quick/true -
              for n in {{1..{solutions}}}; do cp quick/true quick/class/$n; done
              for n in {{1..{tests}}}; do echo $n >quick/tests/$n.in; : >quick/tests/$n.out; done""")
    command = "luckypipe judge -q -j2 --archived --report jsonl -s quick/class quick/tests | grep isolation.:.{}"
    return ratio("container " + command.format("landlock"), command.format("bubblewrap"), 1, is_new=True)


def large_class():
    """Each student has two solutions of their own, and gets a mark and a page."""
    shell(r"""rm -rf course; mkdir -p course/problems/{sum,twice}; cd course
              for n in 1 2; do for p in sum twice; do echo $n | tee problems/$p/$n.{in,out}; done; done
              echo 'Identifier,Full name,Grade,Maximum Grade' >sheet.csv
              for n in {1..400}; do
                  own="400/Student ${n}_${n}_assignsubmission_file"; mkdir -p "$own" 40
                  printf '# %s\nprint(input())\n' $n | tee "$own"/{sum,twice}.py
                  echo "Participant $n,Student $n,,10.00" >>sheet.csv
                  ((n > 40)) || cp -r "$own" 40
              done""")
    command = ("luckypipe judge --class -q -j2 -s course/{0} --report csv --gradebook course/sheet.csv --feedback out "
               "course/problems | grep -c 10.00,10.00 | grep -x {0}")
    return ratio(command.format(400), command.format(40), 12, is_new=True)


def search_arguments(seconds):
    """The package has a validator, two accepted solutions and a survivor, all in C, and nothing to find."""
    shell(r"""rm -rf sound; mkdir -p sound/{data/secret,input_validators,submissions/{accepted,wrong_answer}}; cd sound
              echo 'name: Sum' >problem.yaml; printf '3\n5 1 4\n' >data/secret/1.in; echo 10 >data/secret/1.ans
              echo '#include <stdio.h>
                    int main(void) { long n, x; if (scanf("%ld", &n) != 1 || n < 1 || n > 1000 || getchar() != 10) return 43;
                        while (n--) if (scanf("%ld", &x) != 1 || x < 1 || x > 1e9 || getchar() != (n ? 32 : 10)) return 43;
                        return getchar() == EOF ? 42 : 43; }' >input_validators/v.c
              for name in accepted/a accepted/b wrong_answer/c; do
                  echo '#include <stdio.h>
                        int main(void) { long x, sum = 0; scanf("%*d"); while (scanf("%ld", &x) == 1) sum += x;
                            printf("%ld\n", sum); }' >submissions/$name.c
              done""")
    return f"audit --run -q -j2 --search {seconds} --report jsonl sound"


def searching():
    """Gives the inputs judged in a second, and the seconds by which the whole command outlasts the 10 given."""
    command, rates, overruns = f"luckypipe {search_arguments(10)} 2>/dev/null; [ $? = 1 ]", [], []
    for _ in range(min(RUNS, 3)):
        overruns.append(run(command) - 10)
        record = next(r for r in map(json.loads, Path("stdout").read_text().splitlines()) if r["type"] == "search")
        rates.append(record["judged"] / record["seconds"])
    rate, overrun = statistics.median(rates), max(overruns)
    target = "at least 100, and 2 s" + (" MISSED" if rate < 100 or overrun > 2 else "")
    return f"{rate:.0f} inputs a second", f"{overrun:.2f} s over", "", "", target


def own_programs():
    Path("loop.sh").write_text("""set -e; mkdir -p out/$1
        c++ -O2 -o out/$1/v $1/input_validators/*; c++ -O2 -o out/$1/s $1/submissions/accepted/*
        for t in $1/data/secret/*.in; do
            timeout 10 out/$1/v <$t || [ $? = 42 ]; timeout 10 out/$1/s <$t | cmp -s - ${t%.in}.ans
        done""")
    return ratio("luckypipe verify --run --strict -q -j2 own.tar.gz", "ls -d own/* | xargs -P2 -n1 sh loop.sh", 1,
                 is_new=True)


def sleeping_sources():
    """Each source has one test, and a solution that sleeps for a second."""
    shell(r"""for n in {1..4}; do
                  mkdir -p sleeps/$n/{data/secret,submissions/accepted}; echo 'name: Sleep' >sleeps/$n/problem.yaml
                  echo 1 | tee sleeps/$n/data/secret/1.{in,ans}
                  printf '#!/bin/sh\nsleep 1; cat\n' >sleeps/$n/submissions/accepted/sleep.sh
              done""")
    return ratio("luckypipe verify --run --strict -q -j4 sleeps/[1-4]", "sleep 1", 2)


def declared_tests():
    """Each test is generated, validated and answered by a shell script."""
    shell(r"""for n in 200 2000; do
                  rm -rf declared-$n; mkdir -p declared-$n/{generators,input_validators,submissions/accepted}
                  (cd declared-$n; echo 'name: Echo' >problem.yaml
                   printf '#!/bin/sh\necho $1\n' >generators/say.sh
                   printf '#!/bin/sh\nexit 42\n' >input_validators/any.sh
                   printf '#!/bin/sh\nread n; echo $n\n' >submissions/accepted/echo.sh
                   { printf 'data:\n  secret:\n    data:\n'; seq -f '      - "": say.sh {seed:%g}' $n; } \
                       >generators/generators.yaml)
              done""")
    command = "luckypipe verify --run --strict -j2 declared-{0} 2>&1 | grep ': {0} passed, 0 failed, '"
    return ratio(command.format(2000), command.format(200), 12, is_new=True)


def testlib_validator():
    shell(r"""rm -rf checked; mkdir -p checked/{data/secret,input_validators/v,submissions/accepted}
              cp own/1/problem.yaml checked; cp own/1/data/secret/* checked/data/secret
              cp own/1/submissions/accepted/* checked/submissions/accepted
              cp "$BENCH_TESTLIB/testlib.h" checked/input_validators/v
              echo '#include "testlib.h"
                    int main(int count, char **words) {
                        registerValidation(count, words); inf.readInt(1, 1000000); inf.readSpace();
                        for (inf.readInt(1, 200000), inf.readEoln(); !inf.eof(); inf.readEoln()) inf.readInt(1, 1000001);
                        inf.readEof(); return 42;
                    }' >checked/input_validators/v/v.cpp""")
    command = "luckypipe verify --run --strict -q -j2 checked"
    return ratio(command, as_released(command), 0.7, is_new=True)


def stages(corpus, setting):
    """Solves at -j8.  Returns the processor seconds of the busier serial stage, and the share that others inflate."""
    run(f"{setting}luckypipe-stages solve -q -j8 -o out {corpus}.tar.gz 2>stages")
    check("lucky")
    filling, draining, adopted = map(float, Path("stages").read_text().split())
    return max(filling, draining), adopted / os.path.getsize(corpus + ".tar.gz")


def serial_stage(setting):
    turns = [(stages("lucky", setting)[0], run("igzip -t lucky.tar.gz")) for _ in range(RUNS)]
    mine, other = (statistics.median(column) for column in zip(*turns))
    return f"{mine:.3f} s", f"{other:.3f} s", f"{mine / other:.2f}", "", verdict(mine / other, 0.5)


def left_to_reader(corpus):
    share = 1 - statistics.median(stages(corpus, NO_SHA)[1] for _ in range(RUNS))
    return "", "", f"{share:.2f}", "", verdict(share, 0.4)


def cached_audit(is_warm):
    plain = "luckypipe audit --run -q -j2 own.tar.gz 2>/dev/null"
    command = plain + " --cache {}"
    if not is_warm:
        return ratio(command.format("out"), plain, 1.05, is_new=True)
    run(command.format("cache"))
    if '"built":0,"executed":0,' not in shell(command.format("cache") + " --report jsonl"):
        sys.exit("the second audit ran something")
    return ratio(command.format("cache"), command.format("out"), 0.05, is_new=True)


def processor_seconds(command):
    """With those of every descendant, and the verdicts."""
    before = sum(os.times()[2:4])
    run(command)
    records = map(json.loads, Path("stdout").read_text().splitlines())
    return sum(os.times()[2:4]) - before, [(each["solution"], each["verdict"]) for each in records if "score" in each]


def marking(solutions, target):
    command = f"luckypipe judge -q -j2 --archived --report jsonl -s {solutions} own/1/data/secret 2>/dev/null; [ $? -lt 2 ]"
    turns = [(processor_seconds(command), processor_seconds(as_released(command))) for _ in range(RUNS)]
    if any(ours[1] != theirs[1] or not ours[1] for ours, theirs in turns):
        sys.exit("the verdicts differ from the release's")
    mine, other = (statistics.median(seconds for seconds, _ in column) for column in zip(*turns))
    return f"{mine:.3f} s", f"{other:.3f} s", f"{mine / other:.2f}", "", verdict(mine / other, target)


def changed_diff():
    command = "luckypipe diff -q -j2 answered.tar.gz changed.tar.gz 2>/dev/null || [ $? = 1 ]"
    if not shell(command).startswith("answer 100.out:"):
        sys.exit("diff missed the change")
    return ratio(command, BOTH.format("answered", "changed"), is_new=True)


def interactive():
    pipes = "mkdir out; mkfifo out/back; for t in guess/*.in; do ./doubles <out/back | ./asks $t >out/back || exit; done"
    return ratio("luckypipe judge -q -j1 --time-limit 10 --interactor asks -s doubles guess", pipes, 1.5, is_new=True)


def packing(suffix):
    ours, theirs = f"luckypipe solve -q -j2 --with-inputs -o out/r.{suffix} forty", "pigz -p2 <forty.tar"
    run(theirs)
    their_size = os.path.getsize("stdout")
    run(ours)
    size = os.path.getsize(f"out/r.{suffix}") / their_size
    shell(f"mkdir out/r && bsdtar -xf out/r.{suffix} -C out/r && diff -r -x SHA256SUMS out/r forty-answered")
    mine, other, value, before, target = ratio(ours, theirs, 0.3)
    return mine, other, f"{value}; size {size:.3f}", before, f"{target}; {verdict(size, 1.05)}"


def packing_xz():
    """It takes a minute, so each runs once."""
    command = "luckypipe solve -q -j2 --with-inputs -o out/r.tar.xz lucky-20.tar.gz"
    other, their_size = run(as_released(command)), os.path.getsize("out/r.tar.xz")
    mine, size = run(command), os.path.getsize("out/r.tar.xz") / their_size
    shell("tar -xf out/r.tar.xz -C out && for n in {1..20}; do cmp {out,lucky}/$n.out; done")
    targets = f"{verdict(mine / other, 1.1)}; {verdict(size, 1.03)}"
    return f"{mine:.3f} s", f"{other:.3f} s", f"{mine / other:.2f}; size {size:.3f}", "", targets


def reading_back():
    shell("luckypipe solve -q --force --with-inputs -o ours.tar.gz forty")
    command = "luckypipe solve -q -j2 ours.tar.gz"
    if digests(shell(command + " | sha256sum")) != digests(shell("cat lucky/{1..40}.out | sha256sum")):
        sys.exit("wrong answers from our own archive")
    return ratio(command + " >/dev/null", "igzip -t ours.tar.gz")


def past_the_table():
    command = "luckypipe solve -q -j2 --manifest-only far.in"
    return ratio(command, as_released(command), None, "far", is_new=True)


def audit_against_programs():
    """The programs take minutes, so they run once, and without the slow methods, which would only time out."""
    report = shell("luckypipe audit -q --report jsonl lucky.tar.gz 2>/dev/null || true")
    records = [record for record in map(json.loads, report.splitlines()) if record.get("slow") is False]
    Path("mistakes").write_text("".join(f"{record['mistake']} {test}\n" for record in records for test in range(1, 201)))
    mine = statistics.median(run(AUDIT) for _ in range(RUNS))
    other = run("xargs -P2 -L1 sh -c 'wrong_lucky $0 <lucky/$1.in | cmp -s - lucky/$1.out || echo $0 $1.in' <mistakes")
    caught = [f"{record['mistake']} {test}" for record in records for test in record["caught_by"]]
    if sorted(caught) != sorted(Path("stdout").read_text().splitlines()):
        sys.exit("audit disagrees with the programs")
    return f"{mine:.3f} s", f"{other:.3f} s", f"{mine / other:.3f}", "", verdict(mine / other, 0.1)


def flooded_judge():
    """The peak is that of any one process, the program's included."""
    shell("mkdir -p flood && cp lucky/1.in flood && printf '#!/bin/sh\\nexec yes' >flood.sh")
    peak = peak_mib("judge -j2 --output-limit 1000 --time-limit 60 -s flood.sh flood 2>/dev/null | grep ^OLE")
    return f"{peak:.1f} MiB", "", "", "", verdict(peak, 48)


def huge_test():
    """2.8 GB: the queries of one test, 2,030 times over."""
    repeat = "for i in $(seq 2030); do {} lucky/1.{}; done"
    header = "echo $(head -n1 lucky/1.in | cut -d' ' -f1) 406000000"
    command = "solve -j2 --manifest-only", f"{{ {header}; {repeat.format('tail -n+2', 'in')}; }} |"
    peak = peak_mib(*command)
    if digests(Path("stdout").read_text()) != digests(shell(repeat.format("cat", "out") + " | sha256sum")):
        sys.exit("wrong answers for the huge test")
    return f"{peak:.1f} MiB", "", "", released_peak(*command), verdict(peak, 48)


def densest_answers(setting=""):
    """Seven bytes of answer for each byte of test fill every slot to the brim."""
    shell("mkdir -p dense; for i in {1..6}; do { echo 1000000000000 3000000; yes 1 | head -n3000000; } >dense/$i.in; done")
    Path("dense.sums").write_text(shell("yes 1000000000000 | head -n3000000 | sha256sum") * 6)
    return memory("solve -q -j2 --manifest-only dense", corpus="dense", setting=setting)


def flatness():
    """Memory, and the least limit on descriptors that works, for ten times the bundles."""
    cells = []
    for count in (2000, 200):
        arguments = f"solve -q -j2 --output-dir out --files-from many-{count}"
        limit = next(n for n in range(8, 1025, 8) if fits(n, arguments))
        cells.append(f"{peak_mib(arguments):.1f} MiB, {limit} descriptors")
    return *cells, "", released_peak("solve -q -j2 --output-dir out --files-from many-2000"), ""


def fits(descriptors, arguments):
    try:
        run(f"ulimit -n {descriptors}; luckypipe {arguments} 2>/dev/null")
        return True
    except subprocess.CalledProcessError:
        return False


def zlib_build():
    """Builds a copy of the sources without ISA-L."""
    if not Path("zlib/luckypipe").exists():
        shell(f"mkdir zlib && cd '{SOURCE}' && cp -r configure Makefile.in build-aux src '{Path.cwd()}/zlib'")
        shell("cd zlib && ./configure -q --without-isal && make -s mostlyclean && make -s -j2 luckypipe")
    return "zlib/luckypipe"


def released_build():
    shutil.rmtree("released", ignore_errors=True)
    shell(f"mkdir released && git -C '{SOURCE}' archive {RELEASED} | tar -xC released")
    shell("cd released && ./configure -q && make -s -j2 luckypipe")


def rows():
    def solve(corpus, against, target=None, program=lambda: "luckypipe"):
        bundle = corpus + ".tar.gz"
        return lambda: ratio(f"{program()} solve -q -j2 -o out {bundle}", against.format(bundle), target, corpus,
                             is_new=program is zlib_build)

    def pair(*arguments, **options):
        return lambda: ratio(*arguments, **options)

    manifest = "luckypipe solve -q -j2 --manifest-only "
    one_core = f"{ONE_CORE} luckypipe solve -q -j1 --manifest-only "
    verify = "luckypipe verify -q -j2 answered.tar.gz"
    yield "solve -o, draw .tar.gz", "igzip -t", solve("draw", "igzip -t {}", 0.9)
    for corpus in "lucky", "draw":
        yield f"solve -o, {corpus} .tar.gz", "gzip -t", solve(corpus, "gzip -t {}", 0.6)
        yield f"solve -o, {corpus} .tar.gz", "shell baseline", solve(corpus, BASELINE)
        if "avx512" in shell("luckypipe --version"):
            yield f"solve -o, {corpus} .tar.gz, AVX2", "igzip -t", solve(
                corpus, "igzip -t {}", program=lambda: "LUCKYPIPE_KERNEL=avx2 luckypipe")
        yield f"solve -o, {corpus} .tar.gz, zlib only", "gzip -t", solve(corpus, "gzip -t {}", program=zlib_build)
        if shutil.which("rapidgzip"):
            yield f"solve -o, {corpus} .tar.gz", "rapidgzip -P2 -t", solve(corpus, "rapidgzip -P2 -t {}")
    jobs = (("solve -o, lucky .tar.gz", "solve -q -j2 -o out", "lucky", 1.35),
            ("solve --manifest-only, lucky .tar.gz", "solve -q -j2 --manifest-only", "lucky", 1.25),
            ("verify, lucky with answers and a manifest", "verify -q -j2 --strict", "manifest", 1.35))
    for title, arguments, bundle, target in jobs:
        ours, theirs = f"luckypipe {arguments} {bundle}.tar.gz", f"igzip -t {bundle}.tar.gz"
        corpus = "lucky" if bundle == "lucky" else None
        yield f"{title}, SHA as available", "igzip -t", pair(ours, theirs, target, corpus)
        yield f"{title}, no SHA instructions", "igzip -t", pair(NO_SHA + ours, theirs, target, corpus)
        for kernel in ("avx512vl", "avx2") if "avx512" in shell("luckypipe --version") else ():
            yield f"{title}, no SHA instructions, kernel {kernel}", "igzip -t", pair(
                f"LUCKYPIPE_KERNEL={kernel} {NO_SHA}{ours}", theirs, target, corpus, is_new=True)
    for title, setting in ("SHA as available", ""), ("no SHA instructions", NO_SHA):
        yield f"solve -o -j8, busiest serial stage, {title}", "igzip -t", lambda setting=setting: serial_stage(setting)
    for corpus in "lucky", "crlf":
        yield f"solve -o -j8, {corpus} .tar.gz, bytes that the reader inflates", "all", (
            lambda name=corpus: left_to_reader(name))
    yield "solve -o, draw .tar.gz from pigz", "igzip -t", pair(
        "luckypipe solve -q -j2 -o out draw-pigz.tar.gz", "igzip -t draw-pigz.tar.gz", 0.9, "draw")
    for suffix in ("tar.gz", "zip"):
        yield f"solve --with-inputs -o, 40 lucky tests to .{suffix}", "pigz -p2", lambda suffix=suffix: packing(suffix)
    yield "solve, that .tar.gz to standard output", "igzip -t", reading_back
    if RELEASED:
        yield "solve --with-inputs -o, 20 lucky tests to .tar.xz", "the released commit", packing_xz
        yield "20,000 queries up to 10^12", "the released commit", past_the_table
    yield "solve -o, draw .zip", "igzip -t on the .tar.gz", pair(
        "luckypipe solve -q -j2 -o out draw.zip", "igzip -t draw.tar.gz", 0.85, "draw")
    yield "solve --output-dir, draw as ten .tar.gz", "igzip -t on the one", pair(
        "luckypipe solve -q -j2 --output-dir out tenth-*.tar.gz", "igzip -t draw.tar.gz", 0.85, "draw")
    yield "verify, lucky with answers", "igzip -t", pair(verify, "igzip -t answered.tar.gz", 1.1)
    yield "verify, lucky with answers, no SHA instructions", "igzip -t", pair(
        NO_SHA + verify, "igzip -t answered.tar.gz", 1.2)
    wrong = "luckypipe verify -q -j{} wrong.zip 2>/dev/null | grep -c 'wrong answer to query' | grep -x 40"
    yield "verify, a zip of 40 wrong answers", "-j1", pair(wrong.format(2), wrong.format(1), 0.65)
    yield "solve, a .tar.xz of several blocks", "xz -T2 -t", pair(
        "luckypipe solve -q -j2 -o out forty.tar.xz", "xz -T2 -t forty.tar.xz", 1.2, "forty")
    yield "verify, lucky with answers", "gzip -t", pair(verify, "gzip -t answered.tar.gz", 0.6)
    strict = "verify -q -j2 --strict "
    yield "verify, the same as a zip of 20 DMOJ packages", "igzip -t", pair(
        f"luckypipe {strict}dmoj.zip", "igzip -t answered.tar.gz", 1.6)
    yield "verify, 5,000 packages", "500", pair(
        f"luckypipe {strict}hydro-5000.zip", f"luckypipe {strict}hydro-500.zip", 11)
    for bundle in ("lucky.tar.gz", "lucky.tar"):
        yield f"validate, lucky {bundle[5:]}", "--manifest-only", pair(
            "luckypipe validate -q -j2 " + bundle, manifest + bundle, 1)
    yield "audit, lucky .tar.gz", "validate", pair(AUDIT, "luckypipe validate -q -j2 lucky.tar.gz", 5)
    yield "audit, draw .tar.gz", "validate", pair(
        AUDIT.replace("lucky.tar", "draw.tar"), "luckypipe validate -q -j2 draw.tar.gz", 4)
    yield "audit, lucky .tar.gz", "its mistakes as programs", audit_against_programs
    yield "--manifest-only, 100,000 tiny tests", "bsdtar -xOf", pair(
        manifest + "tiny.tar.gz", "bsdtar -xOf tiny.tar.gz >/dev/null", 1.5, "tiny")
    yield "--manifest-only -j2, lucky .tar", "-j1 on one core", pair(
        manifest + "lucky.tar", one_core + "lucky.tar", 0.6, "lucky")
    for name in ("crlf", "flat"):
        yield f"-j1, lucky .tar, {name}", "LF, per byte", pair(
            f"{one_core}{name}.tar", one_core + "lucky.tar", 1.2, "lucky", (name + ".tar", "lucky.tar"))
    yield "judge --no-sandbox, 20 solutions on 20 tests", "shell loop", lambda: judging("--no-sandbox", 1.1)
    yield "judge, the same in isolation", "shell loop", lambda: judging("", 1.4)
    for solutions, tests in (100, 20), (2, 1000):
        yield f"judge under Landlock, {solutions} empty programs on {tests:,} tests", "bubblewrap", (
            lambda counts=(solutions, tests): without_namespaces(*counts))
    if RELEASED:
        yield "judge, 40 solutions in C++, processor time", "the released commit", lambda: marking("students", 1.1)
        yield "judge, one of them, processor time", "the released commit", lambda: marking("students/1.cpp", 1.1)
    yield "judge --class, 400 students, with a gradebook and pages", "40 students", large_class
    yield "audit --search 10, programs in C", "", searching
    yield "verify --run, 20 packages", "shell loop", own_programs
    if RELEASED and "BENCH_TESTLIB" in os.environ:
        yield "verify --run, a package with a testlib validator", "the released commit", testlib_validator
    yield "verify --run -j4, four sources that each sleep 1 s", "sleep 1", sleeping_sources
    yield "verify --run, a generators.yaml of 2,000 tests", "one of 200", declared_tests
    yield "audit --run, 20 packages, filling a cache", "no cache", lambda: cached_audit(False)
    yield "audit --run, 20 packages, cached", "filling it", lambda: cached_audit(True)
    yield "diff, two lucky .tar.gz", "igzip -t, side by side", pair(
        "luckypipe diff -j2 answered.tar.gz manifest.tar.gz", BOTH.format("answered", "manifest"), 1.3, is_new=True)
    yield "diff, the same with one answer changed", "igzip -t, side by side", changed_diff
    yield "diff, 100,000 tiny tests", "a tenth", pair(
        "luckypipe diff -j2 tiny.tar.gz tiny.tar.gz", "luckypipe diff -j2 tiny-10000.tar.gz tiny-10000.tar.gz", 11,
        is_new=True)
    yield "judge, 20 interactive runs", "plain pipes", interactive
    yield "ten times the bytes", "a tenth", pair(manifest + "lucky.tar.gz", manifest + "lucky-20.tar.gz", 11, "lucky")
    yield "ten times the tests", "a tenth", pair(manifest + "tiny.tar.gz", manifest + "tiny-10000.tar.gz", 11, "tiny")
    yield "memory: one test of 2.8 GB from a pipe", "", huge_test
    yield "memory: the longest possible answers", "", densest_answers
    yield "memory: the same, no SHA instructions", "", lambda: densest_answers(NO_SHA)
    yield "memory: verify with a manifest, no SHA instructions", "", lambda: memory(
        strict + "manifest.tar.gz", setting=NO_SHA)
    yield "memory: verify, all answers first", "", lambda: memory("verify -q -j2 answered.tar.gz")
    yield "memory: verify, 1 GB of FPS", "", lambda: memory(strict + "large.xml")
    yield "memory: mend, a 1 GB package, half its answers wrong", "", lambda: copy_memory("mend -o out large")
    for target, result in ("kattis", "out"), ("fps", "out/large.xml"):
        yield f"memory: convert, a 1 GB package, to {target}", "", lambda to=target, result=result: copy_memory(
            f"convert --to {to} -o {result} large-sound")
    yield "memory: judge, a program that prints 1 GB", "", flooded_judge
    yield "memory: verify --run, 20 packages", "", lambda: own_memory("verify --run -q -j2 own.tar.gz")
    for seconds in 5, 50:
        yield f"memory: audit --search {seconds}", "", lambda seconds=seconds: own_memory(search_arguments(seconds), 1)
    yield "memory: diff, two lucky .tar.gz", "", lambda: own_memory("diff -j2 answered.tar.gz manifest.tar.gz")
    yield "memory: verify, 5,000 packages", "", lambda: memory(strict + "hydro-5000.zip", 60000)
    yield "memory: solve -o, draw .tar.gz", "", lambda: memory("solve -q -j2 -o out draw.tar.gz", corpus="draw")
    for suffix in ("zip", "tar.zst"):
        yield f"memory: packing 40 lucky tests to .{suffix}", "", lambda suffix=suffix: memory(
            f"solve -q -j2 --with-inputs -o out/r.{suffix} forty")
    yield "memory: audit, draw .tar.gz", "", lambda: memory("audit -q -j2 draw.tar.gz 2>&1 || [ $? = 1 ]")
    yield "memory: solve -o, draw .zip", "", lambda: memory("solve -q -j2 -o out draw.zip", corpus="draw")
    yield "memory: 100,000 tiny tests", "", lambda: memory("solve -q -j2 --manifest-only tiny.tar.gz", 100000, "tiny")
    yield "memory: validate, 100,000 tiny tests", "", lambda: memory("validate -q -j2 tiny.tar.gz", 100000)
    yield "memory: 2,000 small bundles", "200", flatness


def main():
    missing = [tool for tool in ("igzip", "pigz", "bsdtar", "zip", "taskset", "/usr/bin/time") if not shutil.which(tool)]
    if missing:
        sys.exit(f"missing {', '.join(missing)}: install the Debian packages isal, pigz, libarchive-tools, zip and time")
    os.environ["PATH"] = f"{BUILD}:{BUILD}/tests/bench:{BUILD}/tests/support:{os.environ['PATH']}"
    keep = os.environ.get("BENCH_KEEP")
    work = TMPFS / f"luckypipe-bench-{os.getuid()}" if keep else Path(tempfile.mkdtemp(dir=TMPFS))
    work.mkdir(mode=0o700, exist_ok=True)
    os.chdir(work)
    try:
        corpora.make_all()
        shutil.rmtree("zlib", ignore_errors=True)
        if RELEASED:
            released_build()
        print(shell("luckypipe --version; grep -m1 'model name' /proc/cpuinfo || true"), end="")
        print(f"{len(os.sched_getaffinity(0))} cores, {platform.machine()}, medians of {RUNS} pairs\n")
        print("| Work | Against | Measured | Other | Ratio | Released | At most |\n|---|---|---|---|---|---|---|")
        for title, against, measure in rows():
            if not sys.argv[1:] or any(pattern in f"{title} {against}" for pattern in sys.argv[1:]):
                print("|", " | ".join((title, against, *measure())), "|", flush=True)
    finally:
        if not keep:
            shutil.rmtree(work)


if __name__ == "__main__":
    main()
