// wrong-result  sccp
// result 0 differs: expected -0.5, got 1
//
// No value flows into the result of an scf.forall in the analysis, so it and
// the element that is extracted from it count as never computed. The switch
// then folds to the constant of its other case. A pass must keep the results.
//
// passes: --sccp
// target: rewrite
// signature: wrong-result sccp
// features: scf.forall scf.index_switch tensor.extract

// XFAIL: *
// RUN: mlir-opt %s --sccp --convert-elementwise-to-linalg \
// RUN:   --one-shot-bufferize='bufferize-function-boundaries allow-return-allocs-from-loops function-boundary-type-conversion=identity-layout-map' \
// RUN:   --scf-forall-to-for --convert-linalg-to-loops \
// RUN:   --expand-strided-metadata --lower-affine --convert-scf-to-cf \
// RUN:   --convert-vector-to-llvm --finalize-memref-to-llvm \
// RUN:   --convert-arith-to-llvm --convert-func-to-llvm --convert-cf-to-llvm \
// RUN:   --convert-ub-to-llvm --reconcile-unrealized-casts \
// RUN: | mlir-runner -O0 -e test -entry-point-result=void \
// RUN:   -shared-libs=%mlir_c_runner_utils \
// RUN: | FileCheck %s

func.func @kernel(%arg0: tensor<1x1xf32>, %arg1: index) -> f32 {
  %0 = scf.forall (%arg2) in (1) shared_outs(%arg3 = %arg0) -> (tensor<1x1xf32>) {
    scf.forall.in_parallel {
    }
  }
  %cst = arith.constant 1.000000e+00 : f32
  %c0 = arith.constant 0 : index
  %1 = scf.index_switch %arg1 -> f32 
  case 0 {
    scf.yield %cst : f32
  }
  default {
    %extracted = tensor.extract %0[%c0, %c0] : tensor<1x1xf32>
    scf.yield %extracted : f32
  }
  return %1 : f32
}

func.func @main() -> f32 {
  %cst = arith.constant dense<-5.000000e-01> : tensor<1x1xf32>
  %c1 = arith.constant 1 : index
  %0 = call @kernel(%cst, %c1) : (tensor<1x1xf32>, index) -> f32
  return %0 : f32
}

// CHECK-NOT: mismatch
// CHECK: all results compared
func.func @test() {
  %results:1 = call @main() : () -> (f32)
  call @check0(%results#0) : (f32) -> ()
  vector.print str "all results compared\n"
  return
}

func.func @check0(%result: f32) {
  %wants = arith.constant dense<-5.000000e-01> : tensor<f32>
  %results = tensor.from_elements %result : tensor<f32>
  %got = tensor.extract %results[] : tensor<f32>
  %want = tensor.extract %wants[] : tensor<f32>
  %got_bits = arith.bitcast %got : f32 to i32
  %want_bits = arith.bitcast %want : f32 to i32
  %same = arith.cmpi eq, %got_bits, %want_bits : i32
  scf.if %same {} else {
    vector.print str "mismatch in result 0 (position, then value): "
    vector.print %got : f32
  }
  return
}
