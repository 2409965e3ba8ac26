#include "report.h"

#include <stdbool.h>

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

static void print_label(const series_t *series)
{
    filter_t filter = series->at[0].design.filter;
    printf("| %s", name_of(series));
    if (filter != UNFILTERED)
        printf(": %s", filter_names[filter]);
}

static void print_figure(const cell_t *cell, measure_t measure)
{
    static const char *const marks[VERDICT_COUNT] = {"", "", " †", " **missed**"};
    double mean = average_mean(cell->of[measure]);
    if (cell->of[measure].count == 0)
        printf("–");
    else if (measure == SQUARED_ERROR)
        printf("%.3f", sqrt(mean));
    else if (measure == RELATIVE_WIDTH || measure == INTERVAL_SCORE || measure == WINNER_BIAS ||
             measure == PLAN_GAIN_ERROR || measure == PLAN_EXAGGERATION_RATIO)
        printf("%.2f", mean);
    else
        printf("%.1f", 100 * mean);
    printf("%s", marks[verdict_of(cell, measure)]);
}

void report_table(const char *title, const figure_t *figures, size_t count)
{
    print_heading(title, "Population", figures->series);
    for (size_t k = 0; k < count; k++) {
        print_label(&figures->series[k]);
        for (size_t size = 0; size < SIZE_COUNT; size++) {
            for (const figure_t *figure = figures; figure->series; figure++) {
                printf(figure == figures ? " | " : " / ");
                print_figure(&figure->series[k].at[size], figure->measure);
            }
        }
        printf(" |\n");
    }
    printf("\n");
}

void report_rows(const series_t *const *methods, size_t count)
{
    static const char *const titles[MEASURE_COUNT] = {
        [COVERAGE] = "Coverage of 95% intervals, %",
        [WINNER_COVERAGE] = "Coverage among winners, %",
        [RELATIVE_WIDTH] = "Width, over the ordinary interval's",
        [INTERVAL_SCORE] = "Interval score, over the ordinary interval's width",
        [SQUARED_ERROR] = "RMSE of `shrunk`",
        [WINNER_BIAS] = "Bias of `shrunk` among winners",
        [ABOVE_EXCESS] = "`prob_above` less the true rate, among upward winners, points",
        [SIGN_EXCESS] = "Sign errors less `lfsr`, among winners, points"};
    for (measure_t measure = 0; measure < MEASURE_COUNT; measure++) {
        figure_t figures[MOST_METHODS + 1] = {{0}};
        for (size_t k = 0; methods[k]; k++)
            figures[k] = (figure_t){methods[k], measure};
        if (titles[measure])
            report_table(titles[measure], figures, count);
    }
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

void report_filtering(const series_t *series, size_t count)
{
    print_heading("Short and filtered tables: refused + warned of, %", "Population", series);
    for (size_t k = 0; k < count; k++) {
        print_label(&series[k]);
        for (const cell_t *cell = series[k].at; cell < series[k].at + SIZE_COUNT; cell++) {
            printf(" | ");
            print_share(cell, notices_of(&cell->notices, REFUSED));
            printf(" + ");
            print_share(cell, notices_of(&cell->notices, SUSPECTED));
        }
        printf(" |\n");
    }
    printf("\n");
}
