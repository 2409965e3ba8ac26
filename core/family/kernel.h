/* A family as one analysis uses it: folded or not, on one side or both, and perhaps cut. */
#ifndef FID_KERNEL_H
#define FID_KERNEL_H

#include "family/family.h"
#include "maths/scalar.h"

typedef struct {
    const fid_family_t *family;
    fid_alternative_t alternative;
    double df;       /* of the rows, or of a typical one */
    double unseen;   /* the position that stands for all the censored rows; NaN if there are none */
    double censored; /* how many they are */

    /* Only this module reads these. */
    bool folded;
    double null_kept; /* the share of nulls that truncation leaves */
    double cut;       /* the position of either cut, measured towards the alternative */
} fid_kernel_t;

/* For statistics that are chi-square, or else for ones that do or do not show their side. */
fid_family_id_t fid_usual_family(bool squared, bool shows_side);

fid_kernel_t fid_kernel_of(fid_family_id_t id, fid_alternative_t alternative);

/* Why its family cannot have its alternative, or NULL. */
const char *fid_kernel_objection(const fid_kernel_t *kernel);

/* What a plot calls its statistic. */
const char *fid_kernel_axis(const fid_kernel_t *kernel);

/* Whether it tells negative positions from positive ones. */
static inline bool fid_kernel_has_sign(const fid_kernel_t *kernel)
{
    return kernel->family->has_sign && !kernel->folded;
}

/* The lowest z that it does not take for a higher one. */
static inline double fid_kernel_lowest_z(const fid_kernel_t *kernel)
{
    return kernel->folded ? 0 : -INFINITY;
}

/* These two come once the df is set. Densities become those among the rows whose normal score is
 * past `score`, which `null_kept` of the nulls are. */
void fid_kernel_truncate(fid_kernel_t *kernel, double score, double null_kept);

/* The "density" at `unseen` becomes the probability of a normal score short of `score`, so the
 * censored rows are one more point of the likelihood. */
void fid_kernel_censor(fid_kernel_t *kernel, double score, double count);

/* Whether a row at this position would have been sent. */
bool fid_kernel_keeps(const fid_kernel_t *kernel, double position);

/* Whether real effects may lie on the side of the null that `sign` gives. */
bool fid_kernel_has_side(const fid_kernel_t *kernel, double sign);

/* A row's position as densities and bins take it. */
static inline double fid_kernel_position(const fid_kernel_t *kernel, double position)
{
    return fid_clamp(kernel->folded ? fabs(position) : position, -FID_MAX_POSITION,
                     FID_MAX_POSITION);
}

/* The normal score of a position. */
static inline double fid_kernel_z(const fid_kernel_t *kernel, double position, double df)
{
    return kernel->family->z(kernel->family->statistic(position, df), df);
}

/* A z or a position, turned so that more is stronger evidence for the alternative. */
static inline double fid_towards(fid_alternative_t alternative, double value)
{
    return alternative == FID_TWO_SIDED ? fabs(value) : alternative == FID_LESS ? -value : value;
}

/* Replaces each z by its p-value. */
void fid_p_values(fid_alternative_t alternative, double *values, size_t count);

/* The log of the probability that truncation leaves a row from `location`. */
double fid_kernel_log_kept(const fid_kernel_t *kernel, double location);

/* The same for being left, and lying between `low` and `high`. There must be a cut. */
double fid_kernel_log_kept_between(const fid_kernel_t *kernel, double location, double low,
                                   double high);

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

/* The mean effect of up to FID_BLOCK rows that come from `location`. */
void fid_kernel_effects(const fid_kernel_t *kernel, double location, const double *position,
                        const double *df, size_t count, double *effect);

/* The location that a row suggests on its own, or 0 if effects cannot lie there. */
double fid_kernel_own_location(const fid_kernel_t *kernel, double position, double df);

#endif
