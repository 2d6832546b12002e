//===- Spellings.cpp - The syntax of other versions of MLIR ---------------===//

#include "compiler/tool/Spellings.h"

#include "llvm/Support/Regex.h"

namespace misfold {

static constexpr Spelling spellings[] = {
    // These four apply until MLIR 20.
    {R"(func.func @f(%a: tensor<4xi8>, %b: tensor<2x2xi8>) {
          %0 = linalg.pack %a inner_dims_pos = [0] inner_tiles = [2] into %b
              : tensor<4xi8> -> tensor<2x2xi8>
          return
        })",
     {R"(linalg\.(un)?pack([ "]))", R"(tensor.\1pack\2)"},
     {R"(tensor\.(un)?pack([ "]))", R"(linalg.\1pack\2)"}},
    {R"(func.func @f(%a: tensor<4xi8>) {
          %0 = bufferization.to_buffer %a : tensor<4xi8> to memref<4xi8>
          return
        })",
     {R"(bufferization\.to_buffer)", "bufferization.to_memref"},
     {R"(bufferization\.to_memref)", "bufferization.to_buffer"}},
    {R"(func.func @f() {
          %0 = "tosa.const"() <{values = dense<1> : tensor<1xi8>}>
              : () -> tensor<1xi8>
          return
        })",
     {R"(("tosa\.const"\(\) <\{)values)", R"(\1value)"},
     {R"(("tosa\.const"\(\) <\{)value )", R"(\1values )"}},
    {"llvm.func @f(vector<2x!llvm.ptr>)",
     {R"(vector<([0-9]+)x!llvm\.ptr>)", R"(!llvm.vec<\1 x ptr>)"},
     {R"((!llvm\.)?vec<([0-9]+) x ptr>)", R"(vector<\2x!llvm.ptr>)"}},
    // Until MLIR 21, the region of `linalg.map` had no argument for its init.
    {R"(func.func @f(%a: tensor<4xi8>) {
          %0 = linalg.map outs(%a : tensor<4xi8>)
            (%init: i8) {
              %1 = arith.constant 0 : i8
              linalg.yield %1 : i8
            }
          return
        })",
     {"(linalg\\.map [^\n]*\n *\\(((, )?%in(_[0-9]+)?: [a-z0-9]+)*)(, )?"
      "%init(_[0-9]+)?: [a-z0-9]+\\)",
      R"(\1))"},
     {"(linalg\\.map [^\n]*outs\\([^\n]*[<x](index|[a-z]+[0-9]+)[>,][^\n]*\n *"
      "\\([^\n]*)\\) \\{",
      R"(\1, %misfold_init: \2) {)"}},
    // MLIR 24 does not accept a property in the attribute dictionary.
    {R"(module @m attributes {sym_visibility = "private", a.b} {})",
     {R"((module @[^ ]+) attributes \{(sym_visibility = "[a-z]+"), )",
      R"(\1 <\2> attributes {)"},
     {R"((module @[^ ]+) <(sym_visibility = "[a-z]+")> attributes \{)",
      R"(\1 attributes {\2, )"}},
};

ArrayRef<Spelling> allSpellings() { return spellings; }

static constexpr Respelling removedOps[] = {
    {R"(vector\.splat (%[^ ]+) : (vector<([^>]*x)?(index|[a-z]+[0-9]+)>))",
     R"(vector.broadcast \1 : \4 to \2)"},
    {R"(vector\.extractelement (%[^[]+\[[^] ]*)( : index)?] : )"
     R"((vector<([^>]*x)?(index|[a-z]+[0-9]+)>))",
     R"(vector.extract \1] : \5 from \3)"},
    {R"(vector\.insertelement (%[^[]+\[[^] ]*)( : index)?] : )"
     R"((vector<([^>]*x)?(index|[a-z]+[0-9]+)>))",
     R"(vector.insert \1] : \5 into \3)"},
    // The parser of MLIR 24 adds this attribute, and rejects it when it is
    // printed and read again.
    {"(linalg\\.unpack[^\n]*) \\{operandSegmentSizes = array<[^>]*>\\}",
     R"(\1)"},
    // The spelling for `linalg.map` above leaves a stray comma if the init is
    // the region's only argument.
    {R"(\(, %misfold_init)", "(%misfold_init"},
};

/// The removed ops, and the indexing maps of the plain matmul that replaces
/// each.
static constexpr struct {
  llvm::StringLiteral plain, suffix, loops, left, right, result;
} transposedMatmuls[] = {
    {"matmul", "_transpose_a", "d0, d1, d2", "d2, d0", "d2, d1", "d0, d1"},
    {"matmul", "_transpose_b", "d0, d1, d2", "d0, d2", "d1, d2", "d0, d1"},
    {"batch_matmul", "_transpose_a", "d0, d1, d2, d3", "d0, d3, d1",
     "d0, d3, d2", "d0, d1, d2"},
    {"batch_matmul", "_transpose_b", "d0, d1, d2, d3", "d0, d1, d3",
     "d0, d2, d3", "d0, d1, d2"},
};

std::string respellMatmuls(std::string text, bool toTheirs) {
  for (const auto &[plain, suffix, loops, left, right, result] :
       transposedMatmuls) {
    std::string theirs = formatv("linalg.{0}{1} ", plain, suffix);
    std::string ours =
        formatv("linalg.{0} indexing_maps = [affine_map<({1}) -> ({2})>, "
                "affine_map<({1}) -> ({3})>, affine_map<({1}) -> ({4})>] ",
                plain, loops, left, right, result);
    SmallVector<StringRef> parts;
    StringRef(text).split(parts, toTheirs ? ours : theirs);
    text = llvm::join(parts, toTheirs ? theirs : ours);
  }
  return text;
}

std::string withAttentionProperties(StringRef text) {
  static constexpr Respelling properties = {
      R"((iree_linalg_ext\.(online_)?attention[[:space:]]*))"
      R"(\{(([^{}]|\{[^{}]*\})*)\})",
      R"(\1<\3>)"};
  return text.contains("attention") ? properties.apply(text) : text.str();
}

std::string replaceRemovedOps(std::string text) {
  for (const Respelling &respelling : removedOps)
    if (StringRef(text).contains("vector.") ||
        StringRef(text).contains("linalg.unpack") ||
        StringRef(text).contains("%misfold_init"))
      text = respelling.apply(text);
  return respellMatmuls(std::move(text), /*toTheirs=*/false);
}

} // namespace misfold
