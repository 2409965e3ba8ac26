/* A cell is many tables of one size from one population, each analysed by the library. */
#ifndef CALIBRATE_CELL_H
#define CALIBRATE_CELL_H

#include "measures.h"

#include <stdio.h>

enum { SIZE_COUNT = 5, MAX_NOTICES = 16, CODE_SIZE = 32 };

typedef enum {
    DEFAULTS,
    PROPAGATED,
    TOTAL_OF_WINNERS, /* the upward ones; with `effects` and `plan` too */
    TOTAL_OF_ALL,
    WITH_P_MAX, /* these two are for ONLY_SIGNIFICANT */
    WITH_N_TESTS,
} request_t;

typedef struct {
    population_id_t population;
    filter_t filter;
    size_t rows, tables;
    unsigned long seed;
    request_t request;
    /* For a rival program: each table is written to one, or its results are read from the other. */
    FILE *questions, *answers;
} design_t;

#define REFUSED "filtered_input" /* any other error ends the program */
#define SUSPECTED "possibly_filtered"

/* How many tables got each warning or error, by its code. */
typedef struct {
    size_t count;
    char codes[MAX_NOTICES][CODE_SIZE];
    size_t tables[MAX_NOTICES];
} notices_t;

typedef struct {
    design_t design;
    average_t of[MEASURE_COUNT]; /* over the tables that were not refused */
    notices_t notices;
} cell_t;

/* The tables do not depend on the request or the options. */
cell_t cell_simulate(design_t design, fid_options_t options);

typedef struct {
    size_t rows, tables;
} table_size_t;

typedef struct {
    cell_t at[SIZE_COUNT];
} series_t;

/* A cell at each size, under the default options. */
series_t series_simulate(design_t design, const table_size_t sizes[SIZE_COUNT]);

void notices_add(notices_t *notices, const char *code);
size_t notices_of(const notices_t *notices, const char *code);

#endif
