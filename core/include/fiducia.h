/* libfiducia: local false discovery rates and intervals that carry the uncertainty in the share
 * of nulls. docs/method.md has the mathematics.
 *
 *     fid_options_t options = fid_options_default();
 *     fid_analyse(&data, &options, NULL, &analysis, &error);
 *     fid_analysis_rows(analysis, 0, data.rows, columns);
 *     fid_analysis_free(analysis);
 *
 * The library keeps no state of its own, so any number of threads may use it at once.
 * NaN means "missing" in data and results, and "not set" in options.
 *
 * Structs and enumerations grow only with the minor version, which is part of the soname.
 *
 * SPDX-License-Identifier: GPL-3.0-or-later */
#ifndef FIDUCIA_H
#define FIDUCIA_H

#include <math.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define FID_VERSION "0.2.0"
#define FID_MUST_USE __attribute__((warn_unused_result))

enum {
    FID_MAX_LOCATIONS = 100,
    FID_MAX_FREE_COMPONENTS = 8,
    FID_MAX_PLANNED_TESTS = 100,
    FID_MAX_DIMENSION = 64,
    FID_MAX_GROUPS = 100000,
    FID_MAX_DRAWS = 1000000,
    FID_MAX_DRAWS_TIMES_ROWS = 1000000000,
    FID_FIELD_NAME_SIZE = 20,
    FID_TEXT_SIZE = 640
};

/* ---- What the caller lends ---- */

typedef void fid_task_t(void *argument, size_t index);

/* Memory, time and threads. Any function may be NULL: then malloc and free, no deadline, one
 * thread. All four may be called from inside tasks, several at once. */
typedef struct {
    void *context;
    void *(*allocate)(void *context, size_t bytes); /* aligned as malloc's; NULL on failure */
    void (*release)(void *context, void *block);    /* never called with NULL */
    bool (*cancelled)(void *context);
    /* Runs task(argument, 0 .. tasks - 1) in any order, and returns when all have ended. */
    void (*parallel)(void *context, size_t tasks, fid_task_t *task, void *argument);
} fid_host_t;

/* A host's services, with the defaults above. `host` may be NULL, and so may `block`. */
void *fid_host_allocate(const fid_host_t *host, size_t count, size_t size);
void fid_host_release(const fid_host_t *host, void *block);
bool fid_host_cancelled(const fid_host_t *host);
void fid_host_parallel(const fid_host_t *host, size_t tasks, fid_task_t *task, void *argument);

/* ---- Errors ---- */

typedef enum {
    FID_OK,
    FID_NO_MEMORY,
    FID_CANCELLED,
    FID_INVALID_OPTION,
    FID_CONFLICTING_OPTIONS,
    FID_INVALID_VALUE,
    FID_MISSING_COLUMN,
    FID_NO_ROWS,
    FID_TOO_FEW_ROWS,
    FID_NO_NULL_PEAK,
    FID_FILTERED_INPUT,
    FID_INVALID_FIT,
    FID_LIMIT_EXCEEDED,
    FID_COLUMNS_DISAGREE,
    FID_STATUS_COUNT
} fid_status_t;

#define FID_NOWHERE SIZE_MAX

typedef struct {
    fid_status_t status;
    const char *subject; /* the option or column at fault, by its API name; static, or NULL */
    const char *member;  /* the part of a stored fit at fault; static, or NULL */
    size_t row;          /* from 0, or FID_NOWHERE */
    size_t group;        /* or FID_NOWHERE */
    char detail[FID_TEXT_SIZE]; /* what is wrong and what to do; leaves the place to the caller */
} fid_error_t;

/* The stable code of a status, such as "filtered_input". */
const char *fid_status_code(fid_status_t status);

/* ---- Trees of values, shaped as JSON is: the summaries of a table, and stored fits ---- */

typedef struct {
    const double *values;
    size_t count;
} fid_list_t;

typedef enum {
    FID_VALUE_NULL,
    FID_VALUE_BOOLEAN, /* `number` is 0 or 1 */
    FID_VALUE_NUMBER,
    FID_VALUE_STRING,
    FID_VALUE_NUMBERS, /* an array of numbers alone */
    FID_VALUE_ARRAY,
    FID_VALUE_OBJECT
} fid_value_kind_t;

typedef struct fid_value fid_value_t;
struct fid_value {
    const char *name;  /* within an object */
    fid_value_t *next; /* within an object or an array */
    fid_value_kind_t kind;
    union {
        double number;
        const char *string;
        fid_list_t numbers;
        fid_value_t *first; /* of an object or an array */
    };
};

/* An object's member, or NULL; and its number, or NaN. `object` may be NULL or of any kind. */
const fid_value_t *fid_value_member(const fid_value_t *object, const char *name);
double fid_value_number(const fid_value_t *object, const char *name);

/* ---- Data, and how they were read ---- */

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
    double ci_level;      /* that the table states for its limits, or 0 */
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

/* ---- Options ---- */

/* An _UNSET choice follows the stored fit, the data or the default, in that order. */
typedef enum {
    FID_METHOD_UNSET = -1,
    FID_METHOD_PROPAGATED,
    FID_METHOD_ELFDR,
    FID_METHOD_LIMIT,
    FID_METHOD_MLE,
    FID_METHOD_CONFIDENCE,
    FID_METHOD_HISTOGRAM,
    FID_METHOD_GIVEN,
    FID_METHOD_POSTERIOR
} fid_method_t;

typedef enum {
    FID_SHAPE_UNSET = -1,
    FID_SHAPE_EQUAL_TAILED,
    FID_SHAPE_HIGHEST_DENSITY
} fid_shape_t;

typedef enum { FID_ALTERNATIVE_UNSET = -1, FID_TWO_SIDED, FID_GREATER, FID_LESS } fid_alternative_t;

typedef enum {
    FID_FAMILY_UNSET = -1,
    FID_FAMILY_NORMAL,
    FID_FAMILY_FOLDED_NORMAL,
    FID_FAMILY_T,
    FID_FAMILY_FOLDED_T,
    FID_FAMILY_CHI_SQUARE,
    FID_FAMILY_COUNT
} fid_family_id_t;

typedef enum { FID_NULL_UNSET = -1, FID_NULL_THEORETICAL, FID_NULL_EMPIRICAL } fid_null_model_t;

typedef enum {
    FID_UNCERTAINTY_UNSET = -1,
    FID_UNCERTAINTY_LIKELIHOOD,
    FID_UNCERTAINTY_BOOTSTRAP
} fid_uncertainty_t;

/* Which rows' effects to add up. */
typedef enum {
    FID_TOTAL_UNSET = -1,
    FID_TOTAL_SELECTED,
    FID_TOTAL_GAINS,
    FID_TOTAL_LOSSES,
    FID_TOTAL_ALL
} fid_total_t;

/* As `null_value`: the table's own centre. */
#define FID_POOLED INFINITY

typedef enum {
    FID_FIELD_ESTIMATE,
    FID_FIELD_SE,
    FID_FIELD_DF, /* as sent, or as solved from t and p; NaN for a normal statistic */
    FID_FIELD_Z,
    FID_FIELD_P,
    FID_FIELD_CI_LOWER,
    FID_FIELD_CI_UPPER,
    FID_FIELD_LOWER,
    FID_FIELD_UPPER,
    FID_FIELD_LFDR,
    FID_FIELD_Q_VALUE,
    FID_FIELD_DISCOVERY, /* 0 or 1 */
    FID_FIELD_NULL_MASS,
    FID_FIELD_MEAN,
    FID_FIELD_SD,
    FID_FIELD_MEDIAN,
    FID_FIELD_INCLUDES_NULL, /* 0 or 1 */
    FID_FIELD_PROB_POSITIVE,
    FID_FIELD_PROB_NEGATIVE,
    FID_FIELD_LFSR,
    FID_FIELD_LFDR_LOWER,
    FID_FIELD_LFDR_UPPER,
    FID_FIELD_PROB_ABOVE, /* that the effect is above `threshold` */
    FID_FIELD_PROB_BELOW, /* that the effect is below `threshold` */
    FID_FIELD_RADIUS,
    FID_FIELD_SHRUNK,
    FID_FIELD_DIRECTION, /* 1 or -1 */
    FID_FIELD_PROB_REPLICATE,
    FID_FIELD_EXPECTED_LOSS,
    FID_FIELD_COUNT
} fid_field_t;

typedef uint64_t fid_fields_t;
#define FID_ALL_FIELDS (FID_BIT(FID_FIELD_COUNT) - 1)

/* The API's spelling of each enumeration, indexed by it and ended by NULL. */
extern const char *const fid_method_names[];
extern const char *const fid_shape_names[];
extern const char *const fid_alternative_names[];
extern const char *const fid_family_names[];
extern const char *const fid_null_model_names[];
extern const char *const fid_uncertainty_names[];
extern const char *const fid_total_names[];

/* The API's spelling of a field, and whether it is 0 or 1 for false or true. */
const char *fid_field_name(fid_field_t field);
bool fid_field_is_boolean(fid_field_t field);

/* The usual fields for a question, as far as the data can give them. */
typedef enum { FID_PRESET_NONE, FID_PRESET_LFDR, FID_PRESET_INTERVALS } fid_preset_t;

/* Members carry the names of the API's options. Every number starts as NaN and every list empty,
 * so fid_analyse can tell what was asked for: it checks ranges, whole numbers and combinations. */
typedef struct {
    fid_method_t method;
    fid_shape_t shape;
    fid_alternative_t alternative;
    fid_family_id_t family;
    fid_null_model_t null_model;
    fid_uncertainty_t pi0_uncertainty;
    fid_scale_t scale;
    fid_effect_t effect;
    fid_total_t total;
    double level, limit_level, null_band, null_value, fdr, threshold;
    double draws, seed, n_components, null_mean, null_sd, p_max, n_tests, ci_level;
    fid_list_t tails, locations, plan_se;
    const fid_value_t *fit;         /* the `fit` of earlier findings, to score the rows against */
    const fid_value_t *const *fits; /* in its place, one for each group */

    fid_fields_t fields;          /* needed: one that these data cannot give is an error */
    fid_fields_t optional_fields; /* wanted where these data and options can give them */
    fid_preset_t preset;          /* applies if both of those are empty */
    bool describe;                /* add the mixture, its plot and `fit` to the findings */
} fid_options_t;

fid_options_t fid_options_default(void);

/* Each option, for a program that sets them by name. */
typedef enum {
    FID_OPTION_NUMBER,  /* a double; its one choice, if it has any, stands for FID_POOLED */
    FID_OPTION_NUMBERS, /* a fid_list_t */
    FID_OPTION_CHOICE,  /* an enumeration */
    FID_OPTION_TREE     /* a pointer to a fid_value_t */
} fid_option_kind_t;

typedef struct {
    const char *name;
    size_t offset; /* in fid_options_t */
    fid_option_kind_t kind;
    const char *const *choices; /* ended by NULL */
} fid_option_t;

/* NULL past the last. */
const fid_option_t *fid_option_at(size_t index);

/* ---- Results ---- */

typedef struct {
    double estimate, lower, upper;
} fid_estimate_t;

typedef struct {
    const char *code;
    const char *detail;
    size_t row; /* a row that shows it, or FID_NOWHERE */
} fid_warning_t;

typedef struct {
    size_t n, n_used;
    fid_estimate_t pi0;        /* NaN in a group with no usable row */
    double null_mean, null_sd; /* NaN under the theoretical null */
    size_t warning_count;
    const fid_warning_t *warnings;
    const fid_value_t *findings; /* an object, with the names of the API's replies */
} fid_summary_t;

/* What the defaults came to. */
typedef struct {
    fid_fields_t fields;
    fid_input_t input;
    fid_method_t method;
    fid_family_id_t family;
    double level;
    double null_value; /* in the units of the results */
} fid_choices_t;

typedef struct fid_analysis fid_analysis_t;

/* The analysis borrows the arrays of `data`, and the host's context, until it is freed.
 * On failure *analysis is NULL and `error` says why. */
FID_MUST_USE fid_status_t fid_analyse(const fid_data_t *data, const fid_options_t *options,
                                      const fid_host_t *host, fid_analysis_t **analysis,
                                      fid_error_t *error);
void fid_analysis_free(fid_analysis_t *analysis);

/* Roughly the seconds of CPU that fid_analyse and fid_analysis_rows will take. It reads few rows.
 */
double fid_cost(const fid_data_t *data, const fid_options_t *options);

const fid_choices_t *fid_analysis_choices(const fid_analysis_t *analysis);

/* The whole table. With groups it has only the counts and the warnings that span them. */
const fid_summary_t *fid_analysis_summary(const fid_analysis_t *analysis);
const fid_summary_t *fid_analysis_group(const fid_analysis_t *analysis, size_t group);

/* Writes `count` rows from `first` into columns[field], for each chosen field whose pointer is not
 * NULL. A result is NaN where there is none and infinite where a set is unbounded. It allocates
 * nothing, and threads may share the analysis. */
void fid_analysis_rows(const fid_analysis_t *analysis, size_t first, size_t count,
                       double *const columns[FID_FIELD_COUNT]);

/* Why a row was left out, as static ASCII text with no quote or comma; NULL if it was used. */
const char *fid_analysis_skipped(const fid_analysis_t *analysis, size_t row);

#ifdef __cplusplus
}
#endif

#endif
