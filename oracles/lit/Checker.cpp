//===- Checker.cpp - Generate the MLIR that checks a lit test's results ---===//

#include "oracles/lit/Checker.h"

#include "ir/case/Constants.h"
#include "support/io/Respelling.h"

#include "mlir/IR/AsmState.h"

using namespace mlir;

namespace misfold {

namespace {
/// Writes the function that checks one result. It includes the code for ranges,
/// NaNs and unchecked elements only if the expected result has any.
class ResultChecker {
public:
  ResultChecker(raw_ostream &os, Type type, const Tensor &expected,
                size_t number)
      : os(os), type(type), expected(expected), number(number),
        element(expected.type.str()) {}

  void write();

private:
  template <typename... Args>
  void line(const char *format, Args &&...args) {
    os.indent(2 * depth) << formatv(format, std::forward<Args>(args)...)
                         << "\n";
  }
  void open(const Twine &text) {
    line("{0} {{", text);
    ++depth;
  }
  void close() {
    --depth;
    line("{0}", "}");
  }
  bool any(function_ref<bool(const Element &)> test) const {
    return llvm::any_of(expected.elements, test);
  }

  void emitTable(StringRef name, ElementType tableType,
                 function_ref<Element(const Element &)> entry);
  void emitTableLoad(StringRef name, ElementType tableType);
  void checkSizes();
  std::string compare();

  raw_ostream &os;
  Type type;
  const Tensor &expected;
  size_t number;
  std::string element;
  /// The loop indices of the current element, such as "%i0, %i1".
  std::string point;
  unsigned depth = 0;
};
} // namespace

/// Whether the expected element is a range of values.
static bool isBounded(const Element &x) { return x.isKnown() && !x.isExact(); }
/// Whether the expected element is unknown, so that any value is accepted.
static bool isUnchecked(const Element &x) { return !x.isKnown(); }

/// Emits the constant tensor `%<name>s`, with `entry` applied to each expected
/// element.
void ResultChecker::emitTable(StringRef name, ElementType tableType,
                              function_ref<Element(const Element &)> entry) {
  Tensor values{tableType, expected.shape};
  for (const Element &x : expected.elements)
    values.elements.push_back(entry(x));
  std::string text;
  llvm::raw_string_ostream stream(text);
  AsmState state(type.getContext(),
                 OpPrintingFlags().printLargeElementsAttrWithHex(-1));
  toAttribute(type.getContext(), values).print(stream, state);
  line("%{0}s = arith.constant {1}", name, text);
}

/// Emits `%<name>`, the current element of the table `%<name>s`.
void ResultChecker::emitTableLoad(StringRef name, ElementType tableType) {
  line("%{0} = tensor.extract %{0}s[{1}] : tensor<{2}>", name, point,
       Tensor{tableType, expected.shape}.typeStr());
}

void ResultChecker::checkSizes() {
  for (auto [d, size] : llvm::enumerate(expected.shape)) {
    line("%size{0} = arith.constant {1} : index", d, size);
    if (!cast<ShapedType>(type).isDynamicDim(d))
      continue;
    line("%d{0} = arith.constant {0} : index", d);
    line("%dim{0} = {1}.dim %result, %d{0} : {2}", d,
         isa<MemRefType>(type) ? "memref" : "tensor", type);
    line("%differs{0} = arith.cmpi ne, %dim{0}, %size{0} : index", d);
    open(formatv("scf.if %differs{0}", d));
    line(R"(vector.print str "mismatch in dimension {0} of result {1}: ")", d,
         number);
    line("vector.print %dim{0} : index", d);
    close();
  }
}

/// Emits the comparison of `%got` with the expected element, and returns the
/// name of the i1 that is true if `%got` is acceptable.
std::string ResultChecker::compare() {
  std::string right = "%same";
  auto alsoAccept = [&](StringRef other) {
    line("%or_{0} = arith.ori {1}, %{0} : i1", other, right);
    right = "%or_" + other.str();
  };
  std::string bits = ElementType::integer(expected.type.width).str();
  auto bitsOf = [&](StringRef name) {
    line("%{0}_bits = arith.bitcast %{0} : {1} to {2}", name, element, bits);
  };

  emitTableLoad("want", expected.type);
  if (expected.type.isFloat()) {
    bitsOf("got");
    bitsOf("want");
    line("%same = arith.cmpi eq, %got_bits, %want_bits : {0}", bits);
  } else {
    line("%same = arith.cmpi eq, %got, %want : {0}", element);
  }
  if (any(isBounded)) {
    // An element whose `limit` differs from `want` is a range, and any value in
    // [want, limit] is accepted.
    emitTableLoad("limit", expected.type);
    bitsOf("limit");
    line("%is_range = arith.cmpi ne, %want_bits, %limit_bits : {0}", bits);
    line("%above = arith.cmpf oge, %got, %want : {0}", element);
    line("%below = arith.cmpf ole, %got, %limit : {0}", element);
    line("%between = arith.andi %above, %below : i1");
    line("%in_range = arith.andi %is_range, %between : i1");
    alsoAccept("in_range");
  }
  if (expected.type.isFloat() &&
      any([](auto &x) { return std::isnan(x.low()); })) {
    line("%got_nan = arith.cmpf uno, %got, %got : {0}", element);
    line("%want_nan = arith.cmpf uno, %want, %want : {0}", element);
    line("%both_nan = arith.andi %got_nan, %want_nan : i1");
    alsoAccept("both_nan");
  }
  if (any(isUnchecked)) {
    emitTableLoad("skip", ElementType::integer(1));
    alsoAccept("skip");
  }
  return right;
}

void ResultChecker::write() {
  open(formatv("func.func @check{0}(%result: {1})", number, type));
  emitTable("want", expected.type, [&](const Element &x) {
    return isBounded(x)     ? Element::real(x.low())
           : isUnchecked(x) ? Element::number(expected.type, 0)
                            : x;
  });
  if (any(isBounded))
    emitTable("limit", expected.type, [](const Element &x) {
      return Element::real(isUnchecked(x) ? 0 : x.high());
    });
  if (any(isUnchecked))
    emitTable("skip", ElementType::integer(1), [](const Element &x) {
      return Element::boolean(isUnchecked(x));
    });

  size_t rank = expected.shape.size();
  if (rank > 0) {
    line("%c0 = arith.constant 0 : index");
    line("%c1 = arith.constant 1 : index");
  }
  checkSizes();
  for (size_t d = 0; d < rank; ++d) {
    open(formatv("scf.for %i{0} = %c0 to %size{0} step %c1", d));
    point += formatv("{0}%i{1}", d ? ", " : "", d);
  }
  if (isa<ShapedType>(type)) {
    line("%got = {0} %result[{1}] : {2}",
         isa<MemRefType>(type) ? "memref.load" : "tensor.extract", point, type);
  } else {
    line("%results = tensor.from_elements %result : tensor<{0}>", element);
    line("%got = tensor.extract %results[] : tensor<{0}>", element);
  }

  line("scf.if {0} {{} else {{", compare());
  ++depth;
  line(R"(vector.print str "mismatch in result {0} (position, then value): ")",
       number);
  for (size_t d = 0; d < rank; ++d)
    line("vector.print %i{0} : index punctuation <comma>", d);
  line("vector.print %got : {0}", element);
  while (depth > 1)
    close();
  line("return");
  close();
}

static std::string withGenericPrints(std::string text) {
  static constexpr Respelling prints[] = {
      {R"(vector\.print str ("[^"]*"))",
       R"("vector.print"() <{stringLiteral = \1}> : () -> ())"},
      {R"(vector\.print (%[a-z0-9]+) : index punctuation <comma>)",
       R"("vector.print"(\1) <{punctuation = #vector.punctuation<comma>}> : (index) -> ())"},
      {R"(vector\.print (%[a-z0-9]+) : ([a-z0-9]+))",
       R"("vector.print"(\1) : (\2) -> ())"}};
  for (const Respelling &print : prints)
    text = print.apply(text);
  return text;
}

std::string checkerText(TypeRange types, const Tensors &expected,
                        bool lacksVector) {
  std::string text;
  llvm::raw_string_ostream os(text);
  os << "// CHECK-NOT: mismatch\n// CHECK: all results compared\n"
     << "func.func @" << checkerEntry << "() {\n  ";
  if (!types.empty())
    os << "%results:" << types.size() << " = ";
  os << "call @main() : () -> (";
  llvm::interleaveComma(types, os);
  os << ")\n";
  for (auto [i, type] : llvm::enumerate(types))
    os << formatv("  call @check{0}(%results#{0}) : ({1}) -> ()\n", i, type);
  os << "  vector.print str \"all results compared\\n\"\n  return\n}\n";

  for (auto [i, type, tensor] : llvm::enumerate(types, expected))
    ResultChecker(os << "\n", type, tensor, i).write();
  return lacksVector ? withGenericPrints(text) : text;
}

} // namespace misfold
