/* A family as one analysis uses it: folded or not, on one side or both, and perhaps cut. Rows
 * past a cut are either unknown in number (truncated at p_max) or counted (censored). */
#ifndef FID_KERNEL_H
#define FID_KERNEL_H

#include "family/family.h"
#include "maths/scalar.h"

typedef struct {
    const fid_family_t *family;
    bool folded;
    fid_alternative_t alternative;
    double p_max;  /* 1 if every row was sent */
    double df;     /* of the rows, or of a typical one */
    double unseen; /* the position that stands for all the censored rows; NaN if there are none */
    double cut;    /* the position of either cut, measured towards the alternative */
} fid_kernel_t;

fid_kernel_t fid_kernel_of(fid_family_id_t id, fid_alternative_t alternative, double p_max);

/* Sets the df, and the cut, which depends on it. */
void fid_kernel_set_df(fid_kernel_t *kernel, double df);

/* Once the df is set. The "density" at `unseen` becomes the probability of a normal score short of
 * `score`, so the censored rows are one more point of the likelihood. */
void fid_kernel_censor(fid_kernel_t *kernel, double score);

/* Whether a row at this position would have been sent. */
bool fid_kernel_keeps(const fid_kernel_t *kernel, double position);

/* The normal score at p_max, measured towards the alternative. */
double fid_kernel_cut_score(const fid_kernel_t *kernel);

/* Whether real effects may lie on the side of the null that `sign` gives. */
bool fid_kernel_has_side(const fid_kernel_t *kernel, double sign);

/* A row's position as densities and bins take it. */
static inline double fid_kernel_position(const fid_kernel_t *kernel, double position)
{
    return fid_clamp(kernel->folded ? fabs(position) : position, -FID_MAX_POSITION,
                     FID_MAX_POSITION);
}

/* A z or a position, turned so that more is stronger evidence for the alternative. */
static inline double fid_towards(fid_alternative_t alternative, double value)
{
    return alternative == FID_TWO_SIDED ? fabs(value) : alternative == FID_LESS ? -value : value;
}

/* Replaces each z by its p-value. */
void fid_p_values(fid_alternative_t alternative, double *values, size_t count);

/* The log of the probability that a row from `location` has p at most p_max. */
double fid_kernel_log_kept(const fid_kernel_t *kernel, double location);

/* The log density of the position among the rows that were kept, for any number of rows: a column
 * for each location, `stride` apart. The null may be among the locations, as one more. */
void fid_kernel_log_densities(const fid_kernel_t *kernel, fid_list_t locations,
                              const double *log_kept, const double *position, const double *df,
                              size_t count, double *out, size_t stride);

static inline void fid_kernel_log_density(const fid_kernel_t *kernel, double location,
                                          double log_kept, const double *position, const double *df,
                                          size_t count, double *out)
{
    fid_kernel_log_densities(kernel, (fid_list_t){&location, 1}, &log_kept, position, df, count,
                             out, count);
}

/* The log of the probability, before any cut, of a position between `low` and `high`. */
double fid_kernel_log_mass(const fid_kernel_t *kernel, double location, double low, double high);

#endif
