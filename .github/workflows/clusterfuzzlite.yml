# Runs misfold-fuzzer, as .clusterfuzzlite/ builds it.
name: clusterfuzzlite

on:
  schedule:
    - cron: "47 4 * * 0"
  workflow_dispatch:

permissions: read-all

jobs:
  fuzz:
    runs-on: ubuntu-latest
    strategy:
      fail-fast: false
      # Batch fuzzing only adds to the corpus, so ClusterFuzzLite wants it pruned too.
      # Both jobs write the corpus, and so take turns.
      max-parallel: 1
      matrix:
        include:
          - {mode: batch, seconds: 3600}
          - {mode: prune, seconds: 600}
    steps:
      # The actions choose their base image from .clusterfuzzlite/project.yaml, before
      # they fetch the repository themselves.
      - uses: actions/checkout@v4
      - uses: google/clusterfuzzlite/actions/build_fuzzers@v1
        with:
          language: c++
          sanitizer: address
      - uses: google/clusterfuzzlite/actions/run_fuzzers@v1
        with:
          github-token: ${{ secrets.GITHUB_TOKEN }}
          fuzz-seconds: ${{ matrix.seconds }}
          mode: ${{ matrix.mode }}
          sanitizer: address
