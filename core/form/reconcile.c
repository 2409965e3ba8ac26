/* Senses are tried from the closest agreement to the loosest, so that a ratio near 1 is not taken
 * for a rough estimate. A df for each row comes late, since it can explain almost any weak p. */
#include "form/reconcile.h"

#include "form/p_values.h"

/* An se whose p shows more df than this is taken as normal, if that loosely agrees. */
#define MANY_DF 500

/* A common df below this is more likely a misreading, unless the column says that it is a t. */
#define FEW_DF 0.9

/* So many rows cannot all have their p on their estimate's side by chance. */
enum { ROWS_FOR_SIDE = 16 };

typedef enum { AS_SENT, ONE_SOLVED, EACH_SOLVED } df_trial_t;

static const struct {
    fid_hearing_t hearing;
    df_trial_t df;
} stages[] = {{FID_HEAR_ALL, AS_SENT},      {FID_HEAR_CHIEF, AS_SENT},
              {FID_HEAR_CHIEF, ONE_SOLVED}, {FID_HEAR_STATISTIC, EACH_SOLVED},
              {FID_HEAR_LOOSELY, AS_SENT},  {FID_HEAR_LOOSELY, EACH_SOLVED}};

typedef struct {
    const fid_case_t *table;
    fid_hearing_t hearing;
    df_trial_t df;
    fid_objection_t objection; /* the first at a loose hearing */
} trial_t;

static bool has(const fid_witnesses_t *witnesses, fid_columns_t columns)
{
    return (witnesses->columns & columns) != 0;
}

static bool agrees(trial_t *trial, const fid_sense_t *sense, fid_hearing_t hearing)
{
    fid_objection_t objection = {.column = FID_COLUMN_KINDS};
    bool agreed = fid_witnesses_agree(trial->table->witnesses, sense, hearing, &objection);
    if (trial->hearing == FID_HEAR_LOOSELY && trial->objection.column == FID_COLUMN_KINDS)
        trial->objection = objection;
    return agreed;
}

/* ---- Degrees of freedom ---- */

static bool try_as_sent(trial_t *trial, fid_sense_t *sense)
{
    const fid_witnesses_t *witnesses = trial->table->witnesses;
    const fid_form_t *form = sense->form;
    bool takes_df = fid_form_is(form, FID_FORM_STUDENT | FID_FORM_SQUARED);
    bool has_df = takes_df && has(witnesses, FID_COLUMN(DF)) &&
                  (fid_witnesses_rows(witnesses, FID_BIT(form->column) | FID_COLUMN(DF), 0) > 0 ||
                   !fid_form_is(form, FID_FORM_NORMAL));
    sense->df = FID_DF_SENT;
    if (has_df && agrees(trial, sense, trial->hearing))
        return true;
    /* Only a statistic or a p can show that a column of df is not for these estimates. */
    fid_columns_t others = (FID_P_COLUMNS | FID_STATISTIC_COLUMNS) & ~form->needs;
    if (has_df && (trial->table->named & FID_COLUMN(DF) || !has(witnesses, others)))
        return false;
    sense->df = FID_DF_NONE;
    return fid_form_is(form, FID_FORM_NORMAL) && agrees(trial, sense, trial->hearing);
}

/* The se that limits stand for depends on the df, so that is searched for and not solved. */
static bool try_df_of_limits(trial_t *trial, fid_sense_t *sense)
{
    enum { MOST_DF = 120 };
    sense->df = FID_DF_COMMON;
    for (int df = MOST_DF; df > 0; df -= 1 + df / 12) {
        sense->common_df = df;
        if (agrees(trial, sense, trial->hearing))
            return true;
    }
    return false;
}

static bool try_solved(trial_t *trial, fid_sense_t *sense)
{
    const fid_witnesses_t *witnesses = trial->table->witnesses;
    const fid_form_t *form = sense->form;
    if (!fid_form_is(form, FID_FORM_STUDENT) || !has(witnesses, FID_P_COLUMNS) ||
        trial->table->named & FID_COLUMN(DF) ||
        (trial->hearing == FID_HEAR_STATISTIC && !has(witnesses, FID_STATISTIC_COLUMNS)))
        return false;
    if (form == &fid_form_limits)
        return trial->hearing != FID_HEAR_STATISTIC && try_df_of_limits(trial, sense);
    sense->df = FID_DF_SOLVED;
    sense->common_df = fid_witnesses_df(witnesses, sense);
    if (fid_form_is(form, FID_FORM_NORMAL) &&
        (sense->common_df < FEW_DF ||
         (sense->common_df > MANY_DF && trial->hearing != FID_HEAR_LOOSELY)))
        return false;
    return agrees(trial, sense, trial->hearing) &&
           (trial->df == ONE_SOLVED || !fid_witnesses_show_factor(witnesses, sense));
}

/* ---- What was tested ---- */

/* The table's p may be one-sided, and may test the caller's null value. */
static bool try_tests(trial_t *trial, fid_sense_t *sense)
{
    double null_value = trial->table->null_value;
    bool has_null =
        isfinite(null_value) && null_value != 0 && sense->form->kind != FID_KIND_STATISTIC;
    bool squared = fid_form_is(sense->form, FID_FORM_SQUARED);
    bool has_sides = has(trial->table->witnesses, FID_P_COLUMNS) && !squared;
    for (int side = 0; side <= has_sides; side++)
        for (int moved = 0; moved <= has_null; moved++) {
            sense->p_side = side || squared ? FID_GREATER : FID_TWO_SIDED;
            sense->tested_null = moved ? null_value : 0;
            if (trial->df == AS_SENT ? try_as_sent(trial, sense) : try_solved(trial, sense))
                return true;
        }
    return false;
}

/* ---- The estimate and its partner ---- */

bool fid_estimates_have_signs(const fid_witnesses_t *witnesses, const fid_sense_t *sense)
{
    double centre = sense->is_ratio ? 1 : 0;
    return fid_witnesses_count(witnesses, sense->estimate, -INFINITY, centre) > 0 &&
           fid_witnesses_count(witnesses, sense->estimate, nextafter(centre, 2), INFINITY) > 0;
}

fid_alternative_t fid_side_by_signs(const fid_witnesses_t *witnesses, const fid_sense_t *sense,
                                    fid_alternative_t asked)
{
    fid_sense_t greater = *sense;
    greater.p_side = FID_GREATER;
    size_t same = 0, opposite = 0;
    for (size_t i = 0; i < witnesses->cells.count; i++) {
        double estimate = witnesses->cells.of[sense->estimate][i] - (sense->is_ratio ? 1 : 0);
        double product = estimate * fid_p_score(&greater, &witnesses->cells, i);
        same += product > 0;
        opposite += product < 0;
        if (same && opposite)
            return FID_TWO_SIDED;
    }
    fid_alternative_t side = same ? FID_GREATER : FID_LESS;
    /* Strong rows alone, of which a table may consist, have small p on both sides. */
    return side == asked || same + opposite >= ROWS_FOR_SIDE ? side : FID_TWO_SIDED;
}

static bool may_mean_otherwise(const fid_witnesses_t *witnesses, const fid_sense_t *sense)
{
    if (!sense->form->other_phrase)
        return false;
    if (fid_form_is(sense->form, FID_FORM_SPREAD))
        return sense->is_ratio;
    return has(witnesses, FID_P_COLUMNS) && fid_estimates_have_signs(witnesses, sense) &&
           fid_witnesses_count(witnesses, sense->form->column, -INFINITY, 0) == 0;
}

static bool try_meanings(trial_t *trial, fid_sense_t *sense)
{
    sense->other_meaning = false;
    if (try_tests(trial, sense))
        return true;
    sense->other_meaning = true;
    return may_mean_otherwise(trial->table->witnesses, sense) && try_tests(trial, sense);
}

/* Limits around a ratio are even in logs. Where rounding hides that, ratios are the likelier if
 * some limits lie on both sides of 1. */
static bool limits_suggest_ratios(const fid_witnesses_t *witnesses)
{
    const fid_cells_t *cells = &witnesses->cells;
    if (!cells->of[FID_COLUMN_CI_LOWER] || !cells->of[FID_COLUMN_CI_UPPER] ||
        fid_witnesses_count(witnesses, FID_COLUMN_CI_LOWER, -INFINITY, 0) > 0)
        return false;
    double skew = 0, log_skew = 0;
    bool covers_one = false;
    for (size_t i = 0; i < cells->count; i++) {
        double lower = cells->of[FID_COLUMN_CI_LOWER][i], upper = cells->of[FID_COLUMN_CI_UPPER][i];
        double estimate = cells->of[FID_COLUMN_ESTIMATE][i];
        if (!(lower > 0 && upper > lower && estimate > 0 && isfinite(upper + estimate)))
            continue;
        skew += fabs((lower + upper - 2 * estimate) / (upper - lower));
        log_skew += fabs(log(lower / estimate * (upper / estimate)) / log(upper / lower));
        covers_one |= lower <= 1 && upper >= 1;
    }
    return log_skew < (covers_one ? 1.5 : 0.7) * skew;
}

typedef struct {
    fid_column_id_t column;
    bool is_ratio;
} estimate_t;

static size_t list_estimates(const fid_case_t *table, const fid_sense_t *plainest,
                             estimate_t list[3])
{
    const fid_witnesses_t *witnesses = table->witnesses;
    size_t count = 0;
    list[count++] = (estimate_t){plainest->estimate, plainest->is_ratio};
    if (!(plainest->form->needs & FID_COLUMN(ESTIMATE)) || plainest->is_ratio)
        return count;
    if (has(witnesses, FID_COLUMN(RATIO)) && !(table->named & FID_COLUMN(ESTIMATE))) {
        list[count++] = (estimate_t){FID_COLUMN_RATIO, true};
    } else if (fid_witnesses_count(witnesses, FID_COLUMN_ESTIMATE, -INFINITY, 0) == 0) {
        list[count++] = list[0];
        list[limits_suggest_ratios(witnesses) ? 0 : 1].is_ratio = true;
    }
    return count;
}

bool fid_reconcile(const fid_case_t *table, fid_sense_t *sense, fid_objection_t *objection)
{
    estimate_t estimates[3];
    size_t count = list_estimates(table, sense, estimates);
    trial_t trial = {.table = table, .objection.column = FID_COLUMN_KINDS};
    for (size_t stage = 0; stage < FID_COUNT_OF(stages); stage++)
        for (size_t i = 0; i < count; i++) {
            fid_sense_t candidate = *sense;
            candidate.estimate = estimates[i].column;
            candidate.is_ratio = estimates[i].is_ratio;
            trial.hearing = stages[stage].hearing;
            trial.df = stages[stage].df;
            if (try_meanings(&trial, &candidate)) {
                *sense = candidate;
                return true;
            }
        }
    *objection = trial.objection;
    return false;
}
