/* What an analysis is to do: the options with their defaults, and what follows from them. */
#ifndef FID_PLAN_H
#define FID_PLAN_H

#include "form/form.h"
#include "input/cut.h"
#include "maths/normal.h"

/* What a field, a summary or a method needs. */
typedef enum {
    /* Of the data, the options and the method; fields.c says what each lack means. */
    FID_NEEDS_EFFECTS = 1 << 0,
    FID_NEEDS_SCALARS = 1 << 1,
    FID_NEEDS_VECTORS = 1 << 2,
    FID_NEEDS_THRESHOLD = 1 << 3,
    FID_NEEDS_LFDR_LIMITS = 1 << 4,
    /* Of the work. */
    FID_NEEDS_ROWS = 1 << 5, /* any result for single rows */
    FID_NEEDS_LFDR = 1 << 6,
    FID_NEEDS_Q = 1 << 7,
    FID_NEEDS_Q_CURVES = 1 << 8,
    FID_NEEDS_DISTRIBUTION = 1 << 9, /* the method's, of each row's effect */
    FID_NEEDS_TAILS = 1 << 10,       /* limits at `tails` or `level` */
    FID_NEEDS_SET = 1 << 11,         /* the method's interval or set */
    FID_NEEDS_MEDIAN = 1 << 12,
    FID_NEEDS_SIDES = 1 << 13, /* the probability on each side of the null value */
    FID_NEEDS_SHRUNK = 1 << 14,
    FID_NEEDS_POOLING = 1 << 15, /* the rows inform one another, whatever the method */
    /* Of the data, and of the method. */
    FID_NEEDS_SIGN = 1 << 16,
    FID_NEEDS_PRIOR = 1 << 17,
    FID_NEEDS_FDR = 1 << 18 /* for a summary of the discoveries */
} fid_need_t;

typedef unsigned fid_needs_t;

/* A probability and its complement, each with its own digits. */
typedef struct {
    double below, above;
} fid_tail_t;

/* The normal score with these tails. */
static inline double fid_tail_score(fid_tail_t tail)
{
    return tail.below <= 0.5 ? fid_normal_quantile(tail.below) : -fid_normal_quantile(tail.above);
}

typedef struct fid_method_descriptor fid_method_descriptor_t;

typedef struct {
    /* With the table's defaults. Their lists and tree are the caller's, and are read only until
     * fid_analyse returns. */
    fid_options_t options;
    fid_choices_t choices;
    fid_reading_t reading;
    fid_kernel_t kernel; /* before the cut is applied */
    fid_cut_t cut;
    fid_model_t model;
    const fid_method_descriptor_t *method;
    const fid_fit_t *fit; /* the stored one, or NULL */
    const fid_fit_t
        *fits;        /* one for each group, or NULL; `fit` is then the group's, or the first */
    size_t fit_count; /* at `fit`, in the table's plan */
    fid_needs_t needs;
    fid_shape_t shape;
    bool empirical_null, bootstrap, plot;
    double limit_level, null_band;
    double threshold;          /* on the analysis scale */
    double null_mean, null_sd; /* NaN under the theoretical null, and until estimated */
    fid_tail_t lower_tail, upper_tail;
    size_t free_locations;
} fid_plan_t;

/* The derivative of fid_scale_out. */
static inline double fid_scale_slope(fid_scale_t scale, double effect)
{
    return scale == FID_SCALE_RATE ? fid_logistic(effect) * fid_logistic(-effect)
           : scale == FID_SCALE_RATIO || scale == FID_SCALE_LIFT ? exp(effect)
                                                                 : 1;
}

/* The normal score of two-sided limits at `level`. */
static inline double fid_plan_critical(const fid_plan_t *plan)
{
    return fid_normal_critical(plan->choices.level);
}

/* Whether the rows were cut on one side, so that the table shows nothing of the other. */
static inline bool fid_plan_hides_a_side(const fid_plan_t *plan)
{
    return plan->kernel.alternative != FID_TWO_SIDED && fid_cut_option(&plan->cut);
}

/* Whether it needs any of these. */
static inline bool fid_plan_needs(const fid_plan_t *plan, fid_needs_t needs)
{
    return (plan->needs & needs) != 0;
}

#endif
