// triton-take.mlir in the form that triton-shared gives: unranked memrefs for
// the pointers, and six more arguments for the grid.
#same = affine_map<(i) -> (i)>
func.func @take(%table: memref<*xi32>, %indices: memref<*xi32>, %out: memref<*xi32>,
                %nx: i32, %ny: i32, %nz: i32, %x: i32, %y: i32, %z: i32) {
  %one = arith.constant 1 : i32
  %size = arith.constant 8 : index
  %table_view = memref.reinterpret_cast %table to offset: [0], sizes: [8], strides: [1]
    : memref<*xi32> to memref<8xi32, strided<[1]>>
  %table_copy = memref.alloc() : memref<8xi32>
  memref.copy %table_view, %table_copy : memref<8xi32, strided<[1]>> to memref<8xi32>
  %table_tile = bufferization.to_tensor %table_copy restrict writable : memref<8xi32> to tensor<8xi32>
  %indices_view = memref.reinterpret_cast %indices to offset: [0], sizes: [8], strides: [1]
    : memref<*xi32> to memref<8xi32, strided<[1]>>
  %indices_copy = memref.alloc() : memref<8xi32>
  memref.copy %indices_view, %indices_copy : memref<8xi32, strided<[1]>> to memref<8xi32>
  %indices_tile = bufferization.to_tensor %indices_copy restrict writable : memref<8xi32> to tensor<8xi32>
  %out_view = memref.reinterpret_cast %out to offset: [0], sizes: [8], strides: [1]
    : memref<*xi32> to memref<8xi32, strided<[1]>>
  %empty = tensor.empty() : tensor<8xi32>
  %taken = linalg.generic {indexing_maps = [#same, #same], iterator_types = ["parallel"]}
      ins(%indices_tile : tensor<8xi32>) outs(%empty : tensor<8xi32>) {
  ^bb0(%index: i32, %unused: i32):
    %at = arith.index_cast %index : i32 to index
    %fits = arith.cmpi ult, %at, %size : index
    cf.assert %fits, "out of bounds"
    %element = tensor.extract %table_tile[%at] : tensor<8xi32>
    %less = arith.subi %element, %one : i32
    linalg.yield %less : i32
  } -> tensor<8xi32>
  bufferization.materialize_in_destination %taken in writable %out_view
    : (tensor<8xi32>, memref<8xi32, strided<[1]>>) -> ()
  return
}
