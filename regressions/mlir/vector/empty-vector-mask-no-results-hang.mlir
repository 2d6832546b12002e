// timeout  convert-bufferization-to-memref
// still running after 1.0 s of CPU time
//
// The folder of an empty vector.mask with no results reports success and gives
// no values, which means that it has changed the op in place. A dialect
// conversion then folds it again for ever. The definition allows an empty mask,
// and a pass must end.
//
// passes: --convert-bufferization-to-memref
// target: rewrite
// signature: timeout convert-bufferization-to-memref
// symptom: timeout tosa-to-arith
// symptom: timeout convert-complex-to-standard
// features: bufferization.materialize_in_destination memref.alloc tosa.select vector.mask

// XFAIL: *
// RUN: timeout 1 mlir-opt %s --convert-bufferization-to-memref

func.func @kernel(%arg0: vector<1xi1>) {
  vector.mask %arg0 { vector.yield } : vector<1xi1>
  return
}

func.func @main() {
  %cst = arith.constant dense<true> : vector<1xi1>
  call @kernel(%cst) : (vector<1xi1>) -> ()
  return
}
