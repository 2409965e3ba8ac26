/* The data that libfiducia takes, and how it read them. Include fiducia.h. */
#ifndef FIDUCIA_DATA_H
#define FIDUCIA_DATA_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct {
    const double *values; /* NULL if the column is absent */
    bool constant;        /* values holds one row, which stands for every row */
} fid_column_t;

/* Pass every column that you have: the library picks among them, and says which it read. */
typedef enum {
    FID_COLUMN_ESTIMATE, /* `dimension` values a row */
    FID_COLUMN_SE,
    FID_COLUMN_DF,
    FID_COLUMN_T,
    FID_COLUMN_Z,
    FID_COLUMN_P,
    FID_COLUMN_CHISQ,
    FID_COLUMN_COVARIANCE, /* `dimension` squared values a row */
    FID_COLUMN_LFDR,
    FID_COLUMN_WEIGHT, /* the API's `count` */
    FID_COLUMN_RATIO,  /* the API's `odds_ratio`, for ratios of any kind */
    FID_COLUMN_VARIANCE,
    FID_COLUMN_CI_LOWER,
    FID_COLUMN_CI_UPPER,
    FID_COLUMN_NEG_LOG10_P, /* beside P, it is read where that has underflowed */
    FID_COLUMN_STATISTIC,   /* that does not say whether it is t, z or something else */
    FID_COLUMN_ADJUSTED_P,  /* only to learn how many tests were run */
    FID_COLUMN_SELECTED,    /* 1 in the rows that `total=selected` adds up */
    FID_COLUMN_SUCCESSES,
    FID_COLUMN_TRIALS,
    FID_COLUMN_MEAN,
    FID_COLUMN_SD,
    FID_COLUMN_N,
    FID_COLUMN_CONTROL_SUCCESSES,
    FID_COLUMN_CONTROL_TRIALS,
    FID_COLUMN_CONTROL_MEAN,
    FID_COLUMN_CONTROL_SD,
    FID_COLUMN_CONTROL_VARIANCE,
    FID_COLUMN_CONTROL_N,
    FID_COLUMN_OBSERVED,
    FID_COLUMN_EXPECTED,
    FID_COLUMN_KINDS
} fid_column_id_t;

/* A set of columns, by FID_BIT. */
typedef uint64_t fid_columns_t;
#define FID_BIT(index) ((uint64_t)1 << (index))

/* The API's spelling of each, ended by NULL. */
extern const char *const fid_column_names[];

/* The headers by which other programs name a column, between spaces, in lower case and without
 * punctuation. Those after a "|" may mean something else, and yield to those before it. */
const char *fid_column_aliases(fid_column_id_t column);

#define FID_NO_GROUP UINT32_MAX

typedef struct {
    size_t rows;
    size_t dimension; /* of a vector parameter; 0 for scalars */
    fid_column_t columns[FID_COLUMN_KINDS];
    const uint32_t *group; /* NULL, or for each row a number below `groups`, or FID_NO_GROUP */
    size_t groups;

    /* With one row an arm: the row of each one's control. A control's is its own. */
    const uint32_t *control_row;
    /* With both arms in a row: equal numbers, below `rows`, for the rows that share a control. */
    const uint32_t *control_id;

    fid_columns_t named;  /* to be analysed whatever the other columns say */
    fid_columns_t flawed; /* some cells could not be read, so these serve only as a check */
    double ci_level;      /* that the limits' headers state, or 0 */
    double p_bound;       /* any p up to this may have been written as a bound, such as <0.001 */
} fid_data_t;

/* The units of results, `null_value` and `threshold` when effects are ratios. */
typedef enum {
    FID_SCALE_UNSET = -1,
    FID_SCALE_LOG,
    FID_SCALE_RATIO,
    FID_SCALE_LIFT,
    FID_SCALE_RATE /* of successes in trials, which are analysed as log odds */
} fid_scale_t;

/* What the rows measure, on the scale of the analysis. Stored fits record it. */
typedef enum {
    FID_KIND_STATISTIC, /* no units: z, t, p or chi-square */
    FID_KIND_ESTIMATE,  /* the caller's own units, or a difference between arms */
    FID_KIND_RATIO,
    FID_KIND_ODDS_RATIO, /* of two arms */
    FID_KIND_RATE
} fid_kind_t;

/* How two arms are compared. */
typedef enum {
    FID_EFFECT_UNSET = -1,
    FID_EFFECT_RATIO,
    FID_EFFECT_DIFFERENCE,
    FID_EFFECT_ODDS_RATIO
} fid_effect_t;

extern const char *const fid_scale_names[];
extern const char *const fid_effect_names[];
extern const char *const fid_kind_names[];

/* How the table was read. */
typedef struct {
    fid_columns_t columns; /* that were read */
    fid_scale_t scale;     /* unset unless effects are ratios */
    fid_kind_t kind;
    double n_tests;               /* that the table shows to have been run; NaN if it does not */
    fid_column_id_t statistic_is; /* T, Z or CHISQ, if STATISTIC was read */
    char sentence[480];           /* it names columns in backquotes */
} fid_input_t;

typedef struct fid_options fid_options_t;

#ifdef __cplusplus
}
#endif

#endif
