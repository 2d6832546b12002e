// RUN: misfold eval %s | FileCheck %s --match-full-lines

// CHECK-LABEL: @negative_dim_and_smaller_index
// CHECK-NEXT: !torch.vtensor<[1,2],si64>: 3 1
func.func @negative_dim_and_smaller_index() -> !torch.vtensor<[1,2],si64> {
  %0 = "torch.vtensor.literal"() <{value = dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xsi64>}> : () -> !torch.vtensor<[2,3],si64>
  %1 = "torch.constant.int"() <{value = -1 : i64}> : () -> !torch.int
  %2 = "torch.vtensor.literal"() <{value = dense<[[2, 0]]> : tensor<1x2xsi64>}> : () -> !torch.vtensor<[1,2],si64>
  %3 = "torch.constant.bool"() <{value = false}> : () -> !torch.bool
  %4 = "torch.aten.gather"(%0, %1, %2, %3)
    : (!torch.vtensor<[2,3],si64>, !torch.int, !torch.vtensor<[1,2],si64>, !torch.bool) -> !torch.vtensor<[1,2],si64>
  return %4 : !torch.vtensor<[1,2],si64>
}

// CHECK: @negative_index: undefined: {{.*}}
func.func @negative_index() -> !torch.vtensor<[1,1],si64> {
  %0 = "torch.vtensor.literal"() <{value = dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xsi64>}> : () -> !torch.vtensor<[2,3],si64>
  %1 = "torch.constant.int"() <{value = 0 : i64}> : () -> !torch.int
  %2 = "torch.vtensor.literal"() <{value = dense<-1> : tensor<1x1xsi64>}> : () -> !torch.vtensor<[1,1],si64>
  %3 = "torch.constant.bool"() <{value = false}> : () -> !torch.bool
  %4 = "torch.aten.gather"(%0, %1, %2, %3)
    : (!torch.vtensor<[2,3],si64>, !torch.int, !torch.vtensor<[1,1],si64>, !torch.bool) -> !torch.vtensor<[1,1],si64>
  return %4 : !torch.vtensor<[1,1],si64>
}

// CHECK-LABEL: @index_select
// CHECK-NEXT: !torch.vtensor<[2,3],si64>: 3 3 1 6 6 4
func.func @index_select() -> !torch.vtensor<[2,3],si64> {
  %0 = "torch.vtensor.literal"() <{value = dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xsi64>}> : () -> !torch.vtensor<[2,3],si64>
  %1 = "torch.constant.int"() <{value = 1 : i64}> : () -> !torch.int
  %2 = "torch.vtensor.literal"() <{value = dense<[2, 2, 0]> : tensor<3xsi64>}> : () -> !torch.vtensor<[3],si64>
  %3 = "torch.aten.index_select"(%0, %1, %2)
    : (!torch.vtensor<[2,3],si64>, !torch.int, !torch.vtensor<[3],si64>) -> !torch.vtensor<[2,3],si64>
  return %3 : !torch.vtensor<[2,3],si64>
}

// The padding index matters only to the gradient.
// CHECK-LABEL: @embedding
// CHECK-NEXT: !torch.vtensor<[2,1,3],si64>: 4 5 6 1 2 3
func.func @embedding() -> !torch.vtensor<[2,1,3],si64> {
  %0 = "torch.constant.bool"() <{value = false}> : () -> !torch.bool
  %1 = "torch.vtensor.literal"() <{value = dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xsi64>}> : () -> !torch.vtensor<[2,3],si64>
  %2 = "torch.vtensor.literal"() <{value = dense<[[1], [0]]> : tensor<2x1xsi64>}> : () -> !torch.vtensor<[2,1],si64>
  %3 = "torch.constant.int"() <{value = 0 : i64}> : () -> !torch.int
  %4 = "torch.aten.embedding"(%1, %2, %3, %0, %0)
    : (!torch.vtensor<[2,3],si64>, !torch.vtensor<[2,1],si64>, !torch.int, !torch.bool, !torch.bool) -> !torch.vtensor<[2,1,3],si64>
  return %4 : !torch.vtensor<[2,1,3],si64>
}
