/* Prints simulated cells as Markdown tables, a row for each population and a column for each N. */
#ifndef CALIBRATE_REPORT_H
#define CALIBRATE_REPORT_H

#include "targets.h"

typedef struct {
    cell_t at[SIZE_COUNT];
} series_t;

void report_accuracy(const series_t *series, size_t count);
void report_notices(const series_t *series, size_t count);
void report_filtering(const series_t *series, size_t count);

#endif
