// Row sums split among workers, whose partial sums are then added up.

func.func @split_k(%x: tensor<2x7xi32>, %start: tensor<2xi32>) -> tensor<2xi32> {
  %zero = arith.constant 0 : i32
  %empty = tensor.empty() : tensor<2x3xi32>
  %zeros = linalg.fill ins(%zero : i32) outs(%empty : tensor<2x3xi32>) -> tensor<2x3xi32>
  %partial = scf.forall (%worker) in (3) shared_outs(%shared = %zeros) -> tensor<2x3xi32> {
    %first = affine.apply affine_map<(w) -> (w * 3)>(%worker)
    %count = affine.min affine_map<(w) -> (3, 7 - w * 3)>(%worker)
    %missing = affine.apply affine_map<(n) -> (3 - n)>(%count)
    %part = tensor.extract_slice %x[0, %first] [2, %count] [1, 1] : tensor<2x7xi32> to tensor<2x?xi32>
    %full = tensor.pad %part low[0, 0] high[0, %missing] {
    ^bb0(%i: index, %j: index):
      tensor.yield %zero : i32
    } : tensor<2x?xi32> to tensor<2x3xi32>
    %acc = tensor.extract_slice %shared[0, %worker] [2, 1] [1, 1] : tensor<2x3xi32> to tensor<2xi32>
    %sum = linalg.reduce { arith.addi } ins(%full : tensor<2x3xi32>) outs(%acc : tensor<2xi32>) dimensions = [1]
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %sum into %shared[0, %worker] [2, 1] [1, 1] : tensor<2xi32> into tensor<2x3xi32>
    }
  }
  %total = linalg.reduce { arith.addi } ins(%partial : tensor<2x3xi32>) outs(%start : tensor<2xi32>) dimensions = [1]
  return %total : tensor<2xi32>
}
