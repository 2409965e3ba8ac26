#include "report.h"

#include <stdbool.h>
#include <stdio.h>

typedef void entry_t(const cell_t *cell);

static void print_heading(const char *title, const char *labels, const series_t *series)
{
    printf("### %s\n\n| %s |", title, labels);
    for (size_t size = 0; size < SIZE_COUNT; size++)
        printf(" N = %zu |", series->at[size].design.rows);
    printf("\n|---|");
    for (size_t size = 0; size < SIZE_COUNT; size++)
        printf("--:|");
    printf("\n");
}

static const char *name_of(const series_t *series)
{
    return populations[series->at[0].design.population].name;
}

static void print_table(const char *title, entry_t *entry, const series_t *series, size_t count)
{
    print_heading(title, "Population", series);
    for (size_t k = 0; k < count; k++) {
        filter_t filter = series[k].at[0].design.filter;
        printf("| %s", name_of(&series[k]));
        if (filter != UNFILTERED)
            printf(": %s", filter_names[filter]);
        for (size_t size = 0; size < SIZE_COUNT; size++) {
            printf(" | ");
            entry(&series[k].at[size]);
        }
        printf(" |\n");
    }
    printf("\n");
}

static double mean_of(const cell_t *cell, measure_t measure)
{
    return average_mean(cell->of[measure]);
}

static void print_mark(const cell_t *cell, measure_t measure)
{
    static const char *const marks[VERDICT_COUNT] = {"", "", " †", " **known miss**",
                                                     " **missed**"};
    printf("%s", marks[verdict_of(cell, measure)]);
}

static void print_percent(const cell_t *cell, measure_t measure)
{
    printf("%.1f ± %.1f", 100 * mean_of(cell, measure), 100 * average_se(cell->of[measure]));
    print_mark(cell, measure);
}

static void print_coverage(const cell_t *cell)
{
    print_percent(cell, COVERAGE);
}

static void print_width(const cell_t *cell)
{
    printf("%.2f", mean_of(cell, RELATIVE_WIDTH));
}

static void print_fdr(const cell_t *cell)
{
    print_percent(cell, FALSE_SHARE);
    printf(" (%.1f)", 100 * mean_of(cell, BH_FALSE_SHARE));
}

static void print_power(const cell_t *cell)
{
    double real = mean_of(cell, REAL_ROWS);
    if (real > 0)
        printf("%.1f (%.1f)", 100 * mean_of(cell, TRUE_DISCOVERIES) / real,
               100 * mean_of(cell, BH_TRUE_DISCOVERIES) / real);
    else
        printf("–");
}

static void print_rmse(const cell_t *cell)
{
    printf("%.3f", sqrt(mean_of(cell, SHRUNK_SQUARED_ERROR)));
    print_mark(cell, SHRUNK_SQUARED_ERROR);
    printf(" (%.2f, %.2f)", sqrt(mean_of(cell, MEAN_SQUARED_ERROR)),
           sqrt(mean_of(cell, ESTIMATE_SQUARED_ERROR)));
}

void report_accuracy(const series_t *series, size_t count)
{
    print_table("Coverage of 95% intervals, %", print_coverage, series, count);
    print_table("Width, relative to the ordinary interval", print_width, series, count);
    print_table("FDR at q ≤ 0.10, % (Benjamini–Hochberg)", print_fdr, series, count);
    print_table("Power at q ≤ 0.10, % (Benjamini–Hochberg)", print_power, series, count);
    print_table("RMSE of `shrunk` (of `mean`, of `estimate`)", print_rmse, series, count);
}

static void print_share(const cell_t *cell, size_t tables)
{
    printf("%.3g", 100 * (double)tables / (double)cell->design.tables);
}

/* Prints nothing if the population never got this code. */
static void print_notice_row(const series_t *series, const char *code)
{
    bool any = false;
    for (size_t size = 0; size < SIZE_COUNT; size++)
        any |= notices_of(&series->at[size].notices, code) > 0;
    if (!any)
        return;
    printf("| `%s`: %s", code, name_of(series));
    for (size_t size = 0; size < SIZE_COUNT; size++) {
        printf(" | ");
        print_share(&series->at[size], notices_of(&series->at[size].notices, code));
    }
    printf(" |\n");
}

void report_notices(const series_t *series, size_t count)
{
    notices_t seen = {0};
    for (size_t k = 0; k < count; k++)
        for (const cell_t *cell = series[k].at; cell < series[k].at + SIZE_COUNT; cell++)
            for (size_t kind = 0; kind < cell->notices.count; kind++)
                notices_add(&seen, cell->notices.codes[kind]);
    print_heading("Valid tables refused or warned of, %", "Code: population", series);
    for (size_t kind = 0; kind < seen.count; kind++)
        for (size_t k = 0; k < count; k++)
            print_notice_row(&series[k], seen.codes[kind]);
    printf("\n");
}

static void print_caught(const cell_t *cell)
{
    print_share(cell, notices_of(&cell->notices, REFUSED));
    printf(" + ");
    print_share(cell, notices_of(&cell->notices, SUSPECTED));
}

void report_filtering(const series_t *series, size_t count)
{
    print_table("Short and filtered tables: refused + warned of, %", print_caught, series, count);
}
