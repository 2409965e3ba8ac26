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
    FID_COLUMN_WEIGHT,   /* the API's `count` */
    FID_COLUMN_SELECTED, /* 1 in the rows that `total=selected` adds up */
    FID_COLUMN_KINDS
} fid_column_id_t;

/* A set of columns, by FID_BIT. */
typedef uint64_t fid_columns_t;
#define FID_BIT(index) ((uint64_t)1 << (index))

/* The API's spelling of each, ended by NULL. */
extern const char *const fid_column_names[];

#define FID_NO_GROUP UINT32_MAX

typedef struct {
    size_t rows;
    size_t dimension; /* of a vector parameter; 0 for scalars */
    fid_column_t columns[FID_COLUMN_KINDS];
    const uint32_t *group; /* NULL, or for each row a number below `groups`, or FID_NO_GROUP */
    size_t groups;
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
    double n_tests; /* that the table shows to have been run; NaN if it does not */
    char sentence[320];
} fid_input_t;

typedef struct fid_options fid_options_t;

/* The columns that the results would rest on, given which are present; 0 if they do not suffice. */
fid_columns_t fid_columns_needed(const fid_data_t *data, const fid_options_t *options);

#ifdef __cplusplus
}
#endif

#endif
