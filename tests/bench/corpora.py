"""Makes the benchmark's bundles, and the digests of their right answers, in the current directory."""

import subprocess
import sys
import zipfile
from pathlib import Path

RECIPE = r"""
mkdir lucky draw tiny many variant
corpus lucky lucky 200 200000
corpus draw draw 50 100
corpus lucky tiny 100000 10
for name in lucky draw; do
    ls $name/*.in | xargs -P2 -n1 sh -c 'solution <$0 >${0%.in}.out'
    sha256sum $name/*.out >$name.sums
done
names() { seq -f "%.0f.$1" "${@:2}"; }
names in 1 200 | tar -C lucky -T- -cf lucky.tar
{ names out 1 200; names in 1 200; } | tar -C lucky -T- -czf answered.tar.gz &
gzip -k lucky.tar
names in 1 20 | tar -C lucky -T- -czf lucky-20.tar.gz
names in 1 50 | tar -C draw -T- -czf draw.tar.gz
wait $!
(cd draw && names in 1 50 | zip -q -@ ../draw.zip) &
for tenth in {1..10}; do names in $tenth 10 50 | tar -C draw -T- -czf tenth-$tenth.tar.gz; done
wait $!
names in 1 100000 | tar -C tiny -T- -czf tiny.tar.gz
names in 1 10000 | tar -C tiny -T- -czf tiny-10000.tar.gz
for name in $(names in 1 200); do sed 's/$/\r/' lucky/$name >variant/$name; done
tar -C variant -cf crlf.tar .
for name in $(names in 1 200); do tr '\n' ' ' <lucky/$name >variant/$name; done
tar -C variant -cf flat.tar .
for bundle in {1..2000}; do names in $bundle 2000 20000 | tar -C tiny -T- -czf many/$bundle.tgz; done
seq -f many/%.0f.tgz 2000 >many-2000
seq -f many/%.0f.tgz 200 >many-200
# For ten queries, the brute force is far quicker than the sieve.
mkdir tiny-answers
names in 1 100000 | xargs -P2 -n5000 sh -c 'for n; do solution brute <tiny/$n >tiny-answers/$n; done' sh
find tiny-answers -type f -exec sha256sum {} + >tiny.sums
rm -r draw tiny tiny-answers variant
touch complete
"""


# What verify is measured on, from the lucky corpus.
EXPORTS = r"""
rm -rf dmoj exports
(cd lucky && sha256sum *.in *.out >SHA256SUMS)
{ seq -f %.0f.out 200; seq -f %.0f.in 200; echo SHA256SUMS; } | tar -C lucky -T- -czf manifest.tar.gz &
for package in {1..20}; do
    mkdir -p dmoj/$package
    { echo 'archive: data.zip'; echo 'test_cases:'
      seq $package 20 200 | sed 's/.*/- {in: &.in, out: &.out, points: 10}/'; } >dmoj/$package/init.yml
    (cd lucky && seq $package 20 200 | sed 's/.*/&.in\n&.out/' | zip -q -@ ../dmoj/$package/data.zip)
done
zip -qr dmoj.zip dmoj
wait $!
rm -r dmoj lucky/SHA256SUMS
"""


# One Hydro package with every lucky test twice.  Hard links would be read only once.
LARGE = r"""
rm -rf large large-sound
mkdir large
for test in {1..200}; do
    cp lucky/$test.in lucky/$test.out large
    cp lucky/$test.in large/$((test + 200)).in
    cp lucky/$test.out large/$((test + 200)).out
done
echo 'time: 1s' >large/config.yaml
cp -al large large-sound
for test in {1..200}; do sed -i 1d large/$test.out; done
touch large-complete
"""

# What splitting, packing and the search past the table are measured on.
PARALLEL = r"""
rm -rf forty forty-answered
gzip -dc draw.tar.gz | pigz >draw-pigz.tar.gz
mkdir forty forty-answered
cp lucky/{1..40}.in forty
cp lucky/{1..40}.{in,out} forty-answered
tar -C lucky -cf forty.tar $(for test in {1..40}; do echo $test.in $test.out; done)
(cd forty-answered && sha256sum ./*.out) >forty.sums
python3 -c 'import random; random.seed(1)
print(10**6, 20000, *(random.randint(1, 10**12) for _ in range(20000)), sep="\n")' >far.in
wrong_lucky <far.in | sha256sum >far.sums
touch parallel-complete
"""


# Packages with programs of their own: twenty that differ in each, and an interactive one.
PROGRAMS = r"""
rm -rf own guess
for p in {1..20}; do
    mkdir -p own/$p/{data/secret,input_validators,submissions/accepted}
    echo "name: Sum $p" >own/$p/problem.yaml
    reader="#include <iostream>
int main() { long long x, sum = $p; while (std::cin >> x) sum += x;"
    echo "$reader return std::cin.eof() && sum > 0 ? 42 : 43; }" >own/$p/input_validators/numbers.cpp
    echo "$reader std::cout << sum << std::endl; }" >own/$p/submissions/accepted/sum.cpp
    for t in {1..20}; do
        head -n 20000 lucky/$(((p * 20 + t) % 200 + 1)).in >own/$p/data/secret/$t.in
        awk -v s=$p '{ s += $1 + $2 } END { printf "%.0f\n", s }' own/$p/data/secret/$t.in >own/$p/data/secret/$t.ans
    done
done
tar -czf own.tar.gz own
mkdir guess
for t in {1..20}; do echo 5000 >guess/$t.in; done
cc -O2 -o asks -x c - <<'C'
#include <stdio.h>
int main(int count, char **words) {
    int n, x;
    if (count < 2 || fscanf(fopen(words[1], "r"), "%d", &n) != 1) return 3;
    for (; n > 0; n--) if (printf("%d\n", n), fflush(stdout), scanf("%d", &x) != 1 || x != 2 * n) return 1;
    return puts("0") < 0;
}
C
cc -O2 -o doubles -x c - <<'C'
#include <stdio.h>
int main(void) { for (int n; scanf("%d", &n) == 1 && n > 0; fflush(stdout)) printf("%d\n", 2 * n); }
C
touch programs-complete
"""


# The lucky tests with one answer changed, half-way through the answers.
CHANGED = r"""
rm -rf changed
cp -al lucky changed
sed -i '$s/^/1/' changed/100.out
{ seq -f %.0f.out 200; seq -f %.0f.in 200; } | tar -C changed -T- -czf changed.tar.gz
rm -r changed
touch changed-complete
"""


# Solutions to the first of those packages, as contestants write them.  Every fifth is wrong.
STUDENTS = r"""
mkdir -p students
for s in {1..40}; do
    echo "#include <bits/stdc++.h>
using namespace std;
int main() { // $s
    vector<long long> all; map<long long, int> seen;
    for (long long x; cin >> x; seen[x % $s]++) all.push_back(x);
    sort(all.begin(), all.end());
    cout << accumulate(all.begin(), all.end(), $((s % 5 > 0))LL) << endl;
}" >students/$s.cpp
done
touch students-complete
"""


# Forty lucky tests: with each answer wrong in its last line, and as xz packs them on two threads.
FORTY = r"""
rm -rf wrong wrong.zip
cp -al forty-answered wrong
sed -i '$s/^/1/' wrong/*.out
(cd wrong && zip -q ../wrong.zip ./*) &
tar -C forty -c . | xz -T2 >forty.tar.xz
wait $!
rm -r wrong
touch forty-complete
"""


# The lucky tests with CRLF, for splitting.
CRLF = r"""
gzip <crlf.tar >crlf.tar.gz
touch crlf-complete
"""


def many_packages(count):
    with zipfile.ZipFile(f"hydro-{count}.zip", "w", zipfile.ZIP_DEFLATED) as export:
        for number in range(count):
            export.writestr(f"{number}/problem.yaml", f"title: Problem {number}\n")
            export.writestr(f"{number}/testdata/config.yaml", "time: 1s\nmemory: 128m\n")
            for test in range(1, 6):
                export.writestr(f"{number}/testdata/{test}.in", "2 4\n1\n4\n5\n9\n")
                export.writestr(f"{number}/testdata/{test}.out", "4\nlucky\n8\nlucky\n" if number % 2 else "3\n")


def large_fps():
    """Every lucky test twice, ten to an item: over 1 GB."""
    with open("large.xml", "wb") as fps:
        fps.write(b'<?xml version="1.0"?><fps version="1.2">')
        for item in range(40):
            fps.write(b"<item><title>Lucky</title>")
            for test in range(item % 20 + 1, 201, 20):
                for tag, end in ((b"test_input", "in"), (b"test_output", "out")):
                    fps.write(b"<%s><![CDATA[%s]]></%s>" % (tag, Path(f"lucky/{test}.{end}").read_bytes(), tag))
            fps.write(b"</item>")
        fps.write(b"</fps>")


def shell(script):
    return subprocess.run(["bash", "-e", "-c", script], check=True, stdout=subprocess.PIPE, text=True).stdout


def make_all():
    if not Path("complete").exists():
        print("making the corpora", file=sys.stderr)
        shell("rm -rf ./*\n" + RECIPE)
    if not Path("exports").exists():
        shell(EXPORTS)
        many_packages(500)
        many_packages(5000)
        large_fps()
        Path("exports").touch()
    for name, script in (("large", LARGE), ("parallel", PARALLEL), ("programs", PROGRAMS), ("changed", CHANGED),
                         ("students", STUDENTS), ("forty", FORTY), ("crlf", CRLF)):
        if not Path(name + "-complete").exists():
            shell(script)
