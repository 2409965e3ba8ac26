/* Simulates every cell, prints the tables that docs/calibration.md sums up, and fails if a target
 * is missed. The one argument, if any, is the seed. */
#include "report.h"

#include <err.h>
#include <stdlib.h>

#define FIGURES(...) ((const figure_t[]){__VA_ARGS__, {0}})

enum { SOURCE_COUNT = 3, FILTERED_COUNT = SOURCE_COUNT * FILTER_COUNT, CUT_COUNT = 8 };

typedef struct {
    unsigned long seed;
    size_t verdicts[VERDICT_COUNT];
} study_t;

static series_t simulate(study_t *study, design_t design, const table_size_t sizes[SIZE_COUNT])
{
    design.seed = study->seed;
    series_t series = series_simulate(design, sizes);
    for (size_t size = 0; size < SIZE_COUNT; size++)
        for (measure_t measure = 0; measure < MEASURE_COUNT; measure++)
            study->verdicts[verdict_of(&series.at[size], measure)]++;
    return series;
}

static void simulate_all(study_t *study, request_t request, const table_size_t sizes[SIZE_COUNT],
                         series_t *series)
{
    for (population_id_t id = 0; id < POPULATION_COUNT; id++)
        series[id] = simulate(study, (design_t){.population = id, .request = request}, sizes);
}

static void study_rows(study_t *study)
{
    static series_t ours[POPULATION_COUNT], papers[POPULATION_COUNT];
    simulate_all(study, DEFAULTS, calibration_sizes, ours);
    simulate_all(study, PROPAGATED, calibration_sizes, papers);
    printf("## Rows: posterior / propagated\n\n");
    report_rows((const series_t *[]){ours, papers, NULL}, POPULATION_COUNT);
    printf("## Discoveries: q-value / Benjamini–Hochberg\n\n");
    report_table("FDR at 0.10, %", FIGURES({ours, FALSE_SHARE}, {ours, BH_FALSE_SHARE}),
                 POPULATION_COUNT);
    report_table("Power at 0.10, %", FIGURES({ours, POWER}, {ours, BH_POWER}), POPULATION_COUNT);
    report_notices(ours, POPULATION_COUNT);
}

static void study_summaries(study_t *study)
{
    static series_t top[POPULATION_COUNT], all[POPULATION_COUNT];
    simulate_all(study, TOTAL_OF_WINNERS, summary_sizes, top);
    simulate_all(study, TOTAL_OF_ALL, summary_sizes, all);
    printf("## Summaries\n\n");
    report_table("Coverage of `total`, %: upward winners / all rows",
                 FIGURES({top, TOTAL_COVERAGE}, {all, TOTAL_COVERAGE}), POPULATION_COUNT);
    report_table("Coverage of `effects`, %: mean / sd / share_positive",
                 FIGURES({top, MEAN_COVERAGE}, {top, SD_COVERAGE}, {top, SHARE_COVERAGE}),
                 POPULATION_COUNT);
    report_table("`plan` less simulated tests, points: power / wrong_sign",
                 FIGURES({top, PLAN_POWER_ERROR}, {top, PLAN_SIGN_ERROR}), POPULATION_COUNT);
    report_table("`plan` against simulated tests: expected_gain less / exaggeration over",
                 FIGURES({top, PLAN_GAIN_ERROR}, {top, PLAN_EXAGGERATION_RATIO}), POPULATION_COUNT);
}

static void study_cuts(study_t *study)
{
    static const population_id_t ids[CUT_COUNT] = {ALL_NULL,     SHIFTED,   SPARSE_NORMAL,
                                                   HEAVY_TAILED, ALL_SMALL, COMMON_EFFECT,
                                                   UNEQUAL_SE,   POWERED};
    static series_t cut[CUT_COUNT], counted[CUT_COUNT];
    for (size_t k = 0; k < CUT_COUNT; k++) {
        design_t design = {.population = ids[k], .filter = ONLY_SIGNIFICANT, .request = WITH_P_MAX};
        cut[k] = simulate(study, design, summary_sizes);
        design.request = WITH_N_TESTS;
        counted[k] = simulate(study, design, summary_sizes);
    }
    printf("## Only the significant rows: with `p_max` / with `n_tests`\n\n");
    report_table("Coverage, %", FIGURES({cut, COVERAGE}, {counted, COVERAGE}), CUT_COUNT);
    report_table("Bias of `shrunk`", FIGURES({cut, WINNER_BIAS}, {counted, WINNER_BIAS}),
                 CUT_COUNT);
    report_table("FDR at 0.10, %", FIGURES({cut, FALSE_SHARE}, {counted, FALSE_SHARE}), CUT_COUNT);
}

static void study_filters(study_t *study)
{
    static const population_id_t ids[SOURCE_COUNT] = {ALL_NULL, SPARSE_NORMAL, SHIFTED};
    static const table_size_t sizes[SIZE_COUNT] = {
        {10, 200}, {20, 200}, {30, 200}, {50, 200}, {150, 100}};
    static series_t filtered[FILTERED_COUNT];
    series_t *next = filtered;
    for (filter_t filter = 0; filter < FILTER_COUNT; filter++)
        for (size_t k = 0; k < SOURCE_COUNT; k++)
            *next++ = simulate(study, (design_t){.population = ids[k], .filter = filter}, sizes);
    printf("## Filters that were not declared\n\n");
    report_filtering(filtered, FILTERED_COUNT);
}

static unsigned long read_seed(int argc, char **argv)
{
    if (argc == 1)
        return DEFAULT_SEED;
    char *end = NULL;
    unsigned long seed = strtoul(argv[1], &end, 10);
    if (argc > 2 || end == argv[1] || *end)
        errx(EXIT_FAILURE, "the only argument is the seed, a whole number");
    return seed;
}

int main(int argc, char **argv)
{
    study_t study = {.seed = read_seed(argc, argv)};
    setlinebuf(stdout);
    study_rows(&study);
    study_summaries(&study);
    study_cuts(&study);
    study_filters(&study);
    printf("Targets with seed %lu: %zu met, %zu short by no more than %g standard errors (†), "
           "%zu missed.\n",
           study.seed, study.verdicts[MET], study.verdicts[WITHIN_NOISE], NOISE_ALLOWED,
           study.verdicts[MISSED]);
    return study.verdicts[MISSED] > 0 ? EXIT_FAILURE : EXIT_SUCCESS;
}
