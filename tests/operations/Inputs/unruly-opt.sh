#!/usr/bin/env bash
# An mlir-opt that does $MISCHIEF when it is to run --cse on IR that has $VICTIM.
input=$(cat)
if [[ $*$input == *cse* && $input == *"$VICTIM"* ]]; then
  case $MISCHIEF in
  hang) trap '' TERM INT && sleep 1000 ;;
  flood) yes ;;
  flood-errors) yes | head -c 200M >&2 ;;
  fork) (sleep 1000 & sleep 1000 &) ;;
  fork-and-hang) sleep 1000 & touch started && wait ;;
  rubbish) printf '\377\000{{ "no MLIR\n' && exit ;;
  silence) exit ;;
  esac
fi
mlir-opt "$@" <<<"$input"
