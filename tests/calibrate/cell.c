#include "cell.h"

#include <err.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { TABLE_COLUMNS = 3 };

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

static fid_data_t data_of(const table_t *table, population_id_t population)
{
    static const double df = ESTIMATED_SE_DF;
    fid_data_t data = {.rows = table->rows};
    data.columns[FID_COLUMN_ESTIMATE].values = table->estimate;
    data.columns[FID_COLUMN_SE].values = table->se;
    if (populations[population].noise == ESTIMATED_SE)
        data.columns[FID_COLUMN_DF] = (fid_column_t){&df, true};
    return data;
}

static void record(cell_t *cell, const table_t *table, const fid_analysis_t *analysis,
                   double *const results[FID_FIELD_COUNT])
{
    const fid_summary_t *summary = fid_analysis_summary(analysis);
    for (size_t k = 0; k < summary->warning_count; k++)
        notices_add(&cell->notices, summary->warnings[k].code);
    double measures[MEASURE_COUNT];
    fid_analysis_rows(analysis, 0, table->rows, results);
    measure_table(table, results, measures);
    for (measure_t measure = 0; measure < MEASURE_COUNT; measure++)
        average_add(&cell->of[measure], measures[measure]);
}

static void analyse(cell_t *cell, const table_t *table, const fid_options_t *options,
                    double *const results[FID_FIELD_COUNT])
{
    fid_data_t data = data_of(table, cell->design.population);
    fid_analysis_t *analysis = NULL;
    fid_error_t error;
    fid_status_t status = fid_analyse(&data, options, NULL, &analysis, &error);
    if (status == FID_FILTERED_INPUT) {
        notices_add(&cell->notices, REFUSED);
        return;
    }
    if (status != FID_OK)
        errx(EXIT_FAILURE, "%s, N = %zu: %s", populations[cell->design.population].name,
             table->rows, error.detail);
    record(cell, table, analysis, results);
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
    table_t table = {rows, memory, memory + rows, memory + 2 * rows};
    double *results[FID_FIELD_COUNT];
    for (size_t field = 0; field < FID_FIELD_COUNT; field++)
        results[field] = memory + (TABLE_COLUMNS + field) * rows;

    cell_t cell = {.design = design};
    options.fields = measured_fields;
    if (design.population == SPARSE_IN_T_FAMILY)
        options.family = FID_FAMILY_T;
    gsl_rng_set(random, seed_of(design));
    for (size_t k = 0; k < design.tables; k++) {
        table_draw(&table, design.population, design.filter, random);
        analyse(&cell, &table, &options, results);
    }
    gsl_rng_free(random);
    free(memory);
    return cell;
}
