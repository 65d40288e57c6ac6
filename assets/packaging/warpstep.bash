# Completion for bash. Commands, options and lessons come from the program itself.
# shellcheck shell=bash

_warpstep() {
    local word=${COMP_WORDS[COMP_CWORD]} program=${COMP_WORDS[0]} command='' words
    [[ ${COMP_WORDS[1]} != -* ]] && command=${COMP_WORDS[1]}
    case ${COMP_WORDS[COMP_CWORD - 1]}:$word in
    --gpu:*) words='a100 classroom cpu gtx1080 h100 mi100 rtx4090 t4 v100' ;;
    --theme:*) words='dark light' ;;
    --lang:*) words='en zh' ;;
    --format:*)
        words='text svg html cast cu'
        [[ $command == grade ]] && words='table csv json gradescope'
        ;;
    *:-*) words=$("$program" ${command:+"$command"} --help | awk '/^  -/ { print $1 }') ;;
    *)
        if [[ $COMP_CWORD == 1 ]]; then
            words=$("$program" --help | awk '/^Options/ { exit } $1 == "warpstep" && $2 ~ /^[a-z]/ { print $2 }')
        fi
        if [[ $COMP_CWORD == 1 || ${COMP_WORDS[1]} =~ ^(check|grade|export)$ ]]; then
            words+=" $("$program" list | awk '/^  / { print $1 }')"
        fi
        ;;
    esac
    # shellcheck disable=SC2207 # macOS's bash has no mapfile, and these words hold no spaces.
    COMPREPLY=($(compgen -W "$words" -- "$word"))
}

complete -o default -F _warpstep warpstep
