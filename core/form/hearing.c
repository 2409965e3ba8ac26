#include "form/hearing.h"

#include "form/p_values.h"
#include "form/solve_df.h"
#include "maths/chi_square.h"
#include "maths/normal.h"
#include "maths/student.h"
#include "maths/vector.h"
#include "support/sort.h"

enum { ROWS_FOR_DF = 15 };

/* Beyond their rounding, two scores may differ by this share and by this much outright. */
typedef struct {
    double share, outright;
} tolerance_t;

/* A df that was solved has been fitted to the rows, and so has to explain them better. */
static const tolerance_t strict = {0.005, 0.002}, fitted = {0.001, 0.0005}, loose = {0.05, 0.03};

/* Rows that each have their own df have at least this. */
#define LEAST_OWN_DF 0.9

/* ---- What a sense claims ---- */

typedef struct {
    const fid_witnesses_t *witnesses;
    const fid_sense_t *sense;
    fid_converted_t rows;
    fid_slack_t slack;
} claims_t;

static void make_claims(claims_t *claims, const fid_witnesses_t *witnesses,
                        const fid_sense_t *sense)
{
    double null_value[FID_SAMPLE_ROWS];
    fid_cells_t cells = witnesses->cells;
    fid_fill(null_value, cells.count, sense->tested_null);
    cells.null_value = null_value;
    claims->witnesses = witnesses;
    claims->sense = sense;
    fid_cells_convert(sense, &cells, NULL, &claims->rows);
    fid_cells_slack(sense, &cells, witnesses->digits, &claims->rows, &claims->slack);
}

static fid_range_t claimed_size(const claims_t *claims, size_t i)
{
    double size = fid_min(fabs(claims->rows.statistic[i]), 1e150),
           slack = claims->slack.statistic[i];
    return (fid_range_t){fid_max(size - slack, 0), fid_min(size + slack, 1e150)};
}

static double claimed_df(const claims_t *claims, size_t i)
{
    const fid_sense_t *sense = claims->sense;
    double df = sense->df == FID_DF_NONE   ? FID_MAX_DF
                : sense->df == FID_DF_SENT ? claims->witnesses->cells.of[FID_COLUMN_DF][i]
                                           : sense->common_df;
    return df > 0 ? fid_min(df, FID_MAX_DF) : NAN;
}

static double score(double t, double df)
{
    return df >= FID_MAX_DF ? t : isnan(df) ? NAN : fid_student_to_z(t, df);
}

/* ---- The witnesses, one row at a time ---- */

typedef enum { SILENT, AGREES, OBJECTS } word_t;

typedef struct {
    fid_column_id_t column;
    tolerance_t tolerance;
    bool is_strict;
    bool squares; /* the table's statistic is taken for a square */
} question_t;

/* Each writes the numbers that it compared. */
typedef word_t witness_t(const claims_t *claims, const question_t *question, size_t i,
                         fid_objection_t *numbers);

static word_t compare(fid_range_t ours, fid_range_t theirs, tolerance_t tolerance)
{
    if (isnan(ours.low + theirs.low))
        return SILENT;
    double gap = fid_max(ours.low - theirs.high, theirs.low - ours.high);
    double size = fid_max(ours.low, theirs.low);
    return gap <= tolerance.share * fabs(size) + tolerance.outright ? AGREES : OBJECTS;
}

static word_t ask_p(const claims_t *claims, const question_t *question, size_t i,
                    fid_objection_t *numbers)
{
    const fid_sense_t *sense = claims->sense;
    const fid_witnesses_t *witnesses = claims->witnesses;
    fid_range_t theirs = fid_p_range(sense, &witnesses->cells, witnesses->digits, i);
    fid_range_t size = claimed_size(claims, i), ours;
    double df = claimed_df(claims, i), tails = sense->p_side == FID_TWO_SIDED ? 2 : 1;
    if (fid_form_is(sense->form, FID_FORM_SQUARED)) {
        if (!(df <= FID_MAX_CHI_SQUARE_DF))
            return SILENT;
        ours = (fid_range_t){fid_chi_square_to_z(size.low, df), fid_chi_square_to_z(size.high, df)};
    } else {
        bool has_own_df = sense->df == FID_DF_SOLVED && !question->is_strict;
        ours.low = score(size.low, has_own_df ? fid_min(df, LEAST_OWN_DF) : df);
        ours.high = has_own_df ? size.high : size.high > size.low ? score(size.high, df) : ours.low;
        theirs = fid_range_size(theirs);
    }
    bool is_fitted = sense->df == FID_DF_SOLVED && question->is_strict;
    word_t word = compare(ours, theirs, is_fitted ? fitted : question->tolerance);
    if (word == OBJECTS) {
        double size_sent = (size.low + size.high) / 2;
        double p = tails * fid_normal_above(fid_form_is(sense->form, FID_FORM_SQUARED)
                                                ? fid_chi_square_to_z(size_sent, df)
                                                : score(size_sent, df));
        numbers->ours = question->column == FID_COLUMN_P ? p : -log10(p);
    }
    return word;
}

static word_t ask_statistic(const claims_t *claims, const question_t *question, size_t i,
                            fid_objection_t *numbers)
{
    double sent = claims->witnesses->cells.of[question->column][i], t = claims->rows.statistic[i];
    double rounding = fid_rounding(claims->witnesses->digits[question->column], sent);
    fid_range_t theirs = {fid_max(fabs(sent) - rounding, 0), fabs(sent) + rounding};
    fid_range_t ours = claimed_size(claims, i);
    if (question->squares)
        theirs = (fid_range_t){sqrt(theirs.low), sqrt(theirs.high)};
    if (question->column == FID_COLUMN_Z && claims->sense->df == FID_DF_SENT) /* t, or its score */
        ours.low = score(ours.low, claimed_df(claims, i));
    numbers->ours = question->squares ? t * t : t;
    return compare(ours, theirs, question->tolerance);
}

/* Limits need not be the estimate plus and minus so many se: they may be of another level, or from
 * a profile likelihood. But they lie around it, and if they are wider, the se is too small. */
static word_t hold_limits(const claims_t *claims, const question_t *question, size_t i,
                          bool in_logs)
{
    const fid_witnesses_t *witnesses = claims->witnesses;
    double limit[2], rounding = 0;
    for (fid_column_id_t id = FID_COLUMN_CI_LOWER; id <= FID_COLUMN_CI_UPPER; id++) {
        double sent = witnesses->cells.of[id][i], error = fid_rounding(witnesses->digits[id], sent);
        limit[id - FID_COLUMN_CI_LOWER] = in_logs ? log(sent) : sent;
        rounding += (in_logs ? error / fabs(sent - error) : error) / 2;
    }
    double half = (limit[1] - limit[0]) / 2, df = claimed_df(claims, i);
    if (!(half > 0 && isfinite(half + df)))
        return witnesses->cells.of[FID_COLUMN_CI_LOWER][i] < 0 && in_logs ? OBJECTS : SILENT;
    double off_centre = fabs(limit[0] + half - claims->rows.estimate[i]);
    if (off_centre >
        (question->is_strict ? 0.01 : 0.5) * half + rounding + claims->slack.estimate[i])
        return OBJECTS;
    double z = fid_normal_critical(claims->sense->ci_level);
    double quantile = df < FID_MAX_DF ? fid_student_from_z(z, df) : z;
    double ours = quantile * claims->rows.se[i];
    rounding += quantile * claims->slack.se[i];
    return half + rounding < (question->is_strict ? 0.99 : 0.4) * ours ||
                   half - rounding > (question->is_strict ? 1.01 : 1.1) * ours
               ? OBJECTS
               : AGREES;
}

/* A coefficient often comes with the limits of its exponential, and a ratio with its log's. */
static word_t ask_limits(const claims_t *claims, const question_t *question, size_t i,
                         fid_objection_t *numbers)
{
    const fid_sense_t *sense = claims->sense;
    double z = fid_normal_critical(sense->ci_level);
    double lower = claims->rows.estimate[i] - z * claims->rows.se[i];
    numbers->ours = sense->is_ratio ? exp(lower) : lower;
    word_t word = hold_limits(claims, question, i, sense->is_ratio);
    bool may_differ = sense->form != &fid_form_limits &&
                      (!sense->is_ratio || sense->estimate == FID_COLUMN_RATIO);
    if (word == OBJECTS && may_differ &&
        hold_limits(claims, question, i, !sense->is_ratio) == AGREES)
        return AGREES;
    return word;
}

static word_t ask_signs(const claims_t *claims, const question_t *question, size_t i,
                        fid_objection_t *numbers)
{
    numbers->ours = -claims->witnesses->cells.of[question->column][i];
    return claims->rows.mark[i] == FID_FAULT_OPPOSITE_SIGNS ? OBJECTS : AGREES;
}

/* ---- A hearing ---- */

static bool hear(const claims_t *claims, witness_t *witness, question_t question,
                 fid_objection_t *objection)
{
    const fid_witnesses_t *witnesses = claims->witnesses;
    size_t count = witnesses->cells.count, heard = 0, against = 0;
    fid_objection_t first = {0};
    question.tolerance = question.is_strict ? strict : loose;
    /* From the end, where the strongest rows make the best example. */
    for (size_t i = count; i-- > 0 && against <= count / FID_ROWS_PER_EXCEPTION;) {
        if (!isfinite(claims->rows.statistic[i]) ||
            claims->rows.mark[i] == FID_FAULT_REVERSED_LIMITS)
            continue;
        fid_objection_t numbers = {question.column, witnesses->row[i], NAN,
                                   witnesses->cells.of[question.column][i]};
        word_t word = witness(claims, &question, i, &numbers);
        heard += word != SILENT;
        if (word == OBJECTS && against++ == 0)
            first = numbers;
    }
    if (against > heard / FID_ROWS_PER_EXCEPTION)
        *objection = first;
    return against <= heard / FID_ROWS_PER_EXCEPTION;
}

/* Beside a square, such as Wald's chi-square, a column of df is the square's and no t's. */
static bool hear_statistic(const claims_t *claims, fid_columns_t columns, bool is_strict,
                           fid_objection_t *objection)
{
    question_t question = {.column = fid_columns_take(&columns), .is_strict = is_strict};
    if (question.column != FID_COLUMN_CHISQ && hear(claims, ask_statistic, question, objection))
        return true;
    question.squares = true;
    fid_objection_t as_square;
    return question.column != FID_COLUMN_T && question.column != FID_COLUMN_Z &&
           claims->sense->df != FID_DF_SENT && hear(claims, ask_statistic, question, &as_square);
}

bool fid_witnesses_agree(const fid_witnesses_t *witnesses, const fid_sense_t *sense,
                         fid_hearing_t hearing, fid_objection_t *objection)
{
    const fid_form_t *form = sense->form;
    bool is_strict = hearing <= FID_HEAR_CHIEF, all = hearing == FID_HEAR_ALL;
    bool has_spread = fid_form_is(form, FID_FORM_SPREAD);
    bool has_estimate = form->needs & FID_COLUMN(ESTIMATE);
    fid_columns_t p = witnesses->columns & FID_P_COLUMNS;
    fid_columns_t statistics = has_spread ? witnesses->columns & FID_STATISTIC_COLUMNS : 0;
    bool is_alone = !p && !(statistics & (FID_COLUMN(T) | FID_COLUMN(Z)));
    claims_t claims;
    make_claims(&claims, witnesses, sense);
    if (has_estimate && !has_spread &&
        !hear(&claims, ask_signs, (question_t){.column = form->column}, objection))
        return false;
    if (p) {
        question_t question = {.column = fid_columns_take(&(fid_columns_t){p}),
                               .is_strict = is_strict};
        if (!hear(&claims, ask_p, question, objection))
            return false;
    }
    bool insists = all || hearing == FID_HEAR_STATISTIC;
    if (statistics && (insists || (!p && !is_alone)) &&
        !hear_statistic(&claims, statistics, is_strict || insists, objection))
        return false;
    /* An se that was recovered from a statistic has no other witness. */
    if (!has_estimate || (witnesses->columns & FID_LIMIT_COLUMNS) != FID_LIMIT_COLUMNS ||
        (has_spread && !all && !is_alone))
        return true;
    question_t question = {.column = FID_COLUMN_CI_LOWER,
                           .is_strict = all || (is_strict && is_alone)};
    return hear(&claims, ask_limits, question, objection);
}

/* ---- A common df ---- */

/* The median over the rows that say most about it: z falls short of t by about z^3 / (4 df), and
 * that is to be told from the rounding. */
double fid_witnesses_df(const fid_witnesses_t *witnesses, const fid_sense_t *sense)
{
    claims_t claims;
    make_claims(&claims, witnesses, sense);
    size_t count = witnesses->cells.count, found = 0;
    double z[FID_SAMPLE_ROWS], telling[FID_SAMPLE_ROWS], solved[ROWS_FOR_DF], most = 0;
    for (size_t i = 0; i < count; i++) {
        fid_range_t range =
            fid_range_size(fid_p_range(sense, &witnesses->cells, witnesses->digits, i));
        z[i] = fabs(fid_p_score(sense, &witnesses->cells, i));
        double doubt = range.high - range.low + 2 * claims.slack.statistic[i] + 1e-9;
        bool is_usable = isfinite(claims.rows.statistic[i]) && claims.rows.statistic[i] != 0;
        telling[i] = is_usable ? fid_or(z[i] * (z[i] * z[i] + 1) / doubt, 0) : 0;
    }
    while (found < ROWS_FOR_DF && count > 0) {
        size_t best = 0;
        for (size_t i = 1; i < count; i++)
            best = telling[i] > telling[best] ? i : best;
        most = fid_max(most, telling[best]);
        if (telling[best] <= most / 20)
            break;
        solved[found++] = fid_solve_df(fabs(claims.rows.statistic[best]), z[best], 1e-5);
        telling[best] = 0;
    }
    fid_sort_doubles(solved, found);
    return found > 0 ? solved[found / 2] : FID_MAX_DF;
}

bool fid_witnesses_show_factor(const fid_witnesses_t *witnesses, const fid_sense_t *sense)
{
    enum { FEWEST_ROWS = 8 };
    claims_t claims;
    make_claims(&claims, witnesses, sense);
    fid_range_t factor = {0, INFINITY};
    double least = INFINITY, most = 0;
    size_t heard = 0;
    for (size_t i = 0; i < witnesses->cells.count; i++) {
        fid_range_t ours = claimed_size(&claims, i);
        fid_range_t theirs =
            fid_range_size(fid_p_range(sense, &witnesses->cells, witnesses->digits, i));
        if (!(ours.low > 0 && isfinite(theirs.high)))
            continue;
        factor.low = fid_max(factor.low, theirs.low / ours.high);
        factor.high = fid_min(factor.high, theirs.high / ours.low);
        least = fid_min(least, ours.low);
        most = fid_max(most, ours.low);
        heard++;
    }
    return heard >= FEWEST_ROWS && most > 2 * least &&
           factor.low <= factor.high * (1 + strict.share);
}
