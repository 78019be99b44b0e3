# Bash completion for waycount. The words come from its --help, so they are never out of date.
_waycount() {
  local program=${COMP_WORDS[0]} typed=${COMP_WORDS[COMP_CWORD]} before=${COMP_WORDS[COMP_CWORD - 1]} words=
  if [ "$COMP_CWORD" = 1 ]; then
    words="--help --version $("$program" --help | sed -n '/^Commands:/,/^$/s/^  \([a-z]*\) .*/\1/p')"
  elif [[ $typed == --* ]]; then
    words="--help $("$program" "${COMP_WORDS[1]}" --help 2>/dev/null | sed -n 's/^  \(--[a-z-]*\).*/\1/p')"
  else
    case $before in
      --moves) words=$("$program" count --help | sed -n '/^Presets:/,/\.$/p' | sed 's/Presets:\|(default)\|[,.]//g') ;;
      --of) words='arrivals departures traffic' ;;
      --format) words='text list csv npy json' ;;
      --to) words='any last-row last-col' ;;
    esac
  fi
  mapfile -t COMPREPLY < <(compgen -W "$words" -- "$typed" | sort)
}
complete -o default -F _waycount waycount
