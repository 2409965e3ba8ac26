#include "cell.h"

#include "summaries.h"

#include <err.h>
#include <stdlib.h>
#include <string.h>

enum { TABLE_COLUMNS = 4 };

static size_t place_of(const notices_t *notices, const char *code)
{
    size_t place = 0;
    while (place < notices->count && strcmp(notices->codes[place], code) != 0)
        place++;
    return place;
}

void notices_add(notices_t *notices, const char *code)
{
    size_t place = place_of(notices, code);
    if (place == MAX_NOTICES)
        errx(EXIT_FAILURE, "more than %d kinds of warning", MAX_NOTICES);
    if (place == notices->count)
        snprintf(notices->codes[notices->count++], CODE_SIZE, "%s", code);
    notices->tables[place]++;
}

size_t notices_of(const notices_t *notices, const char *code)
{
    size_t place = place_of(notices, code);
    return place < notices->count ? notices->tables[place] : 0;
}

typedef struct {
    cell_t cell;
    table_t table;
    truth_t truth;
    double *selected, *results[FID_FIELD_COUNT];
} run_t;

static fid_data_t data_of(const run_t *run)
{
    static const double df = ESTIMATED_SE_DF;
    fid_data_t data = {.rows = run->table.rows};
    data.columns[FID_COLUMN_ESTIMATE].values = run->table.estimate;
    data.columns[FID_COLUMN_SE].values = run->table.se;
    data.columns[FID_COLUMN_SELECTED].values = run->selected;
    if (populations[run->cell.design.population].noise == ESTIMATED_SE)
        data.columns[FID_COLUMN_DF] = (fid_column_t){&df, true};
    return data;
}

static fid_options_t options_for(const run_t *run, fid_options_t options)
{
    static const double planned = PLANNED_SE;
    request_t request = run->cell.design.request;
    options.fields = measured_fields;
    options.threshold = THRESHOLD;
    if (request == PROPAGATED)
        options.method = FID_METHOD_PROPAGATED;
    if (request == TOTAL_OF_WINNERS || request == TOTAL_OF_ALL) {
        options.total = FID_TOTAL_SELECTED;
        options.fields = FID_BIT(FID_FIELD_P);
    }
    if (request == TOTAL_OF_WINNERS) {
        options.describe = true;
        options.plan_se = (fid_list_t){&planned, 1};
    }
    if (request == WITH_P_MAX)
        options.p_max = 0.05;
    if (request == WITH_N_TESTS)
        options.n_tests = run->table.tests;
    return options;
}

/* Both ways the numbers are doubles, column after column; a table starts with its length. */
static void consult_rival(const run_t *run)
{
    static const fid_field_t answered[] = {FID_FIELD_LOWER, FID_FIELD_UPPER, FID_FIELD_SHRUNK,
                                           FID_FIELD_PROB_ABOVE, FID_FIELD_LFSR};
    FILE *questions = run->cell.design.questions, *answers = run->cell.design.answers;
    size_t rows = run->table.rows;
    if (questions) {
        fwrite(&(double){(double)rows}, sizeof(double), 1, questions);
        fwrite(run->table.estimate, sizeof(double), rows, questions);
        fwrite(run->table.se, sizeof(double), rows, questions);
    }
    for (size_t k = 0; answers && k < sizeof answered / sizeof *answered; k++)
        if (fread(run->results[answered[k]], sizeof(double), rows, answers) != rows)
            errx(EXIT_FAILURE, "the rival's answers end too soon");
}

static void record(run_t *run, const fid_analysis_t *analysis)
{
    const fid_summary_t *summary = fid_analysis_summary(analysis);
    for (size_t k = 0; k < summary->warning_count; k++)
        notices_add(&run->cell.notices, summary->warnings[k].code);
    tally_t tallies[MEASURE_COUNT] = {{0}};
    if (fid_value_member(summary->findings, "total")) {
        measure_summaries(&run->table, run->selected, &run->truth, summary->findings, tallies);
    } else {
        fid_analysis_rows(analysis, 0, run->table.rows, run->results);
        consult_rival(run);
        measure_table(&run->table, run->results, tallies);
    }
    for (measure_t measure = 0; measure < MEASURE_COUNT; measure++)
        average_add(&run->cell.of[measure], tallies[measure]);
}

static void analyse(run_t *run, fid_options_t options)
{
    const table_t *table = &run->table;
    for (size_t row = 0; row < table->rows; row++)
        run->selected[row] = run->cell.design.request == TOTAL_OF_ALL ||
                             table->estimate[row] > SIGNIFICANT_Z * table->se[row];
    fid_data_t data = data_of(run);
    fid_analysis_t *analysis = NULL;
    fid_error_t error;
    fid_status_t status = fid_analyse(&data, &options, NULL, &analysis, &error);
    if (status == FID_FILTERED_INPUT) {
        notices_add(&run->cell.notices, REFUSED);
        return;
    }
    if (status != FID_OK)
        errx(EXIT_FAILURE, "%s, N = %zu: %s", populations[run->cell.design.population].name,
             table->rows, error.detail);
    record(run, analysis);
    fid_analysis_free(analysis);
}

/* Each cell has a stream of its own, so its figures do not depend on which others are run. */
static unsigned long seed_of(design_t design)
{
    unsigned long kind = (unsigned long)design.population * FILTER_COUNT + design.filter;
    return design.seed * 2654435761UL + design.rows * POPULATION_COUNT * FILTER_COUNT + kind;
}

cell_t cell_simulate(design_t design, fid_options_t options)
{
    size_t rows = design.rows;
    double *memory = calloc((TABLE_COLUMNS + FID_FIELD_COUNT) * rows, sizeof *memory);
    gsl_rng *random = gsl_rng_alloc(gsl_rng_mt19937);
    if (!memory || !random)
        errx(EXIT_FAILURE, "out of memory");
    run_t run = {.cell.design = design,
                 .table = {rows, memory, memory + rows, memory + 2 * rows, 0},
                 .selected = memory + 3 * rows};
    for (size_t field = 0; field < FID_FIELD_COUNT; field++)
        run.results[field] = memory + (TABLE_COLUMNS + field) * rows;
    if (design.request == TOTAL_OF_WINNERS)
        run.truth = truth_of(design.population, rows, random);

    gsl_rng_set(random, seed_of(design));
    for (size_t k = 0; k < design.tables; k++) {
        table_draw(&run.table, design.population, design.filter, random);
        analyse(&run, options_for(&run, options));
    }
    gsl_rng_free(random);
    free(memory);
    return run.cell;
}

series_t series_simulate(design_t design, const table_size_t sizes[SIZE_COUNT])
{
    series_t series;
    for (size_t size = 0; size < SIZE_COUNT; size++) {
        design.rows = sizes[size].rows;
        design.tables = sizes[size].tables;
        series.at[size] = cell_simulate(design, fid_options_default());
    }
    return series;
}
