/* What each column may hold, and why a row is left out or refused. */
#ifndef FID_COLUMNS_H
#define FID_COLUMNS_H

#include "support/column.h"
#include "support/work.h"

#define FID_COLUMN(name) FID_BIT(FID_COLUMN_##name)

/* A t on more degrees of freedom is normal to nine digits. */
#define FID_MAX_DF 1e9

/* Values from `low` to `high` are used as they are. */
typedef struct {
    double low, high;
    const char *accepts;
    bool whole;
    bool skips_zero; /* a 0 leaves its row out, where another value below `low` is an error */
} fid_rule_t;

const fid_rule_t *fid_column_rule(fid_column_id_t column);

/* What is known against a row; 0 if it is used. The first three are followed by one for each
 * further column. */
typedef enum {
    FID_MARK_MISSING = 1,
    FID_MARK_INFINITE = FID_MARK_MISSING + FID_COLUMN_KINDS,
    FID_MARK_ZERO = FID_MARK_INFINITE + FID_COLUMN_KINDS,
    FID_MARK_NO_GROUP = FID_MARK_ZERO + FID_COLUMN_KINDS,
    FID_MARK_NO_SE,
    FID_MARK_NO_DF,
    FID_MARK_OUTSIDE_LIMITS,
    FID_MARK_LONE_MEASUREMENT,
    FID_MARK_CONTROL,
    FID_MARK_NO_CONTROL,
    /* From here on, the table is refused. */
    FID_FAULTS,
    FID_FAULT_OPPOSITE_SIGNS = FID_FAULTS,
    FID_FAULT_REVERSED_LIMITS,
    FID_FAULT_SUCCESSES,
    FID_FAULT_CONTROL_SUCCESSES,
    FID_FAULT_NEGATIVE_MEAN,
    FID_FAULT_NEGATIVE_CONTROL_MEAN,
    FID_FAULT_ASYMMETRIC,
    FID_FAULT_NOT_DEFINITE,
    FID_MARKS
} fid_mark_t;

/* NULL for a row that is used. */
const char *fid_skip_reason(uint8_t skipped);

/* A control's row is left out by design. */
static inline bool fid_is_unusable(uint8_t skipped)
{
    return skipped != 0 && skipped != FID_MARK_CONTROL;
}

/* The column at fault, or FID_COLUMN_KINDS for the one that the form is named after. */
fid_column_id_t fid_fault_column(fid_mark_t fault);

/* The column that holds a control's numbers when it has a row of its own; for any other, itself. */
fid_column_id_t fid_column_of_arm(fid_column_id_t column);

/* Takes the first column off a set that is not empty. */
static inline fid_column_id_t fid_columns_take(fid_columns_t *columns)
{
    fid_column_id_t first = (fid_column_id_t)__builtin_ctzll(*columns);
    *columns &= *columns - 1;
    return first;
}

#endif
