# Completion for fish. Commands, options and lessons come from the program itself.

function __warpstep_options
    set -l words (commandline -opc)
    warpstep (string match -v -- '-*' $words[2] '')[1] --help | awk '/^  -/ { print $1 }'
end

function __warpstep_commands
    warpstep --help | awk '/^Options/ { exit } $1 == "warpstep" && $2 ~ /^[a-z]/ { print $2 }'
end

function __warpstep_lessons
    warpstep list | awk '/^  / { print $1 }'
end

complete -c warpstep -n __fish_use_subcommand -a '(__warpstep_commands) (__warpstep_lessons)'
complete -c warpstep -n '__fish_seen_subcommand_from check grade export' -a '(__warpstep_lessons)'
complete -c warpstep -n 'string match -q -- "-*" (commandline -ct)' -a '(__warpstep_options)'
complete -c warpstep -l gpu -r -a 'a100 classroom cpu gtx1080 h100 mi100 rtx4090 t4 v100'
complete -c warpstep -l theme -x -a 'dark light'
complete -c warpstep -l lang -x -a 'en zh'
complete -c warpstep -n '__fish_seen_subcommand_from export' -l format -x -a 'text svg html cast cu'
complete -c warpstep -n '__fish_seen_subcommand_from grade' -l format -x -a 'table csv json gradescope'
