// A tool that misbehaves affects only the case that it misbehaves on. tidy.py checks
// that no process is left behind.
//
// RUN: rm -rf %t && mkdir -p %t && cd %t
// DEFINE: %{tool} = --opt-tool %S/Inputs/unruly-opt.sh --passes=--cse --target rewrite --timeout 0.01s
// DEFINE: %{check} = python3 %S/Inputs/tidy.py misfold check %s %{tool} --json \
// DEFINE:   | %field '" ".join(y["verdict"] for y in x["results"])' | grep -x
// RUN: export VICTIM=arith.muli
// RUN: (mkdir hang && cd hang && %exits 1 env MISCHIEF=hang %{check} 'pass timeout pass') & hang=$!
// RUN: %exits 3 env MISCHIEF=flood %{check} 'pass unsupported pass'
// RUN: env MISCHIEF=flood-errors %{check} 'pass pass pass'
// RUN: env MISCHIEF=fork %{check} 'pass pass pass'
// RUN: %exits 3 env MISCHIEF=rubbish %{check} 'pass unsupported pass'
// RUN: %exits 3 env MISCHIEF=silence %{check} 'unsupported unsupported unsupported'
//
// The same holds when cases go to the tool in batches.
//
// DEFINE: %{fuzz} = misfold fuzz %{tool} --cases 64 --seed 1 -j1 --no-known --json
// RUN: export VICTIM=tensor.concat
// RUN: for mischief in flood rubbish; do \
// RUN:   env MISCHIEF=$mischief python3 %S/Inputs/tidy.py %{fuzz} --workdir $mischief \
// RUN:     | %field 'x["cases"] == 64 > x["verdicts"]["pass"] > 50 and not x["harness_failures"]' \
// RUN:     | grep True || exit 1; done
//
// The tool's children die with misfold, even if misfold is killed.
//
// RUN: env MISCHIEF=fork-and-hang VICTIM=arith.muli python3 %S/Inputs/tidy.py --kill-when started \
// RUN:   misfold check %s --opt-tool %S/Inputs/unruly-opt.sh --passes=--cse --timeout 100s
// RUN: wait $hang

func.func @before(%a: i32, %b: i32) -> i32 {
  %r = arith.addi %a, %b : i32
  return %r : i32
}

func.func @victim(%a: i32, %b: i32) -> i32 {
  %r = arith.muli %a, %b : i32
  return %r : i32
}

func.func @after(%a: i32, %b: i32) -> i32 {
  %r = arith.subi %a, %b : i32
  return %r : i32
}
