//===- Corpus.cpp - Reads existing programs, to mutate and learn from -----===//

#include "campaign/fuzz/Corpus.h"

#include "campaign/check/ParseChunk.h"
#include "compiler/isolation/Pool.h"
#include "generators/inputs/MakeInputs.h"
#include "generators/learned/Example.h"
#include "generators/mutate/Trial.h"
#include "ir/case/Functions.h"
#include "support/io/Files.h"
#include "support/io/Terminal.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/Support/Path.h"

using namespace mlir;

namespace misfold {

static constexpr size_t maxInputSets = 3;
/// Seeds must be small, since one is parsed for each case and copied for each
/// mutation.
static constexpr int maxOps = 200;
static constexpr size_t maxTextBytes = 64 << 10;
/// The CPU seconds for parsing a chunk, and for each of its functions.
static constexpr double timeLimit = 10;
/// Each worker reads several chunks, since forking costs more than reading one.
static constexpr size_t maxChunksPerWorker = 16;

namespace {
struct Chunk {
  CaseFile file;
  bool allowsUnregistered;
  /// The passes on the RUN lines of its file.
  Recipe passes;
};

/// One op in a test.
struct OpUse {
  std::string name;
  /// For one of the user's ops, the text of its outline() and of its Example.
  /// Either may be empty.
  std::string outlined, example;

  auto operator<=>(const OpUse &) const = default;
};

/// A function that was considered as a seed, or a chunk that could not be read.
struct Candidate {
  Seed seed;
  /// Why it was rejected. Its `kind` is empty if the seed was accepted.
  Flaw flaw;
};
} // namespace

//===-- As JSON -----------------------------------------------------------===//

static json::Value tensorToJSON(const Tensor &tensor) {
  json::Array bits;
  bits.reserve(tensor.elements.size());
  for (const Element &element : tensor.elements)
    bits.push_back(int64_t(element.toBits(tensor.type)));
  return json::Array{tensor.type.str(), tensor.shape, std::move(bits)};
}

static Tensor tensorFromJSON(const json::Value &value) {
  const json::Array &parts = *value.getAsArray();
  Tensor tensor{*ElementType::named(*parts[0].getAsString()),
                decode<Shape>(parts[1])};
  for (int64_t bits : decode<Shape>(parts[2]))
    tensor.elements.push_back(Element::fromBits(tensor.type, bits));
  return tensor;
}

static json::Value candidateToJSON(const Candidate &candidate) {
  const auto &[seed, flaw] = candidate;
  json::Array texts, sets;
  // In hex, since neither a path nor a symbol need be UTF-8.
  for (const std::string &text :
       {seed.origin, seed.text, seed.entry, flaw.kind, flaw.detail})
    texts.push_back(llvm::toHex(text));
  for (const Tensors &inputs : seed.inputSets)
    sets.push_back(json::Array(llvm::map_range(inputs, tensorToJSON)));
  return json::Object{{"texts", std::move(texts)}, {"sets", std::move(sets)}};
}

static Candidate candidateFromJSON(const json::Value &value) {
  const json::Object &fields = *value.getAsObject();
  auto texts = decode<std::vector<std::string>>(*fields.get("texts"));
  for (std::string &text : texts)
    text = llvm::fromHex(text);
  Candidate candidate{{texts[0], texts[1], texts[2]}, {texts[3], texts[4]}};
  for (const json::Value &set : *fields.getArray("sets"))
    llvm::append_range(candidate.seed.inputSets.emplace_back(),
                       llvm::map_range(*set.getAsArray(), tensorFromJSON));
  return candidate;
}

static json::Value useToJSON(const OpUse &use) {
  return json::Array{llvm::toHex(use.name), llvm::toHex(use.outlined),
                     llvm::toHex(use.example)};
}

static OpUse useFromJSON(const json::Value &value) {
  auto texts = decode<std::vector<std::string>>(value);
  return {llvm::fromHex(texts[0]), llvm::fromHex(texts[1]),
          llvm::fromHex(texts[2])};
}

//===-- In a worker -------------------------------------------------------===//

static void dropSchedules(ModuleOp module) {
  module.walk<WalkOrder::PreOrder>([](Operation *op) {
    if (op->getName().getDialectNamespace() == "transform" &&
        isa<ModuleOp>(op->getParentOp()) && op->use_empty()) {
      op->erase();
      return WalkResult::skip();
    }
    op->removeAttr("transform.with_named_sequence");
    return WalkResult::advance();
  });
}

/// Rejects a program that is too large, without running it: the search for its
/// inputs would take seconds.
static std::optional<Flaw> findExcess(ModuleOp module) {
  if (countOps(module) > maxOps)
    return Flaw{"too large", formatv("it has over {0} ops", maxOps)};
  std::optional<Flaw> flaw;
  auto check = [&](ShapedType type) {
    Shape shape = type.hasRank() ? type.getShape().vec() : Shape();
    std::erase(shape, ShapedType::kDynamic);
    if (!flaw && numElements(shape) > maxSeedSteps / 4)
      flaw = {"too large", formatv("it has a {0}", Type(type))};
  };
  module.walk([&](Operation *op) {
    op->getAttrDictionary().walk(check);
    for (Type type : op->getResultTypes())
      type.walk(check);
  });
  return flaw;
}

/// Gives `seed` the input sets that suit it, an informative one first.
static std::optional<Flaw> chooseInputs(const Case &testCase, Seed &seed) {
  InputSearchResult made =
      makeInputs(*testCase.module, testCase.entry, /*seed=*/0);
  if (made.failure)
    return Flaw{nameOf(made.failure->verdict), made.failure->reason};
  std::optional<Flaw> flaw;
  for (const Tensors &inputs : made.sets) {
    Trial trial(testCase, inputs, maxSeedSteps);
    if (trial.isInformative() || (!trial.flaw() && !seed.inputSets.empty()))
      seed.inputSets.push_back(inputs);
    else if (!flaw)
      flaw = trial.flaw().value_or(
          Flaw{nameOf(Verdict::Inconclusive), "its outputs show too little"});
    if (seed.inputSets.size() == maxInputSets)
      break;
  }
  return seed.inputSets.empty() ? flaw : std::nullopt;
}

static std::optional<Flaw> fillSeed(CompilerSet &compilers,
                                    func::FuncOp function, Seed &seed) {
  Case testCase = caseOf(function);
  if (std::optional<Flaw> excess = findExcess(*testCase.module))
    return excess;
  replaceEffectsWithCalls(*testCase.module,
                          [&](StringRef op) { return compilers.knowsOp(op); });
  seed.entry = testCase.entry;
  seed.text = printProgram(*testCase.module);
  if (seed.text.size() > maxTextBytes)
    return Flaw{"too large",
                formatv("its text is over {0} KB", maxTextBytes >> 10)};

  // Continue with the reparsed text, since that is what executors will see.
  Expected<OwningOpRef<ModuleOp>> reread =
      CaseFile::fromText("as printed", seed.text).parse(compilers.context());
  if (!reread)
    return Flaw{nameOf(Verdict::Unsupported),
                llvm::toString(reread.takeError())};
  testCase.module = std::move(*reread);
  return chooseInputs(testCase, seed);
}

/// `text`, if this process will be able to parse it; and otherwise nothing.
static std::string ifReadable(const std::string &text, MLIRContext &context) {
  bool isReadable =
      text.size() <= maxTextBytes &&
      !llvm::errorToBool(
          CaseFile::fromText("as printed", text).parse(context).takeError());
  return isReadable ? text : "";
}

/// The distinct uses of ops in the functions of `module`.
static json::Array listOps(CompilerSet &compilers, ModuleOp module) {
  std::set<OpUse> uses;
  for (FunctionOpInterface function : functionsOf(module))
    function.walk([&](Operation *op) {
      OpUse use{op->getName().getStringRef().str()};
      // An unregistered terminator is known only by its place.
      bool isTerminator = op->getNumResults() == 0 && !op->getNextNode();
      if (compilers.isUsersOp(op) && !isTerminator &&
          op->getNumSuccessors() == 0) {
        use.outlined =
            ifReadable(printProgram(*outline(op)), compilers.context());
        if (std::optional<Example> example = Example::of(op))
          use.example = ifReadable(example->text(), compilers.context());
      }
      uses.insert(std::move(use));
    });
  return json::Array(llvm::map_range(uses, useToJSON));
}

/// Returns the chunk's candidates, and sets `ops` to its listOps().
static json::Array readChunk(CompilerSet &compilers, const Chunk &chunk,
                             json::Array &ops) {
  MLIRContext &context = compilers.context();
  bool wasAllowed = context.allowsUnregisteredDialects();
  auto allow = [&](bool isWanted) {
    context.allowUnregisteredDialects(wasAllowed || isWanted);
  };
  limitCpuTime(timeLimit);
  allow(chunk.allowsUnregistered);
  Expected<OwningOpRef<ModuleOp>> module = compilers.parse(chunk.file);
  allow(false);
  json::Array candidates;
  if (!module) {
    candidates.push_back(candidateToJSON(
        {{}, {"not parsed", llvm::toString(module.takeError())}}));
    return candidates;
  }

  dropSchedules(**module);
  ops = listOps(compilers, **module);
  for (func::FuncOp function : entriesOf(**module)) {
    limitCpuTime(timeLimit);
    std::string origin =
        formatv("{0}:{1}: @{2}", chunk.file.path, chunk.file.lineOf(function),
                function.getName());
    Seed seed{origin};
    std::optional<Flaw> flaw = fillSeed(compilers, function, seed);
    candidates.push_back(candidateToJSON(
        flaw ? Candidate{{}, {flaw->kind, origin + ": " + flaw->detail}}
             : Candidate{seed}));
  }
  if (candidates.empty())
    candidates.push_back(candidateToJSON(
        {{},
         {"with no function",
          formatv("{0}:{1}", chunk.file.path, chunk.file.firstLine)}}));
  return candidates;
}

//===-- In the caller -----------------------------------------------------===//

static Flaw flawOf(const Death &death, const CaseFile &chunk) {
  bool isParsers = death.phase == Phase::Read;
  return {isParsers        ? "not parsed"
          : death.timedOut ? "too large"
                           : "fatal to misfold",
          formatv("{0}:{1}: {2} {3}", chunk.path, chunk.firstLine,
                  isParsers ? "the parser" : "the worker", death.description)};
}

/// Adds the `ops` of `chunk`, from listOps(), and its passes to `corpus`.
static void addOps(Corpus &corpus, const Chunk &chunk, const json::Value &ops) {
  std::set<std::string> names;
  for (const OpUse &use : llvm::map_range(*ops.getAsArray(), useFromJSON)) {
    names.insert(use.name);
    if (!use.outlined.empty())
      corpus.usersOps.try_emplace(use.name, use.outlined);
    if (!use.example.empty() &&
        !llvm::is_contained(corpus.examples[use.name], use.example))
      corpus.examples[use.name].push_back(use.example);
  }
  for (const std::string &name : names)
    if (corpus.examples.contains(name))
      corpus.neighbours[name].insert(names.begin(), names.end());
  for (const Step &step : chunk.passes) {
    auto pass = std::ranges::find(corpus.passes, step, &UsersPass::step);
    (pass == corpus.passes.end() ? corpus.passes.emplace_back(step) : *pass)
        .ops.insert(names.begin(), names.end());
  }
}

/// Reads `chunks` in workers, `batchSize` to a worker. If a worker dies, its
/// chunks are read again one by one, to find the one that killed it.
static void readChunks(CompilerSet &compilers, ArrayRef<Chunk> chunks,
                       size_t batchSize, unsigned jobs,
                       std::vector<Candidate> &candidates, Corpus &corpus) {
  auto batch = [&](size_t i) {
    return chunks.drop_front(i * batchSize).take_front(batchSize);
  };
  auto read = [&](size_t i) -> json::Value {
    json::Array all;
    for (const Chunk &chunk : batch(i)) {
      json::Array ops, found = readChunk(compilers, chunk, ops);
      all.push_back(json::Array{std::move(found), std::move(ops)});
    }
    return all;
  };
  auto consume = [&](size_t i, const Reply &reply) {
    const auto *all = std::get_if<json::Value>(&reply);
    if (!all && batch(i).size() > 1)
      return readChunks(compilers, batch(i), 1, 1, candidates, corpus);
    if (!all)
      return candidates.push_back(
          {{}, flawOf(std::get<Death>(reply), batch(i).front().file)});
    for (auto [chunk, value] : llvm::zip_equal(batch(i), *all->getAsArray())) {
      const json::Array &parts = *value.getAsArray();
      llvm::append_range(candidates, llvm::map_range(*parts[0].getAsArray(),
                                                     candidateFromJSON));
      addOps(corpus, chunk, parts[1]);
    }
  };
  runInWorkers(llvm::divideCeil(chunks.size(), batchSize), jobs, timeLimit,
               read, consume);
}

static void describe(ArrayRef<Candidate> candidates, size_t taken, size_t files,
                     raw_ostream &notes) {
  llvm::MapVector<StringRef, SmallVector<StringRef>> reasons;
  for (const Candidate &candidate : candidates)
    if (!candidate.flaw.kind.empty())
      reasons[candidate.flaw.kind].push_back(candidate.flaw.detail);
  notes << formatv("misfold: note: took {0} to mutate from {1}{2}\n",
                   counted(int64_t(taken), "function"),
                   counted(int64_t(files), "file"),
                   reasons.empty() ? "" : ", and passed over");
  for (const auto &[kind, examples] : reasons)
    notes << formatv("  {0:N} {1}{2} {3}\n", examples.size(), kind,
                     examples.size() > 1 ? ", such as" : ":",
                     printable(examples.front().split('\n').first));
}

Expected<Corpus> loadCorpus(CompilerSet &compilers,
                            ArrayRef<std::string> directories, unsigned jobs,
                            raw_ostream &notes) {
  std::vector<std::string> paths;
  for (const std::string &directory : directories) {
    Expected<std::vector<std::string>> found = findPrograms(directory);
    if (!found)
      return found.takeError();
    llvm::append_range(paths, *found);
  }

  StringRef ownTool =
      llvm::sys::path::filename(compilers.forRecipes().describe().program);
  Corpus corpus;
  std::vector<Chunk> chunks;
  std::vector<Candidate> candidates;
  for (const std::string &path : paths) {
    Expected<CaseFile> file = CaseFile::read(path);
    if (!file) {
      candidates.push_back(
          {{}, {"not read", llvm::toString(file.takeError())}});
      continue;
    }
    bool allowsUnregistered = passesFor(*file, "").front().allowsUnregistered;
    Recipe passes;
    for (const RunLine &run : passesFor(*file, std::nullopt, ownTool))
      llvm::append_range(
          passes,
          llvm::expectedToOptional(parseRecipe(run.passes)).value_or(Recipe()));
    for (CaseFile &chunk : file->chunks())
      chunks.push_back({std::move(chunk), allowsUnregistered, passes});
  }
  jobs = std::max(jobs, 1U);
  readChunks(compilers, chunks,
             std::clamp<size_t>(llvm::divideCeil(chunks.size(), jobs), 1,
                                maxChunksPerWorker),
             jobs, candidates, corpus);

  for (Candidate &candidate : candidates)
    if (candidate.flaw.kind.empty())
      corpus.seeds.push_back(std::move(candidate.seed));
  if (!paths.empty())
    describe(candidates, corpus.seeds.size(), paths.size(), notes);
  return corpus;
}

} // namespace misfold
