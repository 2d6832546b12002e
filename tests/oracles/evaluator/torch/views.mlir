// RUN: misfold eval %s | FileCheck %s --match-full-lines

// CHECK-LABEL: @permute_then_view
// CHECK-NEXT: !torch.vtensor<[3,2],si64>: 1 4 2 5 3 6
// CHECK-NEXT: !torch.vtensor<[2,3],si64>: 1 4 2 5 3 6
func.func @permute_then_view() -> (!torch.vtensor<[3,2],si64>, !torch.vtensor<[2,3],si64>) {
  %0 = "torch.vtensor.literal"() <{value = dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xsi64>}> : () -> !torch.vtensor<[2,3],si64>
  %1 = "torch.constant.int"() <{value = -1 : i64}> : () -> !torch.int
  %2 = "torch.constant.int"() <{value = 0 : i64}> : () -> !torch.int
  %3 = "torch.prim.ListConstruct"(%1, %2) : (!torch.int, !torch.int) -> !torch.list<int>
  %4 = "torch.aten.permute"(%0, %3) : (!torch.vtensor<[2,3],si64>, !torch.list<int>) -> !torch.vtensor<[3,2],si64>
  %5 = "torch.constant.int"() <{value = -1 : i64}> : () -> !torch.int
  %6 = "torch.constant.int"() <{value = 3 : i64}> : () -> !torch.int
  %7 = "torch.prim.ListConstruct"(%5, %6) : (!torch.int, !torch.int) -> !torch.list<int>
  %8 = "torch.aten.view"(%4, %7) : (!torch.vtensor<[3,2],si64>, !torch.list<int>) -> !torch.vtensor<[2,3],si64>
  return %4, %8 : !torch.vtensor<[3,2],si64>, !torch.vtensor<[2,3],si64>
}

// CHECK-LABEL: @slice_is_clamped
// CHECK-NEXT: !torch.vtensor<[2,2],si64>: 1 3 4 6
func.func @slice_is_clamped() -> !torch.vtensor<[2,2],si64> {
  %0 = "torch.vtensor.literal"() <{value = dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xsi64>}> : () -> !torch.vtensor<[2,3],si64>
  %1 = "torch.constant.int"() <{value = 1 : i64}> : () -> !torch.int
  %2 = "torch.constant.int"() <{value = -9 : i64}> : () -> !torch.int
  %3 = "torch.constant.int"() <{value = 99 : i64}> : () -> !torch.int
  %4 = "torch.constant.int"() <{value = 2 : i64}> : () -> !torch.int
  %5 = "torch.aten.slice.Tensor"(%0, %1, %2, %3, %4)
    : (!torch.vtensor<[2,3],si64>, !torch.int, !torch.int, !torch.int, !torch.int) -> !torch.vtensor<[2,2],si64>
  return %5 : !torch.vtensor<[2,2],si64>
}

// CHECK-LABEL: @select_then_expand
// CHECK-NEXT: !torch.vtensor<[2],si64>: 3 6
// CHECK-NEXT: !torch.vtensor<[2,2],si64>: 3 6 3 6
func.func @select_then_expand() -> (!torch.vtensor<[2],si64>, !torch.vtensor<[2,2],si64>) {
  %0 = "torch.vtensor.literal"() <{value = dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xsi64>}> : () -> !torch.vtensor<[2,3],si64>
  %1 = "torch.constant.int"() <{value = 1 : i64}> : () -> !torch.int
  %2 = "torch.constant.int"() <{value = -1 : i64}> : () -> !torch.int
  %3 = "torch.aten.select.int"(%0, %1, %2)
    : (!torch.vtensor<[2,3],si64>, !torch.int, !torch.int) -> !torch.vtensor<[2],si64>
  %4 = "torch.constant.int"() <{value = 2 : i64}> : () -> !torch.int
  %5 = "torch.constant.int"() <{value = -1 : i64}> : () -> !torch.int
  %6 = "torch.prim.ListConstruct"(%4, %5) : (!torch.int, !torch.int) -> !torch.list<int>
  %7 = "torch.constant.bool"() <{value = false}> : () -> !torch.bool
  %8 = "torch.aten.expand"(%3, %6, %7)
    : (!torch.vtensor<[2],si64>, !torch.list<int>, !torch.bool) -> !torch.vtensor<[2,2],si64>
  return %3, %8 : !torch.vtensor<[2],si64>, !torch.vtensor<[2,2],si64>
}

// CHECK-LABEL: @flip_then_cat
// CHECK-NEXT: !torch.vtensor<[2,6],si64>: 1 2 3 3 2 1 4 5 6 6 5 4
func.func @flip_then_cat() -> !torch.vtensor<[2,6],si64> {
  %0 = "torch.vtensor.literal"() <{value = dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xsi64>}> : () -> !torch.vtensor<[2,3],si64>
  %1 = "torch.constant.int"() <{value = 1 : i64}> : () -> !torch.int
  %2 = "torch.prim.ListConstruct"(%1) : (!torch.int) -> !torch.list<int>
  %3 = "torch.aten.flip"(%0, %2) : (!torch.vtensor<[2,3],si64>, !torch.list<int>) -> !torch.vtensor<[2,3],si64>
  %4 = "torch.prim.ListConstruct"(%0, %3) : (!torch.vtensor<[2,3],si64>, !torch.vtensor<[2,3],si64>) -> !torch.list<vtensor>
  %5 = "torch.constant.int"() <{value = -1 : i64}> : () -> !torch.int
  %6 = "torch.aten.cat"(%4, %5) : (!torch.list<vtensor>, !torch.int) -> !torch.vtensor<[2,6],si64>
  return %6 : !torch.vtensor<[2,6],si64>
}
