# shellcheck shell=bash
# Completion for opgate. Flags, targets and rule ids are asked of the command, so they cannot go stale.

_opgate_types() { "$1" rules --format markdown | sed -n 's/^### //p'; }
_opgate_rules() { "$1" rules | grep -oE '^[a-z0-9-]+\.[a-z0-9-]+'; }

_opgate() {
  local program=$1 word=$2 previous=$3 command=${COMP_WORDS[1]} choices
  if ((COMP_CWORD == 1)); then
    choices="check fix rules explain targets inspect lower compile run verify --help --version"
  elif [[ $word == -* ]]; then
    choices=$("$program" "$command" --help 2>/dev/null | grep -oE -- '--[a-z-]+')
  else
    case $previous in
      -t | --target | --accelerator-config | --backends)
        choices=$("$program" targets | grep -E '^([a-z]|  also|   )' | grep -oE '\b(ethos|armnn|acl)-[a-z0-9.-]*[a-z0-9]')
        [[ $command == lower || $command == compile ]] || choices+=" all" ;;
      --vela | --against) choices=$("$program" targets | grep -oE ' [0-9]+\.[0-9]+') ;;
      -f | --format | --fail-on | --optimise)
        choices=$("$program" "$command" --help 2>/dev/null | grep -m1 -- "${previous}[ ,]" | grep -oE '\{.*\}' | tr '{},' ' ') ;;
      --system-config | --memory-mode) choices=$("$program" "$command" --help 2>/dev/null | sed -n "s/^Names for $previous: //p") ;;
      --op | --ignore-ops) choices=$(_opgate_types "$program") ;;
      --allow) choices=$(_opgate_types "$program" && _opgate_rules "$program") ;;
      explain) choices=$(_opgate_rules "$program") ;;
      *) return ;;
    esac
  fi
  # In a list, only what follows the last comma is completed.
  local last=${word##*,}
  mapfile -t COMPREPLY < <(compgen -P "${word%"$last"}" -W "$choices" -- "$last" | sort -u)
}

complete -o default -F _opgate opgate
