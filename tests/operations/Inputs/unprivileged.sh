#!/usr/bin/env bash
# Runs a command that is subject to file permissions, even if the user is root.
if ((EUID == 0)); then
  exec setpriv --bounding-set=-dac_override,-dac_read_search "$@"
fi
exec "$@"
