// The lowering to loops prints the same lanes, widened, between punctuation.
// RUN: misfold check %s --target rewrite --passes=--convert-vector-to-scf \
// RUN:   --json | FileCheck %s

// CHECK: "verdict": "pass"
func.func @main() {
  %v = arith.constant dense<[[1, -2], [3, -4]]> : vector<2x2xi4>
  vector.print %v : vector<2x2xi4>
  vector.print str "done"
  return
}
