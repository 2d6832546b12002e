//===- MakeInputsTest.cpp - Finding valid inputs for a function -----------===//

#include "generators/inputs/MakeInputs.h"
#include "compiler/CompilerSet.h"

#include "mlir/Parser/Parser.h"

#include <gtest/gtest.h>
#include <set>

using namespace misfold;

using Sets = std::vector<Tensors>;

static InputSearchResult make(StringRef text, uint64_t seed = 1,
                              ArrayRef<std::optional<Tensor>> given = {}) {
  static CompilerSet compilers;
  auto module = mlir::parseSourceString<ModuleOp>(text, &compilers.context());
  if (!module)
    llvm::reportFatalInternalError("does not parse: " + text);
  return makeInputs(*module, "f", seed, given);
}

/// The input sets for `@f` from three seeds. Expects each seed to give at least
/// one.
static Sets setsOf(StringRef text) {
  Sets all;
  for (uint64_t seed : {1, 2, 3}) {
    InputSearchResult made = make(text, seed);
    EXPECT_FALSE(made.failure) << made.failure->reason;
    EXPECT_FALSE(made.sets.empty());
    llvm::append_range(all, made.sets);
  }
  return all;
}

static int64_t at(const Tensor &tensor, size_t i = 0) {
  return tensor.elements[i].asSigned(tensor.type);
}

template <typename Predicate>
static bool some(const Sets &sets, Predicate predicate) {
  return llvm::any_of(sets, predicate);
}

static constexpr const char *matmul = R"(
  func.func @f(%a: tensor<?x?xf32>, %b: tensor<?x?xf32>, %c: tensor<?x?xf32>)
      -> tensor<?x?xf32> {
    %r = linalg.matmul ins(%a, %b : tensor<?x?xf32>, tensor<?x?xf32>)
                       outs(%c : tensor<?x?xf32>) -> tensor<?x?xf32>
    return %r : tensor<?x?xf32>
  })";

TEST(MakeInputs, SizesAgreeAndVary) {
  Sets sets = setsOf(matmul);
  EXPECT_EQ(sets.size(), 12U);
  for (const Tensors &x : sets) {
    EXPECT_EQ(x[0].shape[1], x[1].shape[0]);
    EXPECT_EQ(x[2].shape, (Shape{x[0].shape[0], x[1].shape[1]}));
    EXPECT_FALSE(x[2].elements.empty());
  }
  EXPECT_TRUE(some(sets, [](const Tensors &x) {
    return std::set{x[0].shape[0], x[0].shape[1], x[1].shape[1]}.size() == 3;
  }));
  EXPECT_TRUE(
      some(sets, [](const Tensors &x) { return x[0].shape == Shape{1, 1}; }));
}

TEST(MakeInputs, DependsOnlyOnTheSeed) {
  EXPECT_EQ(make(matmul, 5).sets, make(matmul, 5).sets);
  EXPECT_NE(make(matmul, 5).sets, make(matmul, 6).sets);
}

TEST(MakeInputs, FitsTheOthersToAGivenArgument) {
  Tensor given{
      ElementType::f32(), {11, 13}, std::vector(143, Element::real(2))};
  InputSearchResult made = make(matmul, 1, {std::nullopt, given});
  ASSERT_EQ(made.sets.size(), 4U);
  for (const Tensors &x : made.sets) {
    EXPECT_EQ(x[1], given);
    EXPECT_EQ(x[0].shape[1], 11);
    EXPECT_EQ(x[2].shape[1], 13);
  }
  EXPECT_EQ(make(matmul, 1, {made.sets[0][0], given, made.sets[0][2]}).sets,
            Sets{made.sets[0]});
  given.shape = {143};
  EXPECT_EQ(make(matmul, 1, {given}).failure->verdict, Verdict::Unsupported);
}

TEST(MakeInputs, FactorsAnExpandedSize) {
  for (const Tensors &x : setsOf(R"(
    func.func @f(%t: tensor<1001xf32>, %a: index, %b: index)
        -> tensor<?x7x?xf32> {
      %d = tensor.cast %t : tensor<1001xf32> to tensor<?xf32>
      %r = tensor.expand_shape %d [[0, 1, 2]] output_shape [%a, 7, %b]
          : tensor<?xf32> into tensor<?x7x?xf32>
      return %r : tensor<?x7x?xf32>
    })"))
    EXPECT_EQ(at(x[1]) * at(x[2]), 143);
}

TEST(MakeInputs, PadsToAStaticSize) {
  Sets sets = setsOf(R"(
    func.func @f(%t: tensor<?xf32>, %low: index, %high: index, %v: f32)
        -> tensor<37xf32> {
      %r = tensor.pad %t low[%low] high[%high] {
      ^bb0(%i: index):
        tensor.yield %v : f32
      } : tensor<?xf32> to tensor<37xf32>
      return %r : tensor<37xf32>
    })");
  for (const Tensors &x : sets)
    EXPECT_EQ(at(x[1]) + x[0].shape[0] + at(x[2]), 37);
  EXPECT_TRUE(
      some(sets, [](const Tensors &x) { return at(x[1]) * at(x[2]) > 0; }));
}

TEST(MakeInputs, CountsTheTilesOfAPack) {
  Sets sets = setsOf(R"(
    func.func @f(%t: tensor<?xf32>, %d: tensor<9x?xf32>, %n: index, %v: f32)
        -> tensor<9x?xf32> {
      %r = linalg.pack %t padding_value(%v : f32) inner_dims_pos = [0]
          inner_tiles = [%n] into %d : tensor<?xf32> -> tensor<9x?xf32>
      return %r : tensor<9x?xf32>
    })");
  for (const Tensors &x : sets) {
    EXPECT_EQ(x[1].shape[1], at(x[2]));
    EXPECT_EQ(llvm::divideCeilSigned(x[0].shape[0], at(x[2])), 9);
  }
  EXPECT_TRUE(some(
      sets, [](const Tensors &x) { return x[0].shape[0] % at(x[2]) != 0; }));
}

TEST(MakeInputs, KeepsAViewInBounds) {
  Sets sets = setsOf(R"(
    func.func @f(%m: memref<?xi32>, %to: memref<?xi32>, %o: index, %n: index,
                 %s: index) {
      %v = memref.subview %m[%o] [%n] [%s]
          : memref<?xi32> to memref<?xi32, strided<[?], offset: ?>>
      memref.copy %v, %to
          : memref<?xi32, strided<[?], offset: ?>> to memref<?xi32>
      return
    })");
  for (const Tensors &x : sets) {
    EXPECT_EQ(x[1].shape[0], at(x[3]));
    EXPECT_LT(at(x[2]) + (at(x[3]) - 1) * at(x[4]), x[0].shape[0]);
  }
  EXPECT_TRUE(some(sets, [](const Tensors &x) {
    return at(x[2]) > 0 && at(x[3]) > 1 && at(x[4]) > 1;
  }));
}

TEST(MakeInputs, LeavesRoomForAConvolutionsWindow) {
  for (const Tensors &x : setsOf(R"(
    func.func @f(%in: memref<?xf32>, %k: memref<19xf32>, %out: memref<?xf32>) {
      linalg.conv_1d ins(%in, %k : memref<?xf32>, memref<19xf32>)
                     outs(%out : memref<?xf32>)
      return
    })"))
    EXPECT_GE(x[0].shape[0], x[2].shape[0] + 18);
}

TEST(MakeInputs, SpreadsIndicesOverWhatTheyIndex) {
  std::set<int64_t> seen;
  for (const Tensors &x : setsOf(R"(
    #id = affine_map<(i) -> (i)>
    func.func @f(%table: tensor<5xf32>, %at: tensor<40xi32>) -> tensor<40xf32> {
      %e = tensor.empty() : tensor<40xf32>
      %c100 = arith.constant 100 : i32
      %r = linalg.generic {indexing_maps = [#id, #id],
                           iterator_types = ["parallel"]}
          ins(%at : tensor<40xi32>) outs(%e : tensor<40xf32>) {
      ^bb0(%x: i32, %o: f32):
        %y = arith.subi %x, %c100 : i32
        %i = arith.index_cast %y : i32 to index
        %v = tensor.extract %table[%i] : tensor<5xf32>
        linalg.yield %v : f32
      } -> tensor<40xf32>
      return %r : tensor<40xf32>
    })"))
    for (size_t i = 0; i < 40; ++i)
      seen.insert(at(x[1], i));
  EXPECT_EQ(seen, (std::set<int64_t>{100, 101, 102, 103, 104}));
}

TEST(MakeInputs, FollowsLoopsAndCalls) {
  for (const Tensors &x : setsOf(R"(
    func.func @clear(%m: memref<?xi32>, %i: index) {
      %zero = arith.constant 0 : i32
      %j = affine.apply affine_map<(i) -> (3 * i + 50)>(%i)
      memref.store %zero, %m[%j] : memref<?xi32>
      return
    }
    func.func @f(%m: memref<?xi32>, %from: index, %to: index) {
      %c1 = arith.constant 1 : index
      scf.for %i = %from to %to step %c1 {
        func.call @clear(%m, %i) : (memref<?xi32>, index) -> ()
      }
      return
    })")) {
    EXPECT_LT(at(x[1]), at(x[2]));
    EXPECT_LT(3 * (at(x[2]) - 1) + 50, x[0].shape[0]);
  }
}

TEST(MakeInputs, TakesBothSidesOfABranch) {
  Sets sets = setsOf(R"(
    func.func @f(%t: tensor<?xi8>, %flag: i1, %key: i32) -> i8 {
      %c70 = arith.constant 70 : index
      %zero = arith.constant 0 : i8
      %secret = arith.constant 12345 : i32
      %matches = arith.cmpi eq, %key, %secret : i32
      %r = scf.if %flag -> i8 {
        cf.assert %matches, "wrong key"
        %x = tensor.extract %t[%c70] : tensor<?xi8>
        scf.yield %x : i8
      } else {
        scf.yield %zero : i8
      }
      return %r : i8
    })");
  for (const Tensors &x : sets)
    EXPECT_TRUE(!at(x[1]) || (x[0].shape[0] > 70 && at(x[2]) == 12345));
  EXPECT_NE(at(sets[0][1]), at(sets[1][1]));
}

TEST(MakeInputs, TakesARankFromACast) {
  for (const Tensors &x : setsOf(R"(
    func.func @f(%t: tensor<*xf32>) -> tensor<?x9x?x1x?xf32> {
      %r = tensor.cast %t : tensor<*xf32> to tensor<?x9x?x1x?xf32>
      return %r : tensor<?x9x?x1x?xf32>
    })")) {
    ASSERT_EQ(x[0].shape.size(), 5U);
    EXPECT_EQ(x[0].shape[1], 9);
  }
}

TEST(MakeInputs, MakesAShapeThatHoldsAllElements) {
  for (const Tensors &x : setsOf(R"(
    func.func @f(%t: tensor<210xf32>, %shape: tensor<?xi32>) -> index {
      %c2 = arith.constant 2 : index
      %r = tensor.reshape %t(%shape)
          : (tensor<210xf32>, tensor<?xi32>) -> tensor<*xf32>
      %size = tensor.dim %r, %c2 : tensor<*xf32>
      return %size : index
    })")) {
    int64_t count = 1;
    for (size_t i = 0; i < x[1].elements.size(); ++i)
      count *= at(x[1], i);
    EXPECT_EQ(count, 210);
    EXPECT_GT(x[1].shape[0], 2);
  }
}

TEST(MakeInputs, KeepsVectorsInBounds) {
  for (const Tensors &x : setsOf(R"(
    func.func @f(%m: memref<?x?xf32>, %i: index, %j: index, %v: vector<24xf32>) {
      vector.transfer_write %v, %m[%i, %j]
          {in_bounds = [true], permutation_map = affine_map<(i, j) -> (i)>}
          : vector<24xf32>, memref<?x?xf32>
      return
    })")) {
    EXPECT_LE(at(x[1]) + 24, x[0].shape[0]);
    EXPECT_LT(at(x[2]), x[0].shape[1]);
  }
}

TEST(MakeInputs, ScattersToDistinctPlaces) {
  for (const Tensors &x : setsOf(R"(
    func.func @f(%s: tensor<20x1xf32>, %d: tensor<?xf32>,
                 %at: tensor<20x1xindex>) -> tensor<?xf32> {
      %r = tensor.scatter %s into %d[%at] scatter_dims([0]) unique
          : (tensor<20x1xf32>, tensor<?xf32>, tensor<20x1xindex>)
          -> tensor<?xf32>
      return %r : tensor<?xf32>
    })")) {
    std::set<int64_t> places;
    for (size_t i = 0; i < 20; ++i)
      places.insert(at(x[2], i));
    EXPECT_EQ(places.size(), 20U);
  }
}

TEST(MakeInputs, GivesFreeIntegersTheirWholeRange) {
  Sets sets = setsOf(R"(
    func.func @f(%a: index, %b: index, %c: index) -> index {
      %d = arith.xori %a, %b : index
      %r = arith.divui %d, %c : index
      return %r : index
    })");
  EXPECT_TRUE(some(sets, [](const Tensors &x) { return at(x[0]) < 0; }));
  EXPECT_TRUE(some(sets, [](const Tensors &x) {
    return at(x[2]) < -1000 || at(x[2]) > 1000;
  }));
}

TEST(MakeInputs, FallsBackToSafeDataForUnmodelledOps) {
  for (const Tensors &x : setsOf(R"(
    func.func @f(%t: tensor<2xf32>, %x: f32) -> f32 {
      %n = arith.fptosi %x : f32 to i32
      %i = arith.index_cast %n : i32 to index
      %r = tensor.extract %t[%i] : tensor<2xf32>
      return %r : f32
    })"))
    EXPECT_LT(x[1].elements[0].low(), 2);
}

TEST(MakeInputs, MakesFewSetsWhereMoreAreNoUse) {
  EXPECT_EQ(make("func.func @f() { return }").sets, Sets(1));
  EXPECT_EQ(make(R"(
    func.func @f(%t: tensor<120000xi8>) -> tensor<120000xi8> {
      return %t : tensor<120000xi8>
    })")
                .sets.size(),
            2U);
}

TEST(MakeInputs, NamesTheOpThatCannotBeDefined) {
  InputSearchResult made = make(R"(
    func.func @f(%t: tensor<?xf32>) -> f32 {
      %c30 = arith.constant 30 : index
      %fixed = tensor.cast %t : tensor<?xf32> to tensor<23xf32>
      %r = tensor.extract %t[%c30] : tensor<?xf32>
      return %r : f32
    })");
  ASSERT_TRUE(made.failure && made.sets.empty());
  EXPECT_EQ(made.failure->verdict, Verdict::Undefined);
  StringRef reason = made.failure->reason;
  EXPECT_TRUE(reason.starts_with("tensor.extract:") &&
              reason.contains("[30]") && reason.contains("[23]"))
      << reason.str();
}

TEST(MakeInputs, RefusesWhatTheEvaluatorCannotTake) {
  for (const char *text : {
           "func.func @f(%x: f80) { return }",
           "func.func @f(%t: tensor<99999999999x99999999999xf32>) { return }",
           "func.func @f(%t: tensor<?x999999999xf32>) { return }",
           "func.func private @f(i32)",
           R"(func.func @f(%x: i32) -> i32 {
                %r = llvm.freeze %x : i32
                return %r : i32
              })",
       }) {
    InputSearchResult made = make(text);
    ASSERT_TRUE(made.failure && made.sets.empty()) << text;
    EXPECT_EQ(made.failure->verdict, Verdict::Unsupported) << text;
  }
}
