/* Tables that hold only the strongest of the tests that were run. The rest are unknown in number,
 * and the table is truncated at a p-value; or they are counted, and so censored. */
#ifndef FID_CUT_H
#define FID_CUT_H

#include "input/fit.h"
#include "input/sample.h"
#include "support/warnings.h"

typedef struct {
    fid_alternative_t alternative;
    /* Set by fid_cut_settle. */
    double score;  /* that the rows passed, towards the alternative; -INFINITY if all were sent */
    double unseen; /* how many tests were censored */

    /* Only cut.c reads these. Each is NaN unless it was stated, stored or inferred. */
    double p_max, n_tests;
    bool is_inferred;
} fid_cut_t;

/* Whether the options say how the rows were picked, if only that all were sent. */
bool fid_cut_is_stated(const fid_options_t *options);

/* `inferred` is the number of tests that the table itself shows, or NaN. `fit` may be NULL. */
fid_cut_t fid_cut_of(const fid_options_t *options, const fid_fit_t *fit, double inferred,
                     fid_alternative_t alternative);

/* The option by which some tests may be missing, or NULL. */
const char *fid_cut_option(const fid_cut_t *cut);

bool fid_cut_truncates(const fid_cut_t *cut);

/* Refuses a cut that is not the stored fit's own. */
FID_MUST_USE fid_status_t fid_cut_check_stored(const fid_options_t *options, const fid_fit_t *fit,
                                               fid_error_t *error);

/* ---- For one sample ---- */

typedef enum { FID_NULL_STANDARD, FID_NULL_STATED, FID_NULL_FITTED } fid_null_source_t;

/* Holds the rows against the cut. Their z is already standardised by the null. */
FID_MUST_USE fid_status_t fid_cut_settle(fid_cut_t *cut, const fid_sample_t *sample,
                                         fid_null_source_t null, fid_error_t *error);

static inline bool fid_cut_is_whole(const fid_cut_t *cut)
{
    return isinf(cut->score);
}

/* Once the kernel has its df. */
void fid_cut_apply(const fid_cut_t *cut, fid_kernel_t *kernel);

void fid_cut_store(const fid_cut_t *cut, fid_fit_t *fit);

/* Replaces each z by its p-value among the rows that could be sent, which is uniform for nulls. */
void fid_cut_p_values(const fid_cut_t *cut, double *values, size_t count);

/* ---- A cut that was not declared ---- */

/* False if the caller vouches that all rows were sent, or the tests are counted. */
bool fid_cut_may_be_hidden(const fid_cut_t *cut);

/* What a check found: its words, the score of the cut, and what else the caller must then set. */
typedef struct {
    char finding[200];
    fid_alternative_t alternative;
    double score;
    const char *also;
} fid_hidden_cut_t;

FID_MUST_USE fid_status_t fid_cut_refuse(const fid_hidden_cut_t *hidden, fid_error_t *error);
void fid_cut_warn(const fid_hidden_cut_t *hidden, fid_warnings_t *warnings);

#endif
