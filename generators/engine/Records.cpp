//===- Records.cpp - The format of a string of choices --------------------===//

#include "generators/engine/Records.h"
#include "generators/recipes/Recipes.h"

#include "llvm/Support/xxhash.h"

namespace misfold {

namespace {
/// A table of rules.
struct Theme {
  ArrayRef<Rule> (*rules)();
  /// How often a program is mainly made of these rules. Every program may use
  /// the first theme's rules too.
  unsigned share;
};
} // namespace

static constexpr Theme themes[] = {
    {tensorRules, 11}, {loopRules, 3}, {memrefRules, 3},
    {vectorRules, 4},  {tosaRules, 2},
};

static constexpr Family families[] = {
    {"gather", "gather", 3, 2, Rule::Gather, "model_gather", 55,
     "tensor_core_gather"},
    {"attention", "attention", 1, 1, Rule::Attention, "model_attention", 60,
     "tensor_core_attention"},
    {"canonicalize", "", 1, 17, Rule::Other, "", 0, "tensor_core_matmul"},
};

/// The sizes of new records: more bytes than any rule or step reads.
static constexpr size_t opBytes = 400, stepBytes = 32, headerBytes = 8;
/// The first bytes of a header set the program's style. The rest seed its
/// inputs.
static constexpr size_t styleBytes = 3;

ArrayRef<Family> allFamilies() { return families; }

ArrayRef<Rule> allRules() {
  static const std::vector<Rule> all = [] {
    std::vector<Rule> rules;
    for (const Theme &theme : themes)
      llvm::append_range(rules, theme.rules());
    return rules;
  }();
  return all;
}

static ArrayRef<Rule> rulesOf(const ProjectRules *project) {
  return project ? project->table : ArrayRef<Rule>();
}

ArrayRef<Rule> tableOf(const Rule &rule) {
  ArrayRef<Rule> rest = allRules();
  const Theme *theme = themes;
  for (; &rule >= rest.begin() + theme->rules().size(); ++theme)
    rest = rest.drop_front(theme->rules().size());
  return rest.take_front(theme->rules().size());
}

static uint16_t idOf(const Rule &rule) { return llvm::xxh3_64bits(rule.name); }

RecordKind readKind(Choices &record) {
  return RecordKind(record.below(256) % unsigned(RecordKind::Count));
}

const Rule &readRule(Choices &record, const Omissions &omitted,
                     const ProjectRules *project) {
  static const SmallVector<uint16_t> ids =
      llvm::map_to_vector(allRules(), idOf);
  uint64_t id = record.seed();
  ArrayRef<Rule> own = rulesOf(project);
  if (const Rule *rule = std::ranges::find(own, id, idOf); rule != own.end())
    return *rule;
  if (usesOnlyOwnOps(project))
    return own[id * own.size() >> 16];
  const auto *named = llvm::find(ids, id);
  size_t at = named != ids.end() ? named - ids.begin() : id * ids.size() >> 16;
  for (size_t tries = ids.size();
       tries > 0 && omitted.contains(std::string_view(allRules()[at].name));
       --tries)
    at = (at + 1) % ids.size();
  return allRules()[at];
}

bool namesLearnedRule(Choices record) {
  return record.seed() == idOf(learnedRule());
}

uint32_t readSeedId(Choices &record) {
  uint64_t high = record.seed();
  return high << 16 | record.seed();
}

bool Family::has(ArrayRef<uint8_t> choices) const {
  if (centre.empty())
    return true;
  bool hasCentre = false;
  std::vector<Bytes> records = splitRecords(choices);
  for (size_t i = 1; i < records.size(); ++i) {
    Choices record(records[i]);
    RecordKind kind = readKind(record);
    if (kind == RecordKind::Seed)
      return false;
    hasCentre |=
        kind == RecordKind::Op && isBuiltAround(readRule(record, {}).name);
  }
  return hasCentre;
}

static Bytes randomBytes(Bytes start, size_t size, Random &random) {
  start.reserve(size + 8);
  while (start.size() < size)
    llvm::append_range(start,
                       std::bit_cast<std::array<uint8_t, 8>>(random.next()));
  start.resize(size);
  return start;
}

Bytes randomHeader(Random &random) {
  return randomBytes({}, headerBytes, random);
}

Bytes withNewInputs(Bytes header, Random &random) {
  header.resize(styleBytes);
  return randomBytes(std::move(header), headerBytes, random);
}

Bytes randomOpRecord(const Rule &rule, Random &random) {
  uint16_t id = idOf(rule);
  return randomBytes({uint8_t(RecordKind::Op), uint8_t(id >> 8), uint8_t(id)},
                     opBytes, random);
}

Bytes randomStepRecord(Random &random) {
  return randomBytes({uint8_t(RecordKind::Step)}, stepBytes, random);
}

Bytes withStepName(Bytes record, StringRef name, Random &random) {
  if (std::optional<uint16_t> seed = seedFor(name, random)) {
    record.resize(std::max(record.size(), stepNameLength));
    record[1] = *seed >> 8;
    record[2] = *seed;
  }
  return record;
}

/// The weights of a random subset of `rules`, scaled to add up to about
/// `total`.
static SmallVector<unsigned> drawSubset(ArrayRef<Rule> rules, unsigned total,
                                        const Family &family, Random &random) {
  int percent = std::array{100, 40, 20, 12}[random.range(0, 3)];
  SmallVector<unsigned> weights(rules.size());
  if (total == 0 || rules.empty())
    return weights;
  while (llvm::sum_of(weights) == 0)
    for (auto [rule, weight] : llvm::zip_equal(rules, weights))
      if (random.chance(percent))
        weight =
            rule.weight * (rule.kind == Rule::Layout ? family.layoutFactor : 1);
  unsigned sum = llvm::sum_of(weights);
  for (unsigned &weight : weights)
    weight = weight * total / sum;
  return weights;
}

/// A weight for each of allRules(), most of them 0. This is swarm testing: the
/// ops that a pattern needs side by side meet far more often when a program is
/// drawn from a few rules than from all of them.
static SmallVector<unsigned> drawSwarm(const Family &family, Random &random) {
  auto shares = llvm::map_to_vector(themes, std::mem_fn(&Theme::share));
  size_t main =
      family.centre.empty() || random.chance(15) ? random.weighted(shares) : 0;
  size_t second = random.chance(20) ? random.weighted(shares) : main;
  unsigned onTensors = random.chance(50) ? 500 : 4000;
  SmallVector<unsigned> weights;
  for (auto [i, theme] : llvm::enumerate(themes)) {
    unsigned total = i == main || i == second ? 8000 : i == 0 ? onTensors : 0;
    weights.append(drawSubset(theme.rules(), total, family, random));
  }
  return weights;
}

static Bytes withRecipe(std::vector<Bytes> records, Random &random) {
  for (int64_t count = random.range(1, random.chance(40) ? 8 : 3); count > 0;
       --count)
    records.push_back(randomStepRecord(random));
  return joinRecords(records);
}

/// A record for the step `name`, which gives way to another step where it does
/// not apply.
static Bytes randomStepRecord(StringRef name, Random &random) {
  return withStepName(randomStepRecord(random), name, random);
}

static const Rule &ruleNamed(StringRef name) {
  ArrayRef<Rule> rules = allRules();
  return *std::ranges::find(rules, name, &Rule::name);
}

/// Appends the steps that people take a kernel through, in their usual order.
/// Each step chooses its own op and sizes.
static Bytes withSchedule(std::vector<Bytes> records, Random &random) {
  static const struct {
    int percent;
    std::vector<const char *> steps;
  } phases[] = {
      {30, {"linalg-fuse-elementwise-ops", "decompose_softmax"}},
      {25,
       {"pack_operands", "pack_greedily", "split_reduction",
        "split_reduction_by_scaling"}},
      {90,
       {"tile_using_for", "tile_using_for", "tile_using_forall",
        "fuse_producers", "fuse_producers", "tile_reduction_using_for",
        "tile_reduction_using_forall"}},
      {40,
       {"fuse_into_containing_op", "tile_using_for", "loop_peel",
        "fuse_producers"}},
      {30, {"pad_operands", "pad_tiling_interface"}},
      {40, {"canonicalize"}},
      {80,
       {"vectorize_static", "vectorize_masked", "vectorize_masked",
        "vectorize_masked_extract", "vectorize_extract", "vectorize_children"}},
      {40,
       {"canonicalize", "loop-invariant-subset-hoisting",
        "one-shot-bufferize"}},
  };
  for (const auto &[percent, steps] : phases)
    if (random.chance(percent))
      records.push_back(randomStepRecord(
          steps[random.range(0, std::ssize(steps) - 1)], random));
  return joinRecords(records);
}

Bytes randomKernelChoices(const Family &family, Random random) {
  std::vector<Bytes> records = {randomHeader(random)};
  auto addSteps = [&](StringRef name, int64_t count) {
    for (; count > 0; --count)
      records.push_back(randomStepRecord(name, random));
  };
  bool isOpen = family.centre.empty();
  if (random.chance(55)) {
    // Of all programs, few are of the gather and attention families.
    const Family &workload =
        isOpen ? families[random.weighted({1, 1, 3})] : family;
    records.push_back(
        randomOpRecord(ruleNamed(workload.onTensorCores), random));
    addSteps("tile_to_warps", workload.kind == Rule::Attention ? 2 : 1);
    addSteps("tile_to_threads", random.range(0, 1));
  } else if (isOpen && random.chance(40)) {
    // These have their own threads, and need no schedule.
    records.push_back(randomOpRecord(
        ruleNamed(random.chance(60) ? "warp_rows" : "parallel_reduce"),
        random));
  } else {
    SmallVector<unsigned> swarm =
        drawSubset(tensorRules(), 8000, family, random);
    const Family &workload = isOpen ? families[random.range(0, 1)] : family;
    records.push_back(randomOpRecord(ruleNamed(isOpen && random.chance(40)
                                                   ? family.onTensorCores
                                                   : workload.centre),
                                     random));
    for (int64_t count = random.range(0, 2); count > 0; --count)
      records.push_back(
          randomOpRecord(tensorRules()[random.weighted(swarm)], random));
    addSteps("tile_to_threads", random.range(1, 3));
  }
  return joinRecords(records);
}

Bytes randomSparseChoices(Random random) {
  std::vector<Bytes> records = {
      randomHeader(random), randomOpRecord(ruleNamed("sparse_kernel"), random)};
  for (int64_t count = random.range(1, 2); count > 0; --count)
    records.push_back(randomStepRecord(random));
  return joinRecords(records);
}

/// Draws one of a project's `rules` that has `kind`. For the kind Other, any
/// rule but a Layout rule will do.
static const Rule &drawCentre(ArrayRef<Rule> rules, Rule::Kind kind,
                              Random &random) {
  return rules[random.weighted(
      llvm::map_to_vector(rules, [&](const Rule &rule) {
        bool fits =
            kind == Rule::Other ? rule.kind != Rule::Layout : rule.kind == kind;
        return fits ? rule.weight : 0;
      }))];
}

Bytes randomChoices(const Family &family, Random random,
                    const ProjectRules *project) {
  ArrayRef<Rule> own = rulesOf(project);
  ArrayRef<Rule> rules = usesOnlyOwnOps(project) ? own : allRules();
  if (!usesOnlyOwnOps(project) && family.modelPercent > 0 &&
      random.chance(family.modelPercent)) {
    // A project may have the workload as an op of its own.
    const Rule *model = llvm::find_if(own, [&](const Rule &rule) {
      return rule.name.ends_with(family.model);
    });
    if (model == own.end() || random.chance(50))
      model = std::ranges::find(rules, family.model, &Rule::name);
    return withSchedule({randomHeader(random), randomOpRecord(*model, random)},
                        random);
  }
  SmallVector<unsigned> swarm = usesOnlyOwnOps(project)
                                    ? drawSubset(own, 8000, family, random)
                                    : drawSwarm(family, random);
  std::vector<Bytes> records = {randomHeader(random)};
  auto addOps = [&](int64_t count) {
    for (; count > 0; --count)
      records.push_back(randomOpRecord(rules[random.weighted(swarm)], random));
  };
  addOps(random.range(0, 2));
  if (usesOnlyOwnOps(project) || (!own.empty() && random.chance(40)))
    records.push_back(
        randomOpRecord(drawCentre(own, family.kind, random), random));
  else if (family.centre.empty())
    addOps(1);
  else
    records.push_back(randomOpRecord(ruleNamed(family.centre), random));
  addOps(random.range(0, 4));
  return withRecipe(std::move(records), random);
}

Bytes randomChoicesFrom(ArrayRef<const Rule *> rules, const Family &family,
                        Random random) {
  // A few of the rules, so that their ops meet. The one rule for all of the
  // user's ops is always among them.
  SmallVector<const Rule *> few;
  for (int64_t count = random.range(3, 7); count > 0; --count)
    few.push_back(rules[random.range(0, std::ssize(rules) - 1)]);
  bool hasUsersOps = llvm::is_contained(rules, &learnedRule());
  if (hasUsersOps)
    few.append(few.size(), &learnedRule());
  std::vector<Bytes> records = {randomHeader(random)};
  // Upstream ops get longer chains, because far fewer of them fit any pattern.
  for (int64_t count = hasUsersOps ? random.range(2, 4) : random.range(3, 6);
       count > 0; --count)
    records.push_back(
        randomOpRecord(*few[random.range(0, std::ssize(few) - 1)], random));

  // Other ops go anywhere: before those, between them and after them.
  SmallVector<unsigned> swarm = drawSubset(tensorRules(), 8000, family, random);
  for (int64_t count = random.range(-1, 2); count > 0; --count)
    records.insert(
        records.begin() + random.range(1, std::ssize(records)),
        randomOpRecord(tensorRules()[random.weighted(swarm)], random));
  return withRecipe(std::move(records), random);
}

Bytes randomMutant(uint32_t seedId, Random random) {
  std::vector<Bytes> records = {{}, {uint8_t(RecordKind::Seed)}};
  for (int shift : {24, 16, 8, 0})
    records.back().push_back(seedId >> shift);
  for (int64_t count = random.range(0, 4); count > 0; --count)
    records.push_back(randomOpRecord(allRules().front(), random));
  return withRecipe(std::move(records), random);
}

} // namespace misfold
