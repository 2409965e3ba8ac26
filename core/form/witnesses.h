/* A table's statistic, p and limits are witnesses to how it should be read. This holds one sense of
 * the table against them, on a sample of its rows. */
#ifndef FID_FORM_WITNESSES_H
#define FID_FORM_WITNESSES_H

#include "form/cells.h"

/* Most of the sample is spread over the table, and the rest are rows with the smallest p. */
enum { FID_SPREAD_ROWS = 64, FID_SAMPLE_ROWS = 80 };

#define FID_P_COLUMNS (FID_COLUMN(P) | FID_COLUMN(NEG_LOG10_P))
#define FID_LIMIT_COLUMNS (FID_COLUMN(CI_LOWER) | FID_COLUMN(CI_UPPER))
#define FID_STATISTIC_COLUMNS                                                                      \
    (FID_COLUMN(T) | FID_COLUMN(Z) | FID_COLUMN(STATISTIC) | FID_COLUMN(CHISQ))
#define FID_WITNESS_COLUMNS (FID_P_COLUMNS | FID_LIMIT_COLUMNS | FID_STATISTIC_COLUMNS)

/* It points into itself. */
typedef struct {
    fid_columns_t columns;
    fid_cells_t cells;
    size_t row[FID_SAMPLE_ROWS];
    fid_digits_t digits[FID_COLUMN_KINDS];
    double values[FID_COLUMN_KINDS][FID_SAMPLE_ROWS];
} fid_witnesses_t;

/* Of `present`, a "p" that is no probability is left out of `columns`. */
void fid_witnesses_gather(fid_witnesses_t *witnesses, const fid_data_t *data,
                          fid_columns_t present);

/* How many rows of the sample have a value from `low` up to, but not including, `high`. */
size_t fid_witnesses_count(const fid_witnesses_t *witnesses, fid_column_id_t column, double low,
                           double high);

/* How many have all the columns `with`, and if `without` names any, lack one of those. */
size_t fid_witnesses_rows(const fid_witnesses_t *witnesses, fid_columns_t with,
                          fid_columns_t without);

/* How much a hearing demands. */
typedef enum {
    FID_HEAR_ALL,       /* every witness, to its rounding */
    FID_HEAR_CHIEF,     /* p, failing that the statistic, failing that the limits; likewise */
    FID_HEAR_STATISTIC, /* as LOOSELY, and the table's statistic too, to its rounding */
    FID_HEAR_LOOSELY    /* the chief witness, to a few per cent more */
} fid_hearing_t;

/* A row that speaks against a sense: what the sense makes of `column`, and what the table has. */
typedef struct {
    fid_column_id_t column; /* FID_COLUMN_KINDS if there is none */
    size_t row;
    double ours, theirs;
} fid_objection_t;

/* With FID_DF_SOLVED a strict hearing tries the common df, and a loose one lets each row have its
 * own. `objection` is written only on failure. */
bool fid_witnesses_agree(const fid_witnesses_t *witnesses, const fid_sense_t *sense,
                         fid_hearing_t hearing, fid_objection_t *objection);

/* The df that best gives the sense's statistics their p. */
double fid_witnesses_df(const fid_witnesses_t *witnesses, const fid_sense_t *sense);

/* Whether the scores of p are the sense's statistics times one factor, as after genomic control. A
 * df for each row could mimic that. */
bool fid_witnesses_show_factor(const fid_witnesses_t *witnesses, const fid_sense_t *sense);

#endif
