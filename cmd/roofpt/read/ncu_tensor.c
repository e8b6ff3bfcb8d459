/*
 * The operations of the tensor cores. A report lists totals beside their parts, and each path has a
 * peak of its own: dense work reaches half the sparse peak, and older instructions less than that.
 *
 *     sm__ops_path_tensor_src_fp16.sum                         137438953472
 *     sm__ops_path_tensor_op_hgmma_src_fp16_sparsity_off.sum   137438953472
 *
 * So each operation goes to the narrowest path that counted it.
 */
#include "ncu.h"

/* A total and its parts may be rounded differently. */
#define REMAINDER_MIN 0.01

enum { PATHS_MAX = 64, FIRST_WITH_SPARSITY = 80 };

enum { FP4 = 1, FP6 = 2, FP8 = 4, FP16 = 8, BF16 = 16, TF32 = 32 };

static const char *const types[] = {"fp4",  "fp6",  "fp8",  "fp16", "bf16", "tf32",
                                    "fp32", "fp64", "int8", "int4", "int1"};
static const Quantity precisions[] = {MATRIX_FP4,  MATRIX_FP4,  MATRIX_FP8,  MATRIX_FP16,
                                      MATRIX_BF16, MATRIX_TF32, MATRIX_FP32, MATRIX_FP64,
                                      MATRIX_INT8, MATRIX_INT4, MATRIX_INT1};

/* From 1; 0 if the word is none. */
static unsigned type_number(Text word)
{
    for (unsigned i = 0; i < LENGTH(types); i++)
        if (text_is_nocase(word, types[i]))
            return i + 1;
    return 0;
}

TensorPath tensor_path(Text words)
{
    TensorPath path = {0};
    Text field = {0};
    while (words.n) {
        Text word = take_alphanumerics(&words);
        unsigned type = type_number(word);
        if (text_in_list(word, "op,src,dst,sparsity"))
            field = word;
        else if (text_is_nocase(field, "op"))
            path.operation = fingerprint(word);
        else if (text_is_nocase(field, "src") && type)
            path.sources |= (uint16_t)(1U << (type - 1));
        else if (text_is_nocase(field, "dst") && type)
            path.destination = (uint8_t)type;
        else if (text_is_nocase(field, "sparsity") && text_in_list(word, "on,off"))
            path.sparsity = text_is_nocase(word, "on") ? SPARSE : DENSE;
        else if (!text_is_nocase(word, "realtime"))
            return (TensorPath){0};
    }
    return path;
}

static Quantity precision_of(TensorPath path)
{
    bool is_mixed = path.sources & (path.sources - 1) && path.sources & ~(FP4 | FP6 | FP8);
    Quantity dense = is_mixed ? MATRIX_ANY : precisions[31 - __builtin_clz(path.sources)];
    Quantity sparse = sparse_precision(dense);
    return path.sparsity == SPARSE && sparse != NO_QUANTITY ? sparse : dense;
}

static bool same_path(TensorPath a, TensorPath b)
{
    return memcmp(&a, &b, sizeof a) == 0;
}

static bool may_agree(unsigned a, unsigned b)
{
    return !a || !b || a == b;
}

/* FP4 alone has instructions of its own, so it is no part of a path for several types. */
static bool overlap(TensorPath a, TensorPath b)
{
    bool sources_do = a.sources & b.sources && (a.sources == FP4) == (b.sources == FP4);
    return sources_do && may_agree(a.operation, b.operation) &&
           may_agree(a.destination, b.destination) && may_agree(a.sparsity, b.sparsity);
}

typedef struct {
    TensorPath path;
    MetricKind count_kind, peak_kind;
    long double count;
    double peak; /* operations a second */
} PathInUse;

typedef struct {
    PathInUse items[PATHS_MAX];
    size_t count;
} PathsInUse;

static PathInUse *find_path(PathsInUse *paths, TensorPath path)
{
    for (size_t i = 0; i < paths->count; i++)
        if (same_path(paths->items[i].path, path))
            return &paths->items[i];
    return NULL;
}

/* A path's six rows are told apart by their order, which the percentage among them confirms. */
static void name_table_rows(NcuLaunch *launch)
{
    static const MetricKind kinds[] = {COUNT,           UNUSED_METRIC, PEAK_PER_CYCLE,
                                       PEAK_PER_SECOND, PER_CYCLE,     PER_SECOND};
    NcuValue *values = launch->values.items;
    for (size_t at = 0; at + LENGTH(kinds) <= launch->values.count; at++) {
        if (values[at].metric.kind != TENSOR_ROW || !values[at + 1].is_percent ||
            !same_path(values[at].metric.path, values[at + LENGTH(kinds) - 1].metric.path))
            continue;
        for (size_t i = 0; i < LENGTH(kinds); i++)
            values[at + i].metric.kind = kinds[i];
    }
}

/* False if no path was counted. */
static bool find_counts(const NcuLaunch *launch, const NcuTiming *timing, PathsInUse *paths,
                        Record *record)
{
    bool has_paths = false;
    for (size_t i = 0; i < launch->values.count; i++) {
        const NcuValue *value = &launch->values.items[i];
        MetricKind kind = value->metric.kind;
        if (!value->metric.path.sources || kind < COUNT || kind > PER_CYCLE)
            continue;
        has_paths = true;
        if (value->value == 0)
            continue;
        long double count = ncu_count(value, timing);
        PathInUse *use = find_path(paths, value->metric.path);
        if (!use && paths->count == PATHS_MAX)
            record->missing |= ONLY(MATRIX_ANY);
        else if (!use)
            paths->items[paths->count++] = (PathInUse){value->metric.path, kind, 0, count};
        else if (!isnan(count) && (kind < use->count_kind || isnan(use->count)))
            *use = (PathInUse){use->path, kind, 0, count};
    }
    return has_paths;
}

static void find_peaks(const NcuLaunch *launch, const NcuTiming *timing, PathsInUse *paths)
{
    for (size_t i = 0; i < launch->values.count && paths->count; i++) {
        const NcuValue *value = &launch->values.items[i];
        MetricKind kind = value->metric.kind;
        bool is_peak = kind == PEAK_PER_SECOND || kind == PEAK_PER_CYCLE;
        PathInUse *use = is_peak ? find_path(paths, value->metric.path) : NULL;
        if (!use || (use->peak > 0 && use->peak_kind <= kind))
            continue;
        use->peak_kind = kind;
        use->peak = (double)(value->value * (kind == PEAK_PER_CYCLE ? timing->hz[CLOCK_SM] : 1));
    }
}

static int breadth(TensorPath path)
{
    return !path.operation + !path.destination + !path.sparsity + __builtin_popcount(path.sources);
}

static int narrowest_first(const void *left, const void *right)
{
    const PathInUse *a = left, *b = right;
    int order = COMPARE(breadth(a->path), breadth(b->path));
    return order ? order : memcmp(&a->path, &b->path, sizeof a->path);
}

/* Leaves each path with the operations that no narrower one has. */
static void take_out_parts(PathsInUse *paths)
{
    qsort(paths->items, paths->count, sizeof *paths->items, narrowest_first);
    for (PathInUse *use = paths->items; use < vec_end(paths); use++) {
        long double rest = use->count;
        for (const PathInUse *part = paths->items; part < use; part++)
            if (overlap(part->path, use->path))
                rest -= part->count;
        use->count = rest < REMAINDER_MIN * use->count ? 0 : rest;
    }
}

/* The peak of dense and sparse work together is the sparse one, which would halve dense work's. */
static double usable_peak(const PathInUse *use, const NcuLaunch *launch, Study *study,
                          const Record *record)
{
    if (use->path.sparsity != ANY_SPARSITY || !(use->peak > 0) ||
        sparse_precision(precision_of(use->path)) == NO_QUANTITY ||
        (launch->capability && launch->capability < FIRST_WITH_SPARSITY))
        return use->peak;
    study_note(study, record, TEXT("sparsity"),
               "the tensor counts do not say whether the work was sparse, so their peak is not "
               "used: collect sm__ops_path_tensor_*_sparsity_off, or give --peak");
    return 0;
}

void ncu_add_tensors(NcuLaunch *launch, const NcuTiming *timing, Study *study, Record *record,
                     Ceilings *ceilings)
{
    PathsInUse paths;
    paths.count = 0;
    name_table_rows(launch);
    if (!find_counts(launch, timing, &paths, record))
        return;
    find_peaks(launch, timing, &paths);
    take_out_parts(&paths);

    double least_seconds[QUANTITY_COUNT] = {0}; /* infinite if a peak is unknown */
    for (const PathInUse *use = paths.items; use < vec_end(&paths); use++) {
        Quantity q = precision_of(use->path);
        if (isnan(use->count) || record->missing & ONLY(q)) {
            record_forget(record, ONLY(q));
            record->missing |= ONLY(q);
        } else if (use->count > 0) {
            double peak = usable_peak(use, launch, study, record);
            least_seconds[q] += peak > 0 ? (double)use->count / peak : INFINITY;
            record_set(record, q, record_sum(record, ONLY(q)) + use->count);
            study_add_reading(study, record, TEXT("sm__ops_path_tensor_*"), use->count, 1, q);
        }
    }
    for (Quantities left = record->known & ALL_MATRIX; left;) {
        Quantity q = take_quantity(&left);
        ceilings_raise(ceilings, q, (double)record->amounts[q] / least_seconds[q] / 1e9,
                       record->source);
    }
    if (!((record->known | record->missing) & ALL_MATRIX))
        record_set(record, MATRIX_ANY, 0);
}
