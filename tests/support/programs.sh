# shellcheck shell=bash
# A problem with programs of its own, for the command-line tests.  Sourced after tap.sh.
# Given an even n, print two whole numbers that add up to it.

# script FILE COMMANDS
script() { put "$1" '#!/bin/sh\n%s\n' "$2"; }

# shellcheck disable=SC2016,SC2034
{
    HALVES='read n; echo $((n / 2)) $((n / 2))'
    ONES='read n; echo 1 $((n - 1))'
    ZEROS='echo 0 0'
    # With n in the file $1, and the output on standard input.
    ADDS_UP='read n <"$1"; read a b; [ "$((a + b))" = "$n" ]'
}

# even_tests FOLDER SUFFIX N...
even_tests() {
    local n number=0
    for n in "${@:3}"; do
        put "$1/$((++number)).in" '%s\n' "$n"
        put "$1/$number.$2" '1 %s\n' $((n - 1))
    done
}

# A Kattis package with a validator, a checker, a right solution and a wrong one.
even() {
    put "$1/problem.yaml" 'name: Even\nvalidation: custom\n'
    even_tests "$1/data/secret" ans 4 10 6
    # shellcheck disable=SC2016
    script "$1/input_validators/even.sh" 'read n; case $n in *[!0-9]* | "" | *[13579]) echo "$n is not even"; exit 43 ;; esac; exit 42'
    # shellcheck disable=SC2016
    script "$1/output_validators/sums.sh" 'read n <"$1"; read a b; case $a$b in *[!0-9]* | "") exit 43 ;; esac
[ $((a + b)) = "$n" ] && exit 42; echo "$a + $b is not $n" >"$3/judgemessage.txt"; exit 43'
    script "$1/submissions/accepted/halves.sh" "$HALVES"
    script "$1/submissions/wrong_answer/zeros.sh" "$ZEROS"
}

# The last JSON Lines report's faults, as "FAULT FILE ...", and its kinds of warning.
faults() { jq -r 'select(.status == "failed") | .fault + " " + (.file | sub(".*/"; ""))' "$OUT" | xargs; }
warnings() { jq -r 'select(.type == "warning") | .kind' "$OUT" | xargs; }
counted() { jq -r 'select(.type == "summary") | "\(.passed) \(.failed) \(.foreign)"' "$OUT"; }

# checks STATUS COMMAND ARGUMENT...: with --run and a report in JSON Lines.
checks() { exits "$1" luckypipe "$2" --run --report jsonl "${@:3}"; }

# judge_two [OPTION...] SOURCE: the verdicts and scores of a right solution and a wrong one.  If the
# exit status is not the one that those verdicts call for, it is printed too.
judge_two() {
    local status=0 wanted=0 found
    script right "$HALVES"
    script wrong "$ZEROS"
    luckypipe judge --report jsonl -s right -s wrong "$@" >"$OUT" 2>"$ERR" || status=$?
    found=$(scores)
    [[ $found =~ ^AC\ [^\ ]*\ AC\  ]] && [[ ! $found =~ WA|LE|RE|CE ]] || wanted=1
    [[ $found != *JE* ]] || wanted=2
    if ((status == wanted)); then echo "$found"; else echo "$found, but exit status $status"; fi
}

# polygon FOLDER TESTS [GROUPS] [ASSETS] [ATTRIBUTES]: a standard package of the same problem.  The
# first test is to be written by hand; `gen N` prints N.
polygon() {
    put "$1/tests/01" '4\r\n'
    put "$1/files/gen.py" 'import sys\nprint(sys.argv[1])\n'
    put "$1/files/val.py" 'import sys\nn = sys.stdin.buffer.read()\nsys.exit(3 * (b"\\r" in n or int(n) %% 2 or ("small" in sys.argv and int(n) > 6)))\n'
    put "$1/files/check.py" 'import sys\nn, words = int(open(sys.argv[1]).read()), open(sys.argv[2], "rb").read().split()\nsys.exit(len(words) != 2 or not b"".join(words).isdigit() or n != sum(map(int, words)))\n'
    put "$1/solutions/main.py" 'n = int(input())\nprint(n // 2, n // 2)\n'
    put "$1/solutions/zeros.py" 'print(0, 0)\n'
    cat >"$1/problem.xml" <<XML
<?xml version="1.0" encoding="utf-8"?>
<problem short-name="even">
<names><name language="russian" value="Чёт"/><name language="english" value="Even"/></names>
<judging ${5-}><testset name="tests">
<time-limit>1500</time-limit><memory-limit>134217728</memory-limit>
<input-path-pattern>tests/%02d</input-path-pattern><answer-path-pattern>tests/%02d.a</answer-path-pattern>
<tests>$2</tests><groups>${3-}</groups>
</testset></judging>
<files><executables><executable><source path="files/gen.py" type="python.3"/></executable></executables></files>
<assets>${4:-<checker><source path=\"files/check.py\" type=\"python.3\"/></checker>}
<validators><validator><source path="files/val.py" type="python.3"/></validator></validators>
<solutions><solution tag="wrong-answer"><source path="solutions/zeros.py" type="python.3"/></solution>
<solution tag="main"><source path="solutions/main.py" type="python.3"/><binary path="solutions/main.exe"/></solution></solutions>
</assets></problem>
XML
}

# shellcheck disable=SC2034
{
    THREE_TESTS='<test sample="true"/><test cmd="gen 6"/><test cmd="gen 10"/>'
    GROUPED_TESTS='<test sample="true" group="0"/><test cmd="gen 6" group="small"/><test cmd="gen 10" group="large"/>
        <test cmd="gen 12" group="each" points="5"/><test cmd="gen 14" group="each" points="15"/>'
    THEIR_GROUPS='<group name="0" points-policy="complete-group"/><group name="small" points="30" points-policy="complete-group"/>
        <group name="large" points="50" points-policy="complete-group"><dependencies><dependency group="0"/><dependency group="small"/></dependencies></group>'
}

# all_but N: the solution `but-N`, which is wrong only for N.
all_but() { script "but-$1" "read n; [ \$n = $1 ] && n=0; echo \$((n / 2)) \$((n / 2))"; }
scores() { jq -r 'select(.type == "solution") | "\(.verdict) \(.score)"' "$OUT" | xargs; }
