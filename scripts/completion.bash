# shellcheck shell=bash
# Bash completion for luckypipe.  The options come from the program's own --help.

_luckypipe() {
    local word=${COMP_WORDS[COMP_CWORD]} before=${COMP_WORDS[COMP_CWORD - 1]} command='' each choices=''
    # Bash splits --report=tap at the equals sign.
    [[ $before == = ]] && before=${COMP_WORDS[COMP_CWORD - 2]}
    [[ $word == = ]] && word=''
    for each in "${COMP_WORDS[@]:1:COMP_CWORD-1}"; do
        case $each in solve | verify | validate | generate | mend | convert | judge | audit | diff | merge) command=${command:-$each} ;; esac
    done

    case $before in
    -p | --problem) choices='auto other lucky-number lucky-transform lucky-draw' ;;
    --report) choices='text tap junit jsonl csv html' ;;
    --to) choices='hydro luogu qduoj fps kattis domjudge dmoj plain' ;;
    --ignore) choices='added removed renamed input answer limits scoring comparison program file' ;;
    --io) choices='standard files either' ;;
    --compare) choices='tokens lines exact' ;;
    *)
        if [[ -z $command ]]; then
            choices='solve verify validate generate mend convert judge audit diff merge help --help --version'
        elif [[ $word == -* ]]; then
            choices=$("${COMP_WORDS[0]}" "$command" --help 2>/dev/null | sed -n 's/^  \(-.,\|   \) \(--[a-z-]*\).*/\2/p')
        fi
        ;;
    esac
    mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$word")
}

complete -o default -F _luckypipe luckypipe
