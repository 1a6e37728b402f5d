# shellcheck shell=bash
# The harness of the command-line tests.  A test is a function named test_*.  It runs under `set -e`
# in an empty directory of its own, so any command that fails is a failed assertion.

SOURCE_DIR=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
BUILD_DIR=${BUILD_DIR:-$SOURCE_DIR}
SAMPLES=$SOURCE_DIR/data/samples
PATH=$BUILD_DIR:$BUILD_DIR/tests/support:$PATH
# Without TZ, mktime reloads the zone under a lock of glibc that ThreadSanitizer cannot see.
export LC_ALL=C TZ=UTC0 PYTHONDONTWRITEBYTECODE=1
unset LUCKYPIPE_KERNEL LUCKYPIPE_PIECE_BYTES LUCKYPIPE_SLOT_BYTES NO_COLOR
# A sanitizer's finding must not pass for the exit status that a test expects.
export ASAN_OPTIONS=exitcode=99 UBSAN_OPTIONS=exitcode=99 TSAN_OPTIONS=halt_on_error=1:atexit_sleep_ms=0
SKIPPED=77
# Sweeps try every Nth cut, flipped byte or failed allocation.  .ci/run also tries them all.
export SWEEP_STRIDE=${SWEEP_STRIDE:-11}

fail() {
    printf '%s\n' "$*" >&2
    exit 1
}

skip() {
    printf '%s\n' "$*" >&2
    exit "$SKIPPED"
}

# Skips the test without these programs, unless TESTS_NEED_ALL says that all are installed.
need() {
    local program
    for program; do
        command -v "$program" >/dev/null && continue
        [[ -z ${TESTS_NEED_ALL-} ]] || fail "$program is missing"
        skip "$program is missing"
    done
}

# For a slow test that sweeps many combinations or goes up to a large limit.  .ci/run runs these.
exhaustive() { [[ -n ${TESTS_EXHAUSTIVE-} ]] || skip "it is exhaustive; set TESTS_EXHAUSTIVE=1"; }

# exits STATUS COMMAND...: runs it, leaving its output in the files $OUT and $ERR.
exits() {
    local wanted=$1 status=0
    shift
    "$@" >"$OUT" 2>"$ERR" || status=$?
    ((status == wanted)) || fail "exit $status, not $wanted: $*" "$(head -c 2000 "$OUT" "$ERR")"
}

# These look for fixed text in the last command's standard error and output.
says() { grep -qaF -- "$1" "$ERR" || fail "no \"$1\" in: $(head -c 2000 "$ERR")"; }
prints() { grep -qaF -- "$1" "$OUT" || fail "no \"$1\" in: $(head -c 2000 "$OUT")"; }
is_silent() { [[ ! -s $OUT && ! -s $ERR ]] || fail "not silent: $(cat "$OUT" "$ERR")"; }

equal() { [[ $1 == "$2" ]] || fail "got \"$1\", not \"$2\""; }

# `! command` never trips set -e.  Any status but 1 is a failure to find out.
refute() {
    local status=0
    "$@" || status=$?
    ((status == 1)) || fail "exit $status, not 1: $*"
}

# Everything below a folder, on one line.
listing() { (cd "$1" && find . -mindepth 1 -printf '%P\n' | sort | paste -sd ' '); }

no_leftovers() { equal "$(find . -name '.luckypipe-*' -prune && echo none)" none; }
sums_hold() { (cd "$1" && sha256sum -c --quiet --strict SHA256SUMS); }

# Polls for up to 30 seconds.
eventually() {
    local try
    for ((try = 0; try < 1500; try++)); do
        "$@" && return
        sleep 0.02
    done
    fail "never came true: $*"
}

# put FILE FORMAT [ARGUMENT...]
put() {
    mkdir -p -- "$(dirname -- "$1")"
    # shellcheck disable=SC2059
    printf -- "${@:2}" >"$1"
}

# pair INPUT ANSWER: the first published sample under these names.
pair() {
    put "$1" '2 4\n1\n4\n5\n9\n'
    put "$2" '4\nlucky\n8\nlucky\n'
}

is_sample_answer() { cmp -- "$1" "$SAMPLES/lucky-number-1.out"; }

# A lucky-number test: queries A COUNT
queries() { awk -v a="$1" -v n="$2" 'BEGIN { print a, n; for (i = 1; i <= n; i++) print i * 7919 % 1000001 + 1 }'; }

craft() {
    need python3
    python3 "$SOURCE_DIR/tests/support/craft.py" "$@"
}

# overwrite FILE OFFSET, with standard input; and flip FILE OFFSET BIT
overwrite() { dd of="$1" bs=1 seek="$2" conv=notrunc status=none; }
flip() {
    local byte
    byte=$(od -An -tu1 -j "$2" -N1 "$1")
    printf '%b' "\\0$(printf %o $((byte ^ 1 << $3)))" | overwrite "$1" "$2"
}
size_of() { stat -c %s "$1"; }

# piped FILE COMMAND...: unlike a redirection, this cannot be read twice.
piped() { "${@:2}" < <(cat "$1"); }

# Leaves out only a kernel that the program says is not there, so that a crash empties no loop.
usable_kernels() {
    local kernel
    echo scalar
    for kernel in avx2 avx512vl avx512; do
        [[ $(LUCKYPIPE_KERNEL=$kernel luckypipe --version 2>&1) == *'has no kernel'* ]] || echo "$kernel"
    done
}

need_tracing() { strace -o /dev/null true || skip "strace is not allowed here"; }

# Runs luckypipe, and lists the files that it opens in the file trace.  LeakSanitizer cannot work
# under strace.
traced() { ASAN_OPTIONS=$ASAN_OPTIONS:detect_leaks=0 exits 0 strace -f -o trace -e trace=open,openat luckypipe "$@"; }

# Runs a command to which files' modes apply, even if the tests run as root.
unprivileged() {
    if ((EUID == 0)); then
        setpriv '--bounding-set=-dac_override,-dac_read_search,-fowner,-chown' --inh-caps=-all "$@"
    else
        "$@"
    fi
}

need_unprivileged() {
    ((EUID != 0)) || need setpriv
    unprivileged true || skip "cannot give up root's privileges here"
}

is_sanitized() { grep -qaE '__[at]san_init' "$BUILD_DIR/luckypipe"; }

run_tests() {
    local name number=0 status title scratch
    scratch=$(mktemp -d)
    chmod 755 "$scratch"
    # shellcheck disable=SC2064
    trap "chmod -R u+rwx '$scratch'; rm -rf '$scratch'" EXIT
    OUT=$scratch/out ERR=$scratch/err
    while read -r name; do
        mkdir "$scratch/$name"
        SECONDS=0
        (
            set -eEu -o pipefail
            trap 'echo "failed at ${BASH_SOURCE[0]##*/}:$LINENO: $BASH_COMMAND" >&2' ERR
            trap 'jobs -p | xargs -r kill -KILL 2>/dev/null || true' EXIT
            cd "$scratch/$name"
            "$name"
        ) >"$scratch/log" 2>&1 </dev/null
        status=$? title=${name#test_}
        title="$((++number)) - ${title//_/ }"
        case $status in
        0) echo "ok $title" ;;
        "$SKIPPED") echo "ok $title # SKIP $(tail -n 1 "$scratch/log")" ;;
        *) echo "not ok $title" && sed 's/^/# /' "$scratch/log" && echo ;;
        esac
        ((SECONDS < 4)) || echo "# $name took $SECONDS s"
    done < <(sed -n 's/^\(test_[A-Za-z0-9_]*\)() {$/\1/p' "$0")
    echo "1..$number"
}
