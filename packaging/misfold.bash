# Completion of misfold for bash. It reads the commands and flags from --help.
# shellcheck shell=bash

_misfold() {
  local word=$2 previous=$3 command=("$1") each help choices=''
  # Bash splits --flag=value into three words, with = as the second.
  if [[ $word == = ]]; then
    word=''
  elif [[ $previous == = ]]; then
    previous=${COMP_WORDS[COMP_CWORD - 2]}
  fi

  help=$("${command[@]}" --help 2>/dev/null)
  for each in "${COMP_WORDS[@]:1:COMP_CWORD-1}"; do
    if _misfold_commands <<<"$help" | grep -qxF -- "$each"; then
      command+=("$each")
      help=$("${command[@]}" --help 2>/dev/null)
    fi
  done

  if [[ $word == -* ]]; then
    choices=$(grep -oE '^  -[-a-z,]+' <<<"$help" | tr -s ' ,' '\n' | grep '^--')
  elif [[ $previous =~ ^--[-a-z]+$ ]]; then
    # The help lists a flag's values in one of two forms:
    # "--device TEXT:{auto,cuda}" or "--family LIST  From gather, attention (...)".
    choices=$(sed -nE "s/^  $previous [A-Z]+(:\{([^}]*)\}|[ .]+From ([^(]*)).*/\2\3/p" <<<"$help")
  else
    choices=$(_misfold_commands <<<"$help")
  fi
  # In a comma-separated list, complete only the last name.
  local before=${word%"${word##*,}"}
  mapfile -t COMPREPLY < <(compgen -P "$before" -W "${choices//,/ }" -- "${word##*,}")
}

_misfold_commands() { sed -nE '/^Subcommands:/,/^$/s/^  ([a-z]+).*/\1/p'; }

complete -o default -F _misfold misfold
