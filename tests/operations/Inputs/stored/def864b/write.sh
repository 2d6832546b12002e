#!/usr/bin/env bash
# Records how the files in this folder were written. Do not run it again: the point of
# these files is that the released misfold wrote them. misfold.toml follows its manual.
#
# Usage: write.sh CHECKOUT BUILD, for commit def864b, with mlir-opt on PATH.
set -euo pipefail
checkout=$1 build=$2
PATH=$build/bin:$PATH
cp "$build/tests/Planted.so" .
fuzz=(misfold fuzz --no-config --no-known --no-corpus -j1 --load-pass-plugin=Planted.so)

"${fuzz[@]}" --passes=--plant=fault=swap --target gpu --device emulated --cases 8 \
  --seed 1 --no-feedback --bundle bundle --workdir workdir || (($? == 1))
"${fuzz[@]}" --passes=--plant=fault=swap --target rewrite --cases 40 --seed 1 \
  --workdir workdir || (($? == 1))
rm Planted.so
misfold findings ignore ee7f73 'It is planted.' --workdir workdir
for label in first second; do
  misfold bench programs --recipe loops --samples 5 --label "$label" --machine runner \
    --workdir workdir
done

misfold findings --all --json --workdir workdir >findings.json
misfold bench --from last --json --workdir workdir >bench.json
{ misfold-replay bundle --device emulated --json || (($? == 1)); } |
  grep -v '^  "seconds":' >replay.json

mkdir -p known
cp "$checkout"/regressions/{affine-fusion-dominance,vector-type-cast-padding}.mlir known
