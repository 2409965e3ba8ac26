/* Prints simulated cells as Markdown tables, a row for each population and a column for each N. */
#ifndef CALIBRATE_REPORT_H
#define CALIBRATE_REPORT_H

#include "targets.h"

enum { MOST_METHODS = 3 };

typedef struct {
    const series_t *series; /* one for each row of the table */
    measure_t measure;
} figure_t;

/* `figures` and `methods` end with a null one. Each entry has them all, between slashes. */
void report_table(const char *title, const figure_t *figures, size_t count);
void report_rows(const series_t *const *methods, size_t count);

void report_notices(const series_t *series, size_t count);
void report_filtering(const series_t *series, size_t count);

#endif
