# The nightly job, on four machines. docs/ci.md says how to adapt it.
name: nightly

on:
  schedule:
    - cron: "17 2 * * *"
  workflow_dispatch:
    inputs:
      restore-run:
        description: After a lost cache, the id of the last run that still had it
        type: string
      ignore:
        description: The id of a finding that is to fail no more nights
        type: string
      accept:
        description: The name of a timing whose slowdown is accepted
        type: string
      reason:
        description: Why the finding is ignored, or the slowdown accepted
        type: string

permissions:
  actions: read
  contents: read

# Runs must not overlap, since each starts from the workdir that the last one cached.
concurrency: nightly

defaults:
  run:
    shell: bash

jobs:
  package:
    runs-on: ubuntu-latest
    container: debian:12
    steps:
      - run: apt-get update && apt-get install -y --no-install-recommends ca-certificates git
      - uses: actions/checkout@v4
      - run: scripts/package
      - uses: actions/upload-artifact@v4
        with:
          name: package
          path: build/packages/*.deb
          overwrite: true

  shard:
    needs: package
    runs-on: ubuntu-latest
    container: debian:12
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3, 4]
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          name: package
      - name: Install misfold and the tools of its targets
        run: |
          apt-get update && apt-get install -y ./misfold_*.deb
          for name in cuda iree torch triton xla syntax; do misfold-toolchain "$name"; done
      - uses: actions/cache/restore@v4
        with:
          path: misfold-out
          key: misfold-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: misfold-
      - name: Fuzz
        env:
          SHARD: ${{ matrix.shard }}/${{ strategy.job-total }}
        # Exit status 1 means findings, which the merge job reports.
        run: misfold nightly --shard "$SHARD" --batch "$GITHUB_RUN_ID" --retry || test $? = 1
      - if: always()
        uses: actions/upload-artifact@v4
        with:
          name: shard-${{ matrix.shard }}
          path: misfold-out/shard-${{ matrix.shard }}
          retention-days: 3
          overwrite: true

  merge:
    needs: [package, shard]
    # Run even if a shard has failed, and merge the others.
    if: ${{ !cancelled() && needs.package.result == 'success' }}
    runs-on: ubuntu-latest
    container: debian:12
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          name: package
      - name: Install misfold and the tools of its targets
        run: |
          apt-get update && apt-get install -y ./misfold_*.deb
          for name in cuda iree torch triton xla syntax; do misfold-toolchain "$name"; done
      - uses: actions/cache/restore@v4
        with:
          path: misfold-out
          key: misfold-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: misfold-
      - uses: actions/download-artifact@v4
        with:
          pattern: shard-*
          path: misfold-out
      - if: inputs.restore-run
        uses: actions/download-artifact@v4
        with:
          name: workdir
          path: restored
          run-id: ${{ inputs.restore-run }}
          github-token: ${{ github.token }}
      - if: inputs.restore-run
        run: misfold merge restored
      - if: inputs.ignore
        env:
          ID: ${{ inputs.ignore }}
          REASON: ${{ inputs.reason }}
        run: misfold findings ignore -- "$ID" "$REASON"
      - if: inputs.accept
        env:
          NAME: ${{ inputs.accept }}
          REASON: ${{ inputs.reason }}
        run: misfold bench --accept "$NAME" "$REASON"
      - name: Merge, replay, time and report
        run: misfold nightly --merge --batch "$GITHUB_RUN_ID" --retry --label "${GITHUB_SHA::10}"
      - if: always() && hashFiles('misfold-report/summary.md') != ''
        run: cat misfold-report/summary.md >> "$GITHUB_STEP_SUMMARY"
      - if: always() && hashFiles('misfold-out/misfold.db') != ''
        uses: actions/cache/save@v4
        with:
          path: misfold-out
          key: misfold-${{ github.run_id }}-${{ github.run_attempt }}
      - if: always()
        uses: actions/upload-artifact@v4
        with:
          name: dashboard
          path: misfold-report
          overwrite: true
      # A backup of the workdir, since GitHub drops a cache that is unused for a week.
      - if: always()
        uses: actions/upload-artifact@v4
        with:
          name: workdir
          path: misfold-out
          retention-days: 30
          overwrite: true
