#!/usr/bin/env bash
# Builds misfold-fuzzer into $OUT, with all that it needs on a machine that has no
# MLIR. It runs in the root of the checkout.
set -euo pipefail

# Drop OSS-Fuzz's -stdlib=libc++, since the packaged MLIR is built against libstdc++.
cmake -B "$WORK/build" -G Ninja -DBUILD_TESTING=OFF \
  -DCMAKE_CXX_FLAGS="${CXXFLAGS//-stdlib=libc++/}" \
  -DMISFOLD_FUZZING_ENGINE="$LIB_FUZZING_ENGINE"
cmake --build "$WORK/build" --target misfold-fuzzer

mkdir -p "$OUT/lib" "$OUT/share/misfold"
cp "$WORK/build/bin/misfold-fuzzer" "$OUT"
cp -r corpus regressions "$OUT/share/misfold"
ldd "$OUT/misfold-fuzzer" | awk '$3 ~ /^\// && $1 !~ /^lib(c|m|dl|rt|pthread|resolv)\.so/ { print $3 }' |
  xargs cp -t "$OUT/lib"
# shellcheck disable=SC2016
patchelf --force-rpath --set-rpath '$ORIGIN/lib' "$OUT/misfold-fuzzer"
# shellcheck disable=SC2016
patchelf --force-rpath --set-rpath '$ORIGIN' "$OUT"/lib/*
zip -qj "$OUT/misfold-fuzzer_seed_corpus.zip" corpus/choices/*
printf '%s\n' '[libfuzzer]' 'detect_leaks = 0' '[asan]' 'allow_user_poisoning = 0' \
  >"$OUT/misfold-fuzzer.options"
