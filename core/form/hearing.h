/* Holding one sense of a table against its witnesses. */
#ifndef FID_FORM_HEARING_H
#define FID_FORM_HEARING_H

#include "form/witnesses.h"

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
