// out[i] = table[indices[i]] - 1
tt.func @take(%table: !tt.ptr<i32>, %indices: !tt.ptr<i32>, %out: !tt.ptr<i32>) {
  %one = arith.constant dense<1> : tensor<8xi32>
  %lanes = "tt.make_range"() <{start = 0 : i32, end = 8 : i32}> : () -> tensor<8xi32>
  %table_base = "tt.splat"(%table) : (!tt.ptr<i32>) -> tensor<8x!tt.ptr<i32>>
  %table_at = "tt.addptr"(%table_base, %lanes) : (tensor<8x!tt.ptr<i32>>, tensor<8xi32>) -> tensor<8x!tt.ptr<i32>>
  %indices_base = "tt.splat"(%indices) : (!tt.ptr<i32>) -> tensor<8x!tt.ptr<i32>>
  %indices_at = "tt.addptr"(%indices_base, %lanes) : (tensor<8x!tt.ptr<i32>>, tensor<8xi32>) -> tensor<8x!tt.ptr<i32>>
  %out_base = "tt.splat"(%out) : (!tt.ptr<i32>) -> tensor<8x!tt.ptr<i32>>
  %out_at = "tt.addptr"(%out_base, %lanes) : (tensor<8x!tt.ptr<i32>>, tensor<8xi32>) -> tensor<8x!tt.ptr<i32>>
  %0 = "tt.load"(%table_at) <{operandSegmentSizes = array<i32: 1, 0, 0>}> : (tensor<8x!tt.ptr<i32>>) -> tensor<8xi32>
  %1 = "tt.load"(%indices_at) <{operandSegmentSizes = array<i32: 1, 0, 0>}> : (tensor<8x!tt.ptr<i32>>) -> tensor<8xi32>
  %2 = "tt.gather"(%0, %1) <{axis = 0 : i32}> : (tensor<8xi32>, tensor<8xi32>) -> tensor<8xi32>
  %3 = arith.subi %2, %one : tensor<8xi32>
  "tt.store"(%out_at, %3) : (tensor<8x!tt.ptr<i32>>, tensor<8xi32>) -> ()
  tt.return
}
