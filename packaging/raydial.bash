# Completion for bash. Options, keys and formats come from the program itself.
_raydial() {
  local word=${COMP_WORDS[COMP_CWORD]} command=() choices=
  [[ ${COMP_WORDS[1]} =~ ^(render|check|convert|explain|compare|bench)$ ]] && command=("${COMP_WORDS[1]}")
  case ${COMP_WORDS[COMP_CWORD - 1]} in
    --simd) choices="avx512 avx2 sse4 neon scalar" ;;
    --allow) compopt +o default -o dirnames ;;
    --passes) choices="all depth albedo normal object material shadow light cryptomatte" ;;
    --report)
      compopt -o filenames -o plusdirs
      mapfile -t COMPREPLY < <(compgen -f -- "$word" | grep -iE '[.](csv|html?)$')
      ;;
    --turntable | --time | --view | --look) compopt +o default ;;
    --set)
      compopt -o nospace
      choices=$("$1" keys | awk -F '`' '/^###/ { section = $2; gsub(/[][]/, "", section); sub(/NAME/, "default", section)
                                                 if ($2 ~ /^\[\[/) section = section ".0" }
                                        /^\| `/ && section != "version" { print section "." $2 "=" }')
      ;;
    *)
      if [[ $word == -* ]]; then
        choices=$("$1" "${command[@]}" --help | grep -E '^  -' | grep -oE -- '--[a-z-]+')
      elif ((COMP_CWORD == 1 + ${#command[@]})); then
        compopt -o filenames -o plusdirs
        ((COMP_CWORD == 1)) && choices="render check convert explain compare bench materials keys"
        local types
        types=$("$1" --help | sed -n '/^FILE is/,/^$/p' | grep -oE ' [.][a-z0-9]+' | tr -d ' .' | paste -sd '|')
        mapfile -t COMPREPLY < <(compgen -f -- "$word" | grep -iE "[.]($types)\$")
      fi
      ;;
  esac
  mapfile -t -O "${#COMPREPLY[@]}" COMPREPLY < <(compgen -W "$choices" -- "$word")
}
complete -o default -F _raydial raydial
