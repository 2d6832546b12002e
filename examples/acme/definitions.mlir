// What acme's ops mean, for `misfold --definitions`. Each function is named
// after its op. It takes the op's operands, and then the attributes it names.

!matrix = tensor<?x?xf32>
#both = affine_map<(i, j) -> (i, j)>
#row = affine_map<(i, j) -> (i)>
#column = affine_map<(i, j) -> (j)>

func.func @acme.scale(%input: !matrix,
                      %factor: f32 {misfold.attribute = "factor"}) -> !matrix {
  %result = linalg.map ins(%input : !matrix) outs(%input : !matrix)
    (%x: f32, %unused: f32) {
      %product = arith.mulf %x, %factor : f32
      linalg.yield %product : f32
    }
  return %result : !matrix
}

func.func @acme.gather_rows(%table: !matrix, %ids: tensor<?xi32>,
                            %empty: !matrix {misfold.result = 0}) -> !matrix {
  %result = linalg.generic {indexing_maps = [#row, #both],
                            iterator_types = ["parallel", "parallel"]}
      ins(%ids : tensor<?xi32>) outs(%empty : !matrix) {
  ^bb0(%id: i32, %unused: f32):
    %i = arith.index_cast %id : i32 to index
    %j = linalg.index 1 : index
    %x = tensor.extract %table[%i, %j] : !matrix
    linalg.yield %x : f32
  } -> !matrix
  return %result : !matrix
}

func.func @acme.rms_norm(%input: !matrix, %weight: tensor<?xf32>,
                         %eps: f32 {misfold.attribute = "eps"}) -> !matrix {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %zero = arith.constant 0.0 : f32
  %rows = tensor.dim %input, %c0 : !matrix
  %columns = tensor.dim %input, %c1 : !matrix
  %count = arith.index_cast %columns : index to i64
  %n = arith.sitofp %count : i64 to f32
  %zeros = tensor.splat %zero[%rows] : tensor<?xf32>
  %sums = linalg.reduce ins(%input : !matrix) outs(%zeros : tensor<?xf32>)
      dimensions = [1]
    (%x: f32, %sum: f32) {
      %square = arith.mulf %x, %x : f32
      %next = arith.addf %sum, %square : f32
      linalg.yield %next : f32
    }
  %result = linalg.generic {indexing_maps = [#row, #column, #both],
                            iterator_types = ["parallel", "parallel"]}
      ins(%sums, %weight : tensor<?xf32>, tensor<?xf32>) outs(%input : !matrix) {
  ^bb0(%sum: f32, %w: f32, %x: f32):
    %mean = arith.divf %sum, %n : f32
    %padded = arith.addf %mean, %eps : f32
    %inverse = math.rsqrt %padded : f32
    %normal = arith.mulf %x, %inverse : f32
    %weighted = arith.mulf %normal, %w : f32
    linalg.yield %weighted : f32
  } -> !matrix
  return %result : !matrix
}

func.func @acme.attention(%query: !matrix, %key: !matrix, %value: !matrix,
                          %scale: f32 {misfold.attribute = "scale"},
                          %causal: i1 {misfold.attribute = "causal"},
                          %empty: !matrix {misfold.result = 0}) -> !matrix {
  %c0 = arith.constant 0 : index
  %zero = arith.constant 0.0 : f32
  %minus_infinity = arith.constant 0xFF800000 : f32
  %queries = tensor.dim %query, %c0 : !matrix
  %keys = tensor.dim %key, %c0 : !matrix
  %cached = arith.subi %keys, %queries : index
  %zeros = tensor.splat %zero[%queries, %keys] : !matrix
  %products = linalg.matmul indexing_maps = [affine_map<(i, j, d) -> (i, d)>,
                                             affine_map<(i, j, d) -> (j, d)>,
                                             affine_map<(i, j, d) -> (i, j)>]
      ins(%query, %key : !matrix, !matrix) outs(%zeros : !matrix) -> !matrix
  %scores = linalg.map ins(%products : !matrix) outs(%zeros : !matrix)
    (%product: f32, %unused: f32) {
      %i = linalg.index 0 : index
      %j = linalg.index 1 : index
      %last = arith.addi %i, %cached : index
      %is_later = arith.cmpi sgt, %j, %last : index
      %is_hidden = arith.andi %is_later, %causal : i1
      %scaled = arith.mulf %product, %scale : f32
      %score = arith.select %is_hidden, %minus_infinity, %scaled : f32
      linalg.yield %score : f32
    }
  %weights = linalg.softmax dimension(1) ins(%scores : !matrix)
      outs(%zeros : !matrix) -> !matrix
  %init = linalg.fill ins(%zero : f32) outs(%empty : !matrix) -> !matrix
  %result = linalg.matmul ins(%weights, %value : !matrix, !matrix)
      outs(%init : !matrix) -> !matrix
  return %result : !matrix
}
