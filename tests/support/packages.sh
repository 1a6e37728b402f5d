# shellcheck shell=bash
# Small packages as each judge lays them out, for the command-line tests.  Sourced after tap.sh.

# shellcheck disable=SC2034
WRONG='4\nlucky\n777\nlucky\n'

# sum INPUT ANSWER: a test of another problem.
sum() {
    put "$1" '1 2\n'
    put "$2" '3\n'
}

# Each of these takes a folder and what makes a test (pair by default), and writes two tests.

hydro() {
    put "$1/problem.yaml" 'title: Problem %s\n' "${1##*/}"
    put "$1/problem.md" 'Statement.\n'
    put "$1/testdata/config.yaml" 'time: 2s\nmemory: 128m\n'
    "${2:-pair}" "$1"/testdata/1.{in,out}
    "${2:-pair}" "$1"/testdata/2.{in,out}
}

luogu() {
    put "$1/config.yml" '1.in: {timeLimit: 2000, memoryLimit: 131072, score: 40, subtaskId: 1}\n2.out:\n  score: 60\n  subtaskId: 2\n'
    "${2:-pair}" "$1"/1.{in,out}
    "${2:-pair}" "$1"/2.{in,out}
}

# Writes `info` for the tests that are there, as QDUOJ's importer does.
qduoj_info() {
    need python3
    python3 - "$1" <<'PYTHON'
import hashlib, json, pathlib, sys
folder, cases = pathlib.Path(sys.argv[1]), {}
for path in sorted(folder.glob("*.in")):
    test, answer = (each.read_bytes().replace(b"\r\n", b"\n") for each in (path, path.with_suffix(".out")))
    cases[path.stem] = {"input_name": path.name, "output_name": path.stem + ".out", "input_size": len(test),
                        "output_size": len(answer), "stripped_output_md5": hashlib.md5(answer.rstrip()).hexdigest()}
(folder / "info").write_text(json.dumps({"spj": False, "test_cases": cases}, indent=4))
PYTHON
}

qduoj() {
    "${2:-pair}" "$1"/1.{in,out}
    "${2:-pair}" "$1"/2.{in,out}
    qduoj_info "$1"
}

qduoj_export() {
    put "$1/problem.json" '{"title": "Q", "time_limit": 2000, "memory_limit": 128, "spj": null, "test_case_score": null}'
    "${2:-pair}" "$1"/testcase/1.{in,out}
    "${2:-pair}" "$1"/testcase/2.{in,out}
}

kattis() {
    put "$1/problem.yaml" 'name: K\nvalidator_flags: case_sensitive\nlimits: {time_limit: 2, memory: 128}\n'
    "${2:-pair}" "$1"/data/secret/1.{in,ans}
    "${2:-pair}" "$1"/data/secret/2.{in,ans}
}

domjudge() {
    kattis "$@"
    put "$1/problem.yaml" 'limits: {memory: 128}\n'
    put "$1/domjudge-problem.ini" "name = 'D'\ntimelimit = '2'\n"
}

# Leaves the tests loose; dmoj_pack moves them into the archive.
dmoj() {
    put "$1/init.yml" 'test_cases:\n- {in: 1.in, out: 1.out, points: 40}\n- {in: 2.in, out: 2.out, points: 60}\n'
    "${2:-pair}" "$1"/1.{in,out}
    "${2:-pair}" "$1"/2.{in,out}
}

dmoj_pack() {
    need zip
    (cd "$1" && zip -qrm data.zip . -x init.yml && echo 'archive: data.zip' >>init.yml)
}

library_checker() {
    put "$1/info.toml" "title = 'L'\ntimelimit = 2.0\n\n[[tests]]\n    name = \"example.in\"\n"
    "${2:-pair}" "$1"/{in/1.in,out/1.out}
    "${2:-pair}" "$1"/{in/2.in,out/2.out}
    mkdir -p "$1/gen"
    cp "$1/in/1.in" "$1/gen/example_00.in"
    library_checker_hashes "$1"
}

library_checker_hashes() {
    (cd "$1" && sha256sum in/* out/* | sed -E 's|(.*)  .*/(.*)|"\2": "\1"|' | paste -sd, | sed 's/.*/{&}/' >hash.json)
}

# fps FOLDER...: prints an FPS file with an item for each folder of N.in and N.out.
fps() {
    local folder input
    echo '<?xml version="1.0" encoding="UTF-8"?><!DOCTYPE fps PUBLIC "-//x" "fps.current.dtd"><fps version="1.2">'
    for folder; do
        echo "<item><title>$folder</title><time_limit unit=\"ms\">2000</time_limit><memory_limit unit=\"mb\">128</memory_limit>"
        echo '<sample_input><![CDATA[]]></sample_input><sample_output/>'
        for input in "$folder"/*.in; do
            printf '<test_input><![CDATA[' && cat "$input" && printf ']]></test_input>\n<test_output><![CDATA['
            cat "${input%.in}.out" && echo ']]></test_output>'
        done
        echo '</item>'
    done
    echo '</fps>'
}

# records FILTER: the last command's JSON Lines through jq, on one line.
records() { jq -c "$1" "$OUT" | paste -sd ' '; }

# in_every_form STATUS FOLDER [OPTION...]: verify says the same of the folder, of a zip, and of a tar
# in either order, and exits alike on that tar from a pipe.
in_every_form() {
    need zip
    rm -f form.zip
    (cd "$2" && zip -qry ../form.zip .)
    (cd "$2" && find . ! -type d -print0 | sort -z) >form.list
    tar -C "$2" -czf form.tgz --null -T form.list
    sort -zr form.list | tar -C "$2" -czf form.reversed --null -T -
    exits "$1" piped form.tgz luckypipe verify "${@:3}"
    exits "$1" piped form.reversed luckypipe verify "${@:3}"
    local form
    for form in form.zip form.tgz form.reversed "$2"; do
        exits "$1" luckypipe verify "${@:3}" "$form"
        cat "$OUT" "$ERR" | sed -E "s/(^| )$form:/\\1SOURCE:/; s/^(not )?ok [0-9]+/\\1ok/" | sort >form.said
        [[ $form == form.zip ]] || cmp form.said form.first || fail "$form: $(cat form.said form.first)"
        mv form.said form.first
    done
}

is_clean() {
    in_every_form 0 "$1" -q --strict
    is_silent
}
