// benchmarks/pytorch.py compares many more ops with PyTorch itself.

// REQUIRES: torch
// RUN: misfold eval %s | FileCheck %s --match-full-lines

!matrix = !torch.vtensor<[2,3],f32>
!pair = !torch.vtensor<[2],si64>

// CHECK-LABEL: @rows
// CHECK-NEXT: !torch.vtensor<[2,2],f32>: 51 59 59 77
// CHECK-NEXT: !torch.vtensor<[2],f32>: 5 6
// CHECK-NEXT: !torch.vtensor<[2],si64>: 1 2
// CHECK-NEXT: !torch.vtensor<[2,3],f32>: 1 6 11 4 9 15
func.func @rows() -> (!torch.vtensor<[2,2],f32>, !torch.vtensor<[2],f32>, !pair, !matrix) {
  %x = torch.vtensor.literal(dense<[[1.0, 5.0, 5.0], [4.0, 5.0, 6.0]]> : tensor<2x3xf32>) : !matrix
  %none = torch.constant.none
  %last = torch.constant.int -1
  %false = torch.constant.bool false
  %0 = torch.aten.linear %x, %x, %none : !matrix, !matrix, !torch.none -> !torch.vtensor<[2,2],f32>
  %1:2 = torch.aten.max.dim %x, %last, %false : !matrix, !torch.int, !torch.bool -> !torch.vtensor<[2],f32>, !pair
  %2 = torch.aten.cumsum %x, %last, %none : !matrix, !torch.int, !torch.none -> !matrix
  return %0, %1#0, %1#1, %2 : !torch.vtensor<[2,2],f32>, !torch.vtensor<[2],f32>, !pair, !matrix
}

// -1 and 2 are the same column, so which value it gets is open.
// CHECK-LABEL: @indexing
// CHECK-NEXT: !torch.vtensor<[2,2],f32>: 3 3 6 6
// CHECK-NEXT: !torch.vtensor<[2,3],f32>: 1 2 33 4 5 36
// CHECK-NEXT: !torch.vtensor<[2,3],f32>: 1 2 unknown 4 5 unknown
func.func @indexing() -> (!torch.vtensor<[2,2],f32>, !matrix, !matrix) {
  %x = torch.vtensor.literal(dense<[[1.0, 2.0, 3.0], [4.0, 5.0, 6.0]]> : tensor<2x3xf32>) : !matrix
  %at = torch.vtensor.literal(dense<[-1, 2]> : tensor<2xsi64>) : !pair
  %new = torch.vtensor.literal(dense<[10.0, 20.0]> : tensor<2xf32>) : !torch.vtensor<[2],f32>
  %none = torch.constant.none
  %true = torch.constant.bool true
  %false = torch.constant.bool false
  %list = torch.prim.ListConstruct %none, %at : (!torch.none, !pair) -> !torch.list<optional<vtensor>>
  %0 = torch.aten.index.Tensor %x, %list : !matrix, !torch.list<optional<vtensor>> -> !torch.vtensor<[2,2],f32>
  %1 = torch.aten.index_put %x, %list, %new, %true : !matrix, !torch.list<optional<vtensor>>, !torch.vtensor<[2],f32>, !torch.bool -> !matrix
  %2 = torch.aten.index_put %x, %list, %new, %false : !matrix, !torch.list<optional<vtensor>>, !torch.vtensor<[2],f32>, !torch.bool -> !matrix
  return %0, %1, %2 : !torch.vtensor<[2,2],f32>, !matrix, !matrix
}

// PyTorch divides in f32, and torch-mlir rounds 100,000 to infinity first.
// CHECK-LABEL: @number_out_of_range
// CHECK-NEXT: !torch.vtensor<[1],f16>: unknown
// CHECK-NEXT: !torch.vtensor<[1],f16>: 250
func.func @number_out_of_range() -> (!torch.vtensor<[1],f16>, !torch.vtensor<[1],f16>) {
  %x = torch.vtensor.literal(dense<1000.0> : tensor<1xf16>) : !torch.vtensor<[1],f16>
  %huge = torch.constant.int 100000
  %four = torch.constant.int 4
  %0 = torch.aten.div.Scalar %x, %huge : !torch.vtensor<[1],f16>, !torch.int -> !torch.vtensor<[1],f16>
  %1 = torch.aten.div.Scalar %x, %four : !torch.vtensor<[1],f16>, !torch.int -> !torch.vtensor<[1],f16>
  return %0, %1 : !torch.vtensor<[1],f16>, !torch.vtensor<[1],f16>
}
