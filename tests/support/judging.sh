# shellcheck shell=bash
# Programs for judge to run, for the command-line tests.  Sourced after tap.sh.

# Prints the kind of isolation that luckypipe uses here, or null.
isolation() {
    { luckypipe verify --run --report jsonl "$SAMPLES/lucky-number-1.in" 2>/dev/null || true; } |
        sed -n 's/^{"type":"summary".*"isolation":"\([a-z]*\)".*/\1/p' | grep . || echo null
}

need_sandbox() {
    [[ $(isolation) != null || -n ${TESTS_NEED_ALL-} ]] || skip "programs cannot be isolated here"
}

# For a test that makes namespaces itself, or checks what only bubblewrap gives.
need_namespaces() {
    [[ $(isolation) == bubblewrap ]] || skip "there are no namespaces here"
}

# For a test that starts luckypipe through `container`.
need_landlock() {
    container true || skip "there is no seccomp here"
    local kind
    kind=$(luckypipe() { container luckypipe "$@"; } && isolation)
    [[ $kind == landlock || -n ${TESTS_NEED_ALL-} ]] || skip "there is no Landlock here"
}

# c FILE STATEMENTS: a program that does this, and then answers the first published sample.
c() {
    put "$1" '#include <%s.h>\n' fcntl signal stdio stdlib string unistd
    printf 'int main(void) { %s; puts("4\\nlucky\\n8\\nlucky"); }\n' "$2" >>"$1"
}

# shell FILE COMMANDS: the same as a script.
shell() { put "$1" '#!/bin/sh\n%s\nprintf "4\\nlucky\\n8\\nlucky\\n"\n' "$2"; }

# The last JSON Lines report, as "NAME VERDICT ...".
verdicts() { jq -r 'select(.type == "solution") | (.solution | sub(".*/"; "")) + " " + .verdict' "$OUT" | xargs; }
scores() { jq 'select(.type == "solution") | .score' "$OUT" | xargs; }
