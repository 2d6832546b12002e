//===- Mutator.cpp - Small changes to the choices of a case ---------------===//

#include "generators/engine/Mutator.h"

#include "llvm/Support/xxhash.h"

namespace misfold {

/// Longer programs and recipes cost more than they find.
static constexpr size_t mostOps = 7, mostSteps = 8;
/// What is forgotten is learnt again from the next case that has the record.
static constexpr size_t mostLengths = 200'000;

namespace {
/// The records of a case, by what they stand for.
struct Parts {
  explicit Parts(ArrayRef<uint8_t> choices) {
    for (Bytes &record : splitRecords(choices)) {
      Choices draw(record);
      RecordKind kind = readKind(draw);
      (fixed.empty() || kind == RecordKind::Seed ? fixed
       : kind == RecordKind::Op                  ? ops
                                                 : steps)
          .push_back(std::move(record));
    }
    if (fixed.empty())
      fixed.emplace_back();
  }

  Bytes join(Random &random) && {
    while (ops.size() > mostOps)
      ops.erase(ops.begin() + random.range(0, std::ssize(ops) - 1));
    while (steps.size() > mostSteps)
      steps.erase(steps.begin() + random.range(0, std::ssize(steps) - 1));
    fixed.resize(std::min<size_t>(fixed.size(), 2));
    std::ranges::move(ops, std::back_inserter(fixed));
    std::ranges::move(steps, std::back_inserter(fixed));
    return joinRecords(fixed);
  }

  /// The header, and the seed if there is one.
  std::vector<Bytes> fixed;
  std::vector<Bytes> ops, steps;
};

/// The ops or the steps of a case, being changed.
struct Edit {
  std::vector<Bytes> &records;
  Random &random;
  /// The bytes at the start of a record that say which rule it is for.
  size_t nameLength;
  function_ref<Bytes()> newRecord;
  function_ref<size_t(const Bytes &)> lengthOf;

  auto anyRecord() const {
    return records.begin() + random.range(0, std::ssize(records) - 1);
  }
  auto anyGap() const {
    return records.begin() + random.range(0, std::ssize(records));
  }
  /// Fills `record` up to its full size, from the position of one of its
  /// choices on; or with `keepsRead`, from after the last. Returns the
  /// position.
  size_t refill(Bytes &record, bool keepsRead) const {
    size_t length = std::max(lengthOf(record), nameLength + 1);
    size_t at = random.range(int64_t(nameLength), int64_t(length) - 1);
    Bytes fresh = newRecord();
    record.resize(keepsRead ? length : at);
    llvm::append_range(record, ArrayRef(fresh).drop_front(
                                   std::min(record.size(), fresh.size())));
    return at;
  }
};

struct Mutation {
  unsigned weight;
  void (*apply)(const Edit &);
};
} // namespace

static void changeChoices(const Edit &e) {
  Bytes &record = *e.anyRecord();
  do
    record[e.refill(record, /*keepsRead=*/true)] = e.random.next();
  while (e.random.chance(60));
}

static void redrawRest(const Edit &e) {
  e.refill(*e.anyRecord(), /*keepsRead=*/false);
}

/// The choice after the name is kept too: it may be of the op that follows.
static void redrawAll(const Edit &e) {
  for (Bytes &record : e.records) {
    Bytes fresh = e.newRecord();
    std::copy_n(record.begin(), std::min(record.size(), e.nameLength + 1),
                fresh.begin());
    record = std::move(fresh);
  }
}

static void add(const Edit &e) { e.records.insert(e.anyGap(), e.newRecord()); }
static void append(const Edit &e) { e.records.push_back(e.newRecord()); }
static void replace(const Edit &e) { *e.anyRecord() = e.newRecord(); }

static void drop(const Edit &e) {
  if (e.records.size() == 1)
    return redrawRest(e);
  e.records.erase(e.anyRecord());
}

static void repeat(const Edit &e) {
  Bytes copy = *e.anyRecord();
  e.refill(copy, /*keepsRead=*/false);
  e.records.insert(e.anyGap(), std::move(copy));
}

static void move(const Edit &e) {
  if (e.records.size() == 1)
    return add(e);
  auto from = e.anyRecord();
  Bytes record = std::move(*from);
  e.records.erase(from);
  e.records.insert(e.anyGap(), std::move(record));
}

static constexpr Mutation mutations[] = {
    {5, changeChoices}, {5, redrawRest}, {3, add},    {3, append},
    {2, replace},       {4, drop},       {1, repeat}, {1, move},
};

static void applyAny(const Edit &edit) {
  if (edit.records.empty())
    return append(edit);
  auto weights = llvm::map_to_vector(mutations, std::mem_fn(&Mutation::weight));
  mutations[edit.random.weighted(weights)].apply(edit);
}

static uint64_t keyOf(const Bytes &record) {
  // A DenseMap keeps the two largest keys for itself.
  return llvm::xxh3_64bits(record) >> 1;
}

void Mutator::learn(ArrayRef<uint8_t> choices, ArrayRef<int64_t> bytesRead) {
  if (lengths.size() > mostLengths)
    lengths.clear();
  for (auto [record, length] : llvm::zip(splitRecords(choices), bytesRead))
    lengths[keyOf(record)] = length;
}

Bytes Mutator::mutate(ArrayRef<uint8_t> choices, Reach reach,
                      Random &random) const {
  Parts parts(choices);
  auto opLength = [&](const Bytes &record) -> size_t {
    return lengths.lookup_or(keyOf(record), 24);
  };
  // Most often it is of the same table as one of the ops that it is to meet.
  auto newOp = [&] {
    ArrayRef<Rule> rules = allRules();
    if (!parts.ops.empty() && random.chance(80)) {
      Choices other(parts.ops[random.range(0, std::ssize(parts.ops) - 1)]);
      readKind(other);
      rules = tableOf(readRule(other, {}));
    }
    auto weights = llvm::map_to_vector(rules, std::mem_fn(&Rule::weight));
    return randomOpRecord(rules[random.weighted(weights)], random);
  };
  // What a step reads is known only when it is settled.
  auto stepLength = [](const Bytes &) -> size_t { return 10; };
  auto newStep = [&] { return randomStepRecord(random); };

  // A rewrite that fires again should meet other values.
  parts.fixed.front() = withNewInputs(parts.fixed.front(), random);
  Edit ops{parts.ops, random, opNameLength, newOp, opLength};
  Edit steps{parts.steps, random, stepNameLength, newStep, stepLength};
  if (reach == Reach::SameRules) {
    if (random.chance(50))
      parts.fixed.front() = randomHeader(random);
    redrawAll(ops);
    redrawAll(steps);
  } else if (reach == Reach::NewEnding) {
    parts.steps.resize(
        random.range(0, std::min<int64_t>(std::ssize(parts.steps), 5)));
    for (int64_t count = random.range(2, 4); count > 0; --count)
      append(steps);
  }
  for (bool isDue = reach == Reach::Near; isDue || random.chance(30);
       isDue = false) {
    size_t part = random.weighted({13, hasSteps ? 6U : 0U, 1});
    if (part == 2)
      parts.fixed.front() = randomHeader(random);
    else
      applyAny(part == 0 ? ops : steps);
  }
  return std::move(parts).join(random);
}

size_t Mutator::countOps(ArrayRef<uint8_t> choices) {
  return Parts(choices).ops.size();
}

Bytes Mutator::withFirstSteps(ArrayRef<uint8_t> choices, size_t count) {
  Parts parts(choices);
  parts.steps.resize(std::min(parts.steps.size(), count));
  Random random(0);
  return std::move(parts).join(random);
}

/// The start of `first`, and then the end of `second`.
static void splice(std::vector<Bytes> &first, ArrayRef<Bytes> second,
                   Random &random) {
  if (first.size() > 1)
    first.resize(random.range(1, std::ssize(first)));
  if (second.size() > 1)
    second = second.take_back(random.range(1, std::ssize(second)));
  llvm::append_range(first, second);
}

Bytes Mutator::cross(ArrayRef<uint8_t> first, ArrayRef<uint8_t> second,
                     Random &random) const {
  Parts ours(first), theirs(second);
  size_t way = hasSteps ? random.weighted({2, 2, 1}) : 1;
  if (way != 0)
    splice(ours.ops, theirs.ops, random);
  if (way != 1)
    splice(ours.steps, theirs.steps, random);
  return std::move(ours).join(random);
}

} // namespace misfold
