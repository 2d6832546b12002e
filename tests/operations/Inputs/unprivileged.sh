#!/usr/bin/env bash
# Runs a command that has to mind the modes of files, as root does not.
if ((EUID == 0)); then
  exec setpriv --bounding-set=-dac_override,-dac_read_search "$@"
fi
exec "$@"
