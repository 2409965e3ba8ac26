/* The populations that tables are drawn from, with the true effects known. */
#ifndef CALIBRATE_POPULATIONS_H
#define CALIBRATE_POPULATIONS_H

#include <gsl/gsl_rng.h>
#include <stddef.h>

typedef enum {
    ALL_NULL,
    SHIFTED,
    SYMMETRIC,
    SPARSE_NORMAL,
    HALF_NORMAL,
    HEAVY_TAILED,
    RARE,
    ALL_LARGE,
    ALL_SMALL,
    FAINT_NORMAL,
    FAINT_SYMMETRIC,
    SKEWED,
    COMMON_EFFECT,
    LAPLACE,
    FAR_CLUSTER,
    NULL_ON_4_DF,
    SPARSE_ON_4_DF,
    COMMON_ON_4_DF,
    UNEQUAL_SE,
    UNEQUAL_COMMON,
    POWERED,
    PRECISE_ARE_REAL,
    BLOCKS,
    NULL_SHARED_CONTROL,
    SPARSE_SHARED_CONTROL,
    HEAVY_SHARED_CONTROL,
    POPULATION_COUNT
} population_id_t;

/* Shapes of a real effect, at scale 1. */
typedef enum { EITHER_SIGN, NORMAL, STUDENT_3, EXPONENTIAL, TWO_SIDED_EXPONENTIAL } shape_t;

typedef enum {
    UNIT_SE,
    ESTIMATED_SE,    /* the true se is 1, and the one reported is estimated on ESTIMATED_SE_DF */
    LOG_NORMAL_SE,   /* log se is N(0, 1), whatever the effect */
    SE_AS_EFFECT,    /* the same, and the effect is multiplied by the se */
    REAL_IF_PRECISE, /* the same, and only rows with an se below 1 may be real */
    SHARED_IN_FIVES, /* errors have correlation 1/2 within each five rows */
    SHARED_CONTROL   /* equal arms against one control, so errors have correlation 1/2 */
} noise_t;

#define ESTIMATED_SE_DF 4.0
#define SIGNIFICANT_Z 1.959964

typedef struct {
    const char *name;
    double real_share, centre, scale;
    shape_t shape;
    noise_t noise;
} population_t;

extern const population_t populations[POPULATION_COUNT];

/* What is done to a table before it is sent. */
typedef enum {
    UNFILTERED,
    ONLY_SIGNIFICANT,
    ONLY_WINNERS,
    ONLY_POSITIVE,
    SIGNS_REMOVED,
    FILTER_COUNT
} filter_t;

extern const char *const filter_names[FILTER_COUNT]; /* NULL for UNFILTERED */

typedef struct {
    size_t rows;
    double *effect, *estimate, *se;
    double tests; /* that were run to get these rows */
} table_t;

/* Draws until `table->rows` rows have passed the filter. */
void table_draw(table_t *table, population_id_t id, filter_t filter, const gsl_rng *random);

#endif
