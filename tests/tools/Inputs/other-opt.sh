#!/usr/bin/env bash
# An mlir-opt that has no tensor.concat and no --cse, and counts its calls.
set -euo pipefail
echo call >>"$CALLS"
sed 's/tensor\.concat/tensor.nonesuch/' | mlir-opt "${@//cse/nonesuch}"
