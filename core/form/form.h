/* From the caller's columns to one statistic a row, whatever form they came in. */
#ifndef FID_FORM_H
#define FID_FORM_H

#include "family/kernel.h"
#include "form/descriptor.h"
#include "form/scale.h"
#include "maths/surface.h"

/* How a table is read. The rest of the library goes by the traits, and never by the form. */
typedef struct {
    fid_sense_t sense;
    fid_input_t input; /* what the caller is told */
    const char *name;  /* the column that stands for the form in messages */
    bool has_effects;  /* rows have effect sizes, and so intervals and a null value */
    bool has_sign;     /* rows say on which side they lie, without the help of `alternative` */
    bool squared;      /* the statistic is a chi-square */
    bool is_t;         /* the statistic is a t, with df sent or solved */
    size_t dimension;  /* of a vector parameter; 0 for scalars */
    double null_value; /* on the analysis scale, which is the log for ratios; or FID_POOLED */
    const fid_value_t *const *fits; /* or NULL: the stored fits, if each group takes its own's */
} fid_reading_t;

typedef struct {
    size_t rows;
    /* On the analysis scale. An absent se is 1; it is NaN where it cannot be recovered. */
    fid_column_t estimate, se, null_value;
    fid_column_t df; /* absent for a normal statistic */
    fid_column_t p;  /* as it was sent, if z was made from it */
    fid_span_t df_span;
    /* NULL unless arms are known to share controls. Rows with the same `control`, a number below
     * `rows`, have errors whose covariance is the geometric mean of their `control_variance`. */
    const uint32_t *control;
    double *control_variance;
    double *z;        /* NaN in a row that is left out */
    double *position; /* the same array as z in the normal families */
    uint8_t *skipped; /* for fid_skip_reason */
} fid_statistics_t;

/* The options are in range. Where they name no null value, that of their stored fit applies. */
FID_MUST_USE fid_status_t fid_reading_choose(const fid_data_t *data, const fid_options_t *options,
                                             bool needs_effects, fid_reading_t *reading,
                                             fid_error_t *error);

/* `reading` must outlive the statistics. */
FID_MUST_USE fid_status_t fid_statistics_make(const fid_data_t *data, const fid_reading_t *reading,
                                              const fid_kernel_t *kernel, const fid_work_t *work,
                                              fid_statistics_t *statistics);

static inline bool fid_reads(const fid_reading_t *reading, fid_column_id_t column)
{
    return (reading->input.columns & FID_BIT(column)) != 0;
}

#endif
