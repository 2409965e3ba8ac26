/* Simulates every cell with the default options, prints the tables of docs/calibration.md, and
 * fails if a target is missed. The one argument, if any, is the seed. */
#include "report.h"

#include <err.h>
#include <stdio.h>
#include <stdlib.h>

enum { SOURCE_COUNT = 3, FILTERED_COUNT = SOURCE_COUNT * FILTER_COUNT };

static const population_id_t filtered_sources[SOURCE_COUNT] = {ALL_NULL, SPARSE_NORMAL, SHIFTED};
static const table_size_t filtered_sizes[SIZE_COUNT] = {{10, 500}, {20, 500},  {30, 500},
                                                        {50, 500}, {150, 500}, {1000, 100}};

static void simulate(series_t *series, design_t design, const table_size_t sizes[SIZE_COUNT])
{
    for (size_t size = 0; size < SIZE_COUNT; size++) {
        design.rows = sizes[size].rows;
        design.tables = sizes[size].tables;
        series->at[size] = cell_simulate(design, fid_options_default());
    }
}

static size_t count_verdicts(const series_t whole[POPULATION_COUNT], verdict_t verdict)
{
    size_t count = 0;
    for (population_id_t id = 0; id < POPULATION_COUNT; id++)
        for (size_t size = 0; size < SIZE_COUNT; size++)
            for (measure_t measure = 0; measure < MEASURE_COUNT; measure++)
                count += verdict_of(&whole[id].at[size], measure) == verdict;
    return count;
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
    static series_t whole[POPULATION_COUNT], filtered[FILTERED_COUNT];
    unsigned long seed = read_seed(argc, argv);
    for (population_id_t id = 0; id < POPULATION_COUNT; id++)
        simulate(&whole[id], (design_t){.population = id, .seed = seed}, calibration_sizes);
    report_accuracy(whole, POPULATION_COUNT);
    report_notices(whole, POPULATION_COUNT);

    series_t *next = filtered;
    for (filter_t filter = 0; filter < FILTER_COUNT; filter++)
        for (size_t k = 0; k < SOURCE_COUNT; k++)
            simulate(next++,
                     (design_t){.population = filtered_sources[k], .filter = filter, .seed = seed},
                     filtered_sizes);
    report_filtering(filtered, FILTERED_COUNT);

    size_t missed = count_verdicts(whole, MISSED);
    printf("Targets with seed %lu: %zu met, %zu short by no more than %g standard errors (†), "
           "%zu missed as known and no worse, %zu otherwise missed.\n",
           seed, count_verdicts(whole, MET), count_verdicts(whole, WITHIN_NOISE), NOISE_ALLOWED,
           count_verdicts(whole, KNOWN_MISS), missed);
    return missed > 0 ? EXIT_FAILURE : EXIT_SUCCESS;
}
