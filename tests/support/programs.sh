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
