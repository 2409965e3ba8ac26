/* A form of input: the columns that it needs, and how they make one statistic a row. To add one,
 * write its descriptor, declare it here and give it its place in the list in candidates.c. */
#ifndef FID_FORM_DESCRIPTOR_H
#define FID_FORM_DESCRIPTOR_H

#include "form/columns.h"
#include "maths/scalar.h"

typedef struct fid_form fid_form_t;

typedef enum { FID_DF_NONE, FID_DF_SENT, FID_DF_SOLVED, FID_DF_COMMON, FID_DF_OWN } fid_df_source_t;

/* One way to take a table: a form, and what its columns are taken to mean. */
typedef struct {
    const fid_form_t *form;
    fid_column_id_t estimate; /* the column that stands for it: ESTIMATE or RATIO */
    bool is_ratio;            /* it holds ratios, and their logs are analysed */
    bool other_meaning;       /* see fid_form_t.other_phrase */
    fid_df_source_t df;
    double common_df;   /* of all rows, or with FID_DF_SOLVED of those that it explains */
    double tested_null; /* what the table's own statistic and p are measured from */
    double ci_level;
    fid_effect_t effect;
    fid_columns_t p_columns;
    fid_alternative_t p_side; /* what kind of p the table has */
    double p_bound, p_of_zero;
    bool p_is_withheld; /* where it is missing */
} fid_sense_t;

/* At most FID_BLOCK rows of the columns that a sense reads; any other is NULL. */
typedef struct {
    size_t count;
    const double *of[FID_COLUMN_KINDS];
    const double *null_value;
    const fid_data_t *data; /* vectors are read from here */
    size_t first;
} fid_cells_t;

/* What those rows come to, on the scale of the analysis. */
typedef struct {
    double estimate[FID_BLOCK], se[FID_BLOCK];
    double statistic[FID_BLOCK];     /* z, t or chi-square, measured from the null value */
    double df[FID_BLOCK];            /* with FID_DF_OWN */
    double control_share[FID_BLOCK]; /* of the variance, with two arms */
    uint8_t mark[FID_BLOCK];
} fid_converted_t;

typedef enum {
    FID_FORM_EFFECTS = 1 << 0, /* rows have effect sizes */
    FID_FORM_SQUARED = 1 << 1, /* the statistic is a chi-square */
    FID_FORM_NORMAL = 1 << 2,  /* it may be a z */
    FID_FORM_STUDENT = 1 << 3, /* it may be a t, with df sent or solved */
    FID_FORM_OWN_DF = 1 << 4,  /* the form finds the df itself */
    FID_FORM_SPREAD = 1 << 5,  /* it comes from a measure of the estimate's error */
    FID_FORM_CHECKED = 1 << 6, /* it is held against the table's other columns */
    FID_FORM_RAW = 1 << 7,     /* it is made from counts or measurements */
    FID_FORM_ARMS = 1 << 8,    /* of two arms, which `effect` says how to compare */
    FID_FORM_FROM_P = 1 << 9,  /* its size comes from p */
    FID_FORM_ALONE = 1 << 10   /* a table with its column can be read in no other way */
} fid_form_trait_t;

struct fid_form {
    fid_column_id_t column; /* that the form is named after */
    /* ESTIMATE here stands for RATIO too, and P for NEG_LOG10_P. */
    fid_columns_t needs, needs_one_of;
    fid_columns_t also_reads; /* straight from the data, with no other meaning */
    unsigned traits;
    fid_kind_t kind; /* unless the sense or the options say otherwise */

    /* If the form needs an estimate, `out` already holds it. */
    void (*convert)(const fid_sense_t *sense, const fid_cells_t *cells, fid_converted_t *out);

    /* For input.reading, after the words about the estimate. */
    const char *phrase;
    const char *other_phrase; /* if the form's own column can mean a second thing */
    const char *advice;       /* when a column is lacking */
};

extern const fid_form_t fid_form_se, fid_form_variance, fid_form_limits;
extern const fid_form_t fid_form_estimate_t, fid_form_estimate_z, fid_form_estimate_statistic;
extern const fid_form_t fid_form_t_with_df, fid_form_t_with_p, fid_form_z, fid_form_chisq;
extern const fid_form_t fid_form_estimate_p, fid_form_p;
extern const fid_form_t fid_form_two_counts, fid_form_observed, fid_form_rate;
extern const fid_form_t fid_form_two_means, fid_form_two_means_by_variance, fid_form_mean;
extern const fid_form_t fid_form_vectors;

static inline bool fid_form_is(const fid_form_t *form, unsigned traits)
{
    return (form->traits & traits) != 0;
}

/* A row keeps its first reason to be left out, but a fault comes before any. */
static inline void fid_mark(uint8_t *mark, unsigned reason)
{
    if (*mark == 0 || (reason >= FID_FAULTS && *mark < FID_FAULTS))
        *mark = (uint8_t)reason;
}

/* The statistic, from the estimate and its se. */
static inline void fid_standardise(const fid_cells_t *cells, fid_converted_t *out)
{
    for (size_t i = 0; i < cells->count; i++)
        out->statistic[i] = (out->estimate[i] - cells->null_value[i]) / out->se[i];
}

/* The se, from the estimate and a statistic that was measured from `tested`. A zero hides it, which
 * matters to the statistic only if the null value is another. */
static inline void fid_recover_se(const fid_cells_t *cells, double tested, fid_converted_t *out)
{
    for (size_t i = 0; i < cells->count; i++) {
        double se = (out->estimate[i] - tested) / out->statistic[i];
        if (se < 0 && isfinite(se))
            fid_mark(&out->mark[i], FID_FAULT_OPPOSITE_SIGNS);
        out->se[i] = isnormal(se) ? se : NAN;
        if (cells->null_value[i] == tested)
            continue;
        out->statistic[i] = (out->estimate[i] - cells->null_value[i]) / se;
        if (!isnormal(se))
            fid_mark(&out->mark[i], FID_MARK_NO_SE);
    }
}

#endif
