/* A cell is many tables of one size from one population, each analysed by the library. */
#ifndef CALIBRATE_CELL_H
#define CALIBRATE_CELL_H

#include "average.h"
#include "measures.h"

enum { MAX_NOTICES = 16, CODE_SIZE = 32 };

typedef struct {
    population_id_t population;
    filter_t filter;
    size_t rows, tables;
    unsigned long seed;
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

/* The same design always gives the same tables. */
cell_t cell_simulate(design_t design, fid_options_t options);

void notices_add(notices_t *notices, const char *code);
size_t notices_of(const notices_t *notices, const char *code);

#endif
