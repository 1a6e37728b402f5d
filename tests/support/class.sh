# shellcheck shell=bash disable=SC2034
# Problems and helpers for the tests of judge --class.  Sourced after tap.sh.

ADDS='print(sum(map(int, input().split())))\n'
TWICE='print(2 * int(input()))\n'

# Two problems: a package, and a folder of loose tests of which echoing passes one.
contest() {
    need python3 zip
    need_sandbox
    hydro p/sum sum
    put p/sum/problem.yaml 'title: Сумма A + B\npid: P1001\n'
    put p/twice/tests/1.in '0\n'
    put p/twice/tests/1.out '0\n'
    put p/twice/tests/2.in '4\n'
    put p/twice/tests/2.out '8\n'
}

# totals SUBMISSIONS [OPTION...]: the ranking, as "ENTRANT=TOTAL", joined by commas.
totals() {
    luckypipe judge --class --report jsonl -s "$@" "${PROBLEMS:-p}" >"$OUT" 2>"$ERR" || (($? == 1)) || cat "$ERR"
    jq -r 'select(.type == "standing") | "\(.entrant)=\(.total)"' "$OUT" | paste -sd,
}
why() { jq -r --arg name "$1" 'select(.type == "standing" and .entrant == $name) | .message' "$OUT"; }
