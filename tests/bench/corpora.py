"""Makes the benchmark's bundles, and the digests of their right answers, in the current directory."""

import subprocess
import sys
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


def shell(script):
    return subprocess.run(["bash", "-e", "-c", script], check=True, stdout=subprocess.PIPE, text=True).stdout


def make_all():
    if not Path("complete").exists():
        print("making the corpora", file=sys.stderr)
        shell("rm -rf ./*\n" + RECIPE)
