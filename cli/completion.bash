# Bash completion for waycount. The words come from its --help, so they are never out of date.
_waycount() {
  local program=${COMP_WORDS[0]} typed=${COMP_WORDS[COMP_CWORD]} before=${COMP_WORDS[COMP_CWORD - 1]} words=
  if [ "$COMP_CWORD" = 1 ]; then
    words="--help --version $("$program" --help | sed -n '/^Commands:/,/^$/s/^  \([a-z]*\) .*/\1/p')"
  elif [[ $typed == --* ]]; then
    local command commands=("${COMP_WORDS[1]}")
    [ "${COMP_WORDS[1]}" != explain ] || commands+=(count)
    words="--help $(for command in "${commands[@]}"; do "$program" "$command" --help 2>/dev/null; done |
      grep -oE '^  (--[a-z-]+(, )?)+' | tr -d ,)"
  else
    case $before in
      --moves) words=$("$program" count --help | sed -n '/^Presets:/,/\.$/p' | sed 's/Presets:\|(default)\|[,.]//g') ;;
      --of) words='arrivals departures traffic' ;;
      --wrap) words='rows cols both' ;;
      --format) words='text list csv npy json' ;;
      --to) words='any last-row last-col' ;;
    esac
  fi
  mapfile -t COMPREPLY < <(compgen -W "$words" -- "$typed" | sort -u)
}
complete -o default -F _waycount waycount
