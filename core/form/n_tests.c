/* With m tests, the row of rank i has an adjusted p of
 *
 *     p (m - i + 1) or more    by Holm, Bonferroni or Sidak;
 *     p m / i or less          by Benjamini and Hochberg, with equality at each step.
 *
 * So the strongest rows give m, or a little less. Under the second, rows that were picked without
 * regard to their results keep the table's own count in place of m, and such a table is sound. */
#include "form/n_tests.h"

#include "form/cells.h"

enum { TOP = 128 };

/* Tables lose a few rows for reasons that do no harm. */
#define CLEARLY_MORE 1.25

#define EULER 0.5772156649

typedef struct {
    double p, adjusted, p_rounding, adjusted_rounding;
} adjustment_t;

typedef struct {
    size_t tests, above; /* that were sent; of those, with a p too small to divide by */
    size_t count;
    adjustment_t pairs[TOP]; /* by rising p */
    size_t first_row;
} family_t;

/* Of one group, or with FID_NO_GROUP of all rows. */
static void find_top(const fid_data_t *data, uint32_t group, family_t *top)
{
    top->tests = top->above = top->count = 0;
    for (size_t row = 0; row < data->rows; row++) {
        double p = fid_column_at(data->columns[FID_COLUMN_P], row, NAN);
        double adjusted = fid_column_at(data->columns[FID_COLUMN_ADJUSTED_P], row, NAN);
        if (isnan(p) || (group != FID_NO_GROUP && data->group[row] != group))
            continue;
        top->tests++;
        if (isnan(adjusted) || (top->count == TOP && p >= top->pairs[TOP - 1].p))
            continue;
        if (p < 1e-300 || p <= data->p_bound) {
            top->above++;
            continue;
        }
        size_t place = top->count < TOP ? top->count++ : TOP - 1;
        for (; place > 0 && top->pairs[place - 1].p > p; place--)
            top->pairs[place] = top->pairs[place - 1];
        top->pairs[place] = (adjustment_t){p, adjusted, 0, 0};
        top->first_row = place == 0 ? row : top->first_row;
    }
    fid_digits_t p_digits = fid_digits_of(data->columns[FID_COLUMN_P], data->rows);
    fid_digits_t digits = fid_digits_of(data->columns[FID_COLUMN_ADJUSTED_P], data->rows);
    for (adjustment_t *pair = top->pairs; pair < top->pairs + top->count; pair++) {
        pair->p_rounding = fid_rounding(p_digits, pair->p);
        pair->adjusted_rounding = fid_rounding(digits, pair->adjusted);
    }
}

static double least_factor(const adjustment_t *pair)
{
    return (pair->adjusted - pair->adjusted_rounding) / (pair->p + pair->p_rounding);
}

/* Rows of several families, or adjusted with weights, do not rise together. */
static bool rises(const family_t *top)
{
    for (const adjustment_t *pair = top->pairs + 1; pair < top->pairs + top->count; pair++)
        if (pair->p > pair[-1].p &&
            (pair->adjusted + 2 * pair->adjusted_rounding) * (1 + 1e-9) < pair[-1].adjusted)
            return false;
    return true;
}

static bool is_family_wise(const family_t *top, double factor)
{
    for (size_t i = 0; i < top->count && top->pairs[i].adjusted < 0.999; i++) {
        const adjustment_t *pair = &top->pairs[i];
        double most = -log1p(-fid_min(pair->adjusted + pair->adjusted_rounding, 1)) /
                      (pair->p - pair->p_rounding);
        if (most < 0.95 * (factor - (double)(top->above + i)))
            return false;
    }
    return true;
}

/* 0 if the rows do not tell. */
static double count_tests(const family_t *top)
{
    if (top->count == 0 || !rises(top))
        return 0;
    double sent = (double)top->tests, factor = 0, stepwise = 0, last = 0;
    for (size_t i = 0; i < top->count; i++) {
        factor = fid_max(factor, least_factor(&top->pairs[i]));
        last = least_factor(&top->pairs[i]) * (double)(top->above + i + 1);
        stepwise = fid_max(stepwise, last);
    }
    /* Benjamini and Yekutieli multiply m by 1 + 1/2 + ... + 1/m. */
    double yekutieli = sent * (log(sent) + EULER + 0.5 / sent);
    if (fabs(stepwise / yekutieli - 1) < 0.01 && factor <= 1.01 * yekutieli)
        return sent;
    if (is_family_wise(top, factor))
        return factor;
    size_t steps = 0;
    for (size_t i = 0; i < top->count; i++)
        steps += least_factor(&top->pairs[i]) * (double)(top->above + i + 1) > 0.998 * stepwise;
    bool is_picked = last > sent * (1 + 3 / sqrt((double)(top->above + top->count)));
    return (steps >= 2 && last > CLEARLY_MORE * sent) || (factor > sent && is_picked) ? stepwise
                                                                                      : sent;
}

double fid_infer_n_tests(const fid_data_t *data)
{
    family_t top;
    find_top(data, FID_NO_GROUP, &top);
    double tests = count_tests(&top);
    if (data->group && top.count > 0) {
        uint32_t group = data->group[top.first_row];
        if (fabs(tests / (double)top.tests - 1) < 0.02 || group == FID_NO_GROUP)
            return NAN; /* the groups were adjusted together, and are all there */
        find_top(data, group, &top);
        tests = count_tests(&top);
    }
    return tests > CLEARLY_MORE * (double)top.tests ? rint(fid_min(tests, 1e15)) : NAN;
}
