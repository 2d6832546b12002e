// crash  compiled-code
// iree-run-module: died of signal 11 (Segmentation fault)
//
// A gather whose indices are in bounds must not crash. This one reads a slice
// of i1 backwards, through a `mod`.
// The signature is `none`, because the real one fits every crash of compiled
// code.
//
// target: iree-cpu
// signature: none
// function: kernel
// input: dense<[[true, false, true, false], [true, false, true, false]]> : tensor<2x4xi1>

// XFAIL: *
// REQUIRES: iree
// RUN: iree-compile %s --iree-hal-target-device=local \
// RUN:   --iree-hal-local-target-device-backends=llvm-cpu \
// RUN:   --iree-llvmcpu-target-cpu=generic \
// RUN: | iree-run-module --module=- --device=local-sync --function=kernel \
// RUN:   --input='2x4xi1=01 00 01 00 01 00 01 00'

func.func @kernel(%arg0: tensor<2x?xi1>) -> tensor<1x2xi1> {
  %extracted_slice = tensor.extract_slice %arg0[0, 3] [2, 1] [1, 1] : tensor<2x?xi1> to tensor<2x1xi1>
  %0 = tensor.empty() : tensor<1x2xi1>
  %1 = linalg.generic {indexing_maps = [affine_map<(d0, d1) -> (d0, d1)>], iterator_types = ["parallel", "parallel"]} outs(%0 : tensor<1x2xi1>) {
  ^bb0(%out: i1):
    %c0 = arith.constant 0 : index
    %2 = linalg.index 1 : index
    %3 = affine.apply affine_map<(d0, d1) -> ((d0 - d1 + 1) mod 2)>(%c0, %2)
    %extracted = tensor.extract %extracted_slice[%3, %c0] : tensor<2x1xi1>
    linalg.yield %extracted : i1
  } -> tensor<1x2xi1>
  return %1 : tensor<1x2xi1>
}
