# The gate for pull requests, for other repositories to call. See docs/changes.md.
name: gate

on:
  workflow_call:
    inputs:
      build:
        description: The shell command that builds your compiler, in the root of your checkout
        type: string
        required: true
      baseline:
        description: What that command builds, such as build/bin/my-opt
        type: string
        required: true
      misfold-repository:
        description: The OWNER/NAME of misfold's repository
        type: string
        required: true
      misfold-ref:
        description: The commit or tag of misfold
        type: string
        required: true
      runs-on:
        type: string
        default: ubuntu-latest
      container:
        description: An image of Debian 12, with what your build needs
        type: string
        default: debian:12
      time:
        type: string
        default: 5m

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  gate:
    runs-on: ${{ inputs.runs-on }}
    container: ${{ inputs.container }}
    env:
      BUILD: ${{ inputs.build }}
      BASELINE: ${{ inputs.baseline }}
      TIME: ${{ inputs.time }}
    steps:
      - run: |
          apt-get update && apt-get install -y --no-install-recommends ca-certificates git
          git config --global --add safe.directory '*'
      - id: misfold
        uses: actions/checkout@v4
        with:
          repository: ${{ inputs.misfold-repository }}
          ref: ${{ inputs.misfold-ref }}
          path: misfold
          persist-credentials: false
      - id: package
        uses: actions/cache/restore@v4
        with:
          path: misfold/build/packages
          key: package-of-misfold-${{ steps.misfold.outputs.commit }}
      - if: steps.package.outputs.cache-hit != 'true'
        run: misfold/scripts/package
      - if: steps.package.outputs.cache-hit != 'true'
        uses: actions/cache/save@v4
        with:
          path: misfold/build/packages
          key: ${{ steps.package.outputs.cache-primary-key }}
      - run: apt-get install -y ./misfold/build/packages/misfold_*.deb

      # For a pull request this is its merge into the base branch, whose first parent
      # is the base.
      - uses: actions/checkout@v4
        with:
          path: new
          fetch-depth: 2
          submodules: recursive
          persist-credentials: false
      - name: Build the baseline
        run: |
          cp -a new old && cd old
          git checkout --quiet --detach HEAD^ && git submodule update --init --recursive
          bash -c "$BUILD"
      - name: Build the change
        working-directory: new
        run: bash -c "$BUILD"
      - name: Fuzz the passes that the change affects
        working-directory: new
        run: misfold gate --baseline "../old/$BASELINE" --since HEAD^ --time "$TIME" --github
      - if: failure()
        uses: actions/upload-artifact@v4
        with:
          name: misfold-gate
          path: new/misfold-gate
          overwrite: true
