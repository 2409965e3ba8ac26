#include "form/choice.h"

#include "form/candidates.h"
#include "form/p_values.h"
#include "form/reconcile.h"
#include "form/scale.h"
#include "form/screen.h"

#define DEFAULT_CI_LEVEL 0.95

static fid_sense_t plainest_sense(const fid_search_t *search, const fid_form_t *form)
{
    const fid_data_t *data = search->data;
    const fid_options_t *options = search->options;
    fid_columns_t present = search->present;
    bool by_ratio = !(present & FID_COLUMN(ESTIMATE)) || data->named & FID_COLUMN(RATIO);
    by_ratio = by_ratio && form->needs & FID_COLUMN(ESTIMATE);
    bool takes_df = fid_form_is(form, FID_FORM_STUDENT | FID_FORM_SQUARED);
    return (fid_sense_t){
        .form = form,
        .estimate = by_ratio ? FID_COLUMN_RATIO : FID_COLUMN_ESTIMATE,
        .is_ratio = by_ratio,
        .df = fid_form_is(form, FID_FORM_OWN_DF)     ? FID_DF_OWN
              : takes_df && present & FID_COLUMN(DF) ? FID_DF_SENT
                                                     : FID_DF_NONE,
        .ci_level =
            fid_or(options->ci_level, data->ci_level > 0 ? data->ci_level : DEFAULT_CI_LEVEL),
        .effect = options->effect == FID_EFFECT_UNSET ? FID_EFFECT_RATIO : options->effect,
        .p_columns = present & FID_P_COLUMNS,
        .p_bound = data->p_bound};
}

/* A p that most rows have was withheld from the others. And if many rows have nothing but a p, as
 * when several tests are stacked, that is what to analyse, unless effects are needed. False if the
 * form is passed over for that. */
static bool review_gaps(const fid_search_t *search, const fid_witnesses_t *witnesses,
                        fid_choice_t *choice)
{
    fid_columns_t p = witnesses->columns & FID_P_COLUMNS;
    fid_columns_t own = fid_sense_columns(&choice->sense, search->data) & ~FID_P_COLUMNS;
    if (!p || search->data->flawed & p)
        return true;
    size_t complete = fid_witnesses_rows(witnesses, own | p, 0),
           only_p = fid_witnesses_rows(witnesses, p, own);
    choice->sense.p_is_withheld = complete >= fid_witnesses_rows(witnesses, own, p);
    choice->has_gaps = !search->needs_effects && !fid_search_names(search, choice->sense.form) &&
                       only_p >= 3 && 10 * only_p > complete + only_p;
    if (choice->has_gaps)
        choice->passed_over = choice->sense;
    return !choice->has_gaps;
}

/* A table that is printed to fixed decimals may keep one digit of an se, and three of its t. */
static void prefer_finer_statistic(const fid_search_t *search, const fid_case_t *table,
                                   fid_sense_t *sense)
{
    const fid_witnesses_t *witnesses = table->witnesses;
    double coarsest = 2.5 * witnesses->digits[FID_COLUMN_SE].unit;
    if (sense->form != &fid_form_se || fid_search_names(search, sense->form) || coarsest == 0 ||
        coarsest > 1 || !fid_witnesses_count(witnesses, FID_COLUMN_SE, 0, coarsest))
        return;
    for (size_t i = 0; i < search->count; i++) {
        const fid_form_t *form = search->candidates[i];
        if (!(form->needs & FID_COLUMN(ESTIMATE)) || !(form->needs & FID_STATISTIC_COLUMNS))
            continue;
        fid_sense_t finer = plainest_sense(search, form);
        finer.estimate = sense->estimate;
        finer.is_ratio = sense->is_ratio;
        finer.p_columns = sense->p_columns;
        if (fid_reconcile(table, &finer, &(fid_objection_t){0}) &&
            finer.is_ratio == sense->is_ratio) {
            *sense = finer;
            return;
        }
    }
}

static bool try_checked(const fid_search_t *search, const fid_witnesses_t *witnesses,
                        fid_choice_t *choice)
{
    const fid_options_t *options = search->options;
    fid_sense_t *sense = &choice->sense;
    fid_case_t table = {witnesses, search->data->named,
                        fid_scale_in(options->scale, options->null_value)};
    fid_columns_t others = witnesses->columns & FID_WITNESS_COLUMNS & ~sense->form->needs;
    fid_columns_t binding = others & (FID_P_COLUMNS | FID_COLUMN(T) | FID_COLUMN(Z));
    bool has_limits = (witnesses->columns & FID_LIMIT_COLUMNS) == FID_LIMIT_COLUMNS;
    fid_objection_t objection;
    sense->p_columns &= witnesses->columns;
    if (fid_reconcile(&table, sense, &objection)) {
        prefer_finer_statistic(search, &table, sense);
        binding &= fid_form_is(sense->form, FID_FORM_SPREAD) ? binding : FID_P_COLUMNS;
        choice->witness = binding & FID_P_COLUMNS ? binding & FID_P_COLUMNS : binding;
        choice->may_be_ratios &= !binding && !has_limits;
    } else {
        bool needs_df = !fid_form_is(sense->form, FID_FORM_NORMAL) && sense->df == FID_DF_NONE;
        bool is_opposed = binding || (has_limits && objection.column == FID_COLUMN_CI_LOWER);
        if (needs_df || (is_opposed && !fid_search_names(search, sense->form))) {
            if (!choice->passed_over.form) {
                choice->objection = objection;
                choice->passed_over = *sense;
            }
            return false;
        }
    }
    return review_gaps(search, witnesses, choice);
}

static bool try_signed_p(const fid_search_t *search, const fid_witnesses_t *witnesses,
                         fid_choice_t *choice)
{
    fid_sense_t *sense = &choice->sense;
    if (!(witnesses->columns & FID_P_COLUMNS))
        return false;
    if (!fid_estimates_have_signs(witnesses, sense)) {
        choice->has_one_sign = !choice->passed_over.form;
        choice->passed_over = choice->has_one_sign ? *sense : choice->passed_over;
        return false;
    }
    sense->p_side = fid_side_by_signs(witnesses, sense, search->options->alternative);
    return review_gaps(search, witnesses, choice);
}

static bool try_form(const fid_search_t *search, const fid_witnesses_t *witnesses,
                     fid_choice_t *choice)
{
    if (choice->sense.form == &fid_form_estimate_p)
        return try_signed_p(search, witnesses, choice);
    return !fid_form_is(choice->sense.form, FID_FORM_CHECKED) ||
           try_checked(search, witnesses, choice);
}

/* Once the columns have disagreed, the estimate is in doubt, and so is a statistic made from it.
 * Limits still get their turn, since they are held against the same witnesses. */
static bool is_ruled_out(const fid_search_t *search, const fid_choice_t *choice,
                         const fid_form_t *form)
{
    fid_columns_t named = search->data->named;
    bool names_p = named & FID_P_COLUMNS,
         names_estimate = named & (FID_COLUMN(ESTIMATE) | FID_COLUMN(RATIO));
    bool reads_p = fid_form_is(form, FID_FORM_FROM_P) ||
                   (form->needs_one_of & FID_COLUMN(P) && !(search->present & FID_COLUMN(DF)) &&
                    !(search->present & (FID_COLUMN(SE) | FID_COLUMN(VARIANCE))));
    if (names_p && !names_estimate && !search->needs_effects && !fid_search_names(search, form)) {
        bool has_spread =
            search->present & (FID_COLUMN(SE) | FID_COLUMN(VARIANCE) | FID_LIMIT_COLUMNS);
        if (!reads_p || (form == &fid_form_estimate_p && has_spread))
            return true;
    }
    if (!choice->passed_over.form || form == &fid_form_p)
        return false;
    if (form == &fid_form_estimate_p)
        return !(names_p && names_estimate);
    if (form == &fid_form_limits)
        return choice->has_gaps;
    /* If it was only their signs that differed, the estimate may be of something else. */
    bool is_in_doubt = search->offered & FID_COLUMN(P) &&
                       choice->objection.column != choice->passed_over.form->column;
    return is_in_doubt || choice->has_gaps || search->needs_effects ||
           form->kind != FID_KIND_STATISTIC;
}

static bool take_first(const fid_search_t *search, fid_choice_t *choice)
{
    fid_witnesses_t witnesses;
    const fid_form_t *first = search->candidates[0];
    fid_columns_t own = first->needs & FID_COLUMN(ESTIMATE) ? 0 : first->needs;
    bool has_witnesses = search->present & FID_WITNESS_COLUMNS & ~own;
    if (has_witnesses || search->options->scale == FID_SCALE_RATIO) {
        fid_witnesses_gather(&witnesses, search->data, search->present);
        choice->may_be_ratios = !fid_witnesses_count(&witnesses, FID_COLUMN_ESTIMATE, -INFINITY, 0);
    }
    for (size_t i = 0; i < search->count; i++) {
        const fid_form_t *form = search->candidates[i];
        choice->sense = plainest_sense(search, form);
        if (!is_ruled_out(search, choice, form) &&
            (!has_witnesses || try_form(search, &witnesses, choice)))
            return true;
    }
    return false;
}

/* ---- When they disagree ---- */

static fid_status_t refuse_disagreement(const fid_search_t *search, const fid_choice_t *choice,
                                        fid_error_t *error)
{
    const fid_objection_t *objection = &choice->objection;
    const fid_form_t *form = choice->passed_over.form;
    const char *own = fid_column_names[form->column];
    if (objection->column == FID_COLUMN_KINDS) /* its `p` is no probability */
        return FID_FAIL(error, FID_MISSING_COLUMN, "df", "%s.", form->advice);
    bool needs_df = !fid_form_is(form, FID_FORM_NORMAL) && choice->passed_over.df == FID_DF_NONE;
    return FID_FAIL_AT(
        error, FID_COLUMNS_DISAGREE, fid_column_names[objection->column], objection->row,
        "The columns disagree: by %s`%s`, `%s` would be %.3g, but it is %.3g. The estimate may be "
        "shrunken, the test may be of something else%s. To trust `%s` all the same, name it with "
        "`%s_column`%s.%s",
        form->needs & FID_COLUMN(ESTIMATE) ? "the estimate and " : "", own,
        fid_column_names[objection->column], objection->ours, objection->theirs,
        search->present & FID_LIMIT_COLUMNS ? ", or the limits may have another `ci_level`"
                                            : ", or p may be adjusted",
        own, own, needs_df ? " and send `df`" : "",
        search->offered & FID_COLUMN(P)
            ? " To analyse p alone, name it with `p_column` and ask only for LFDRs."
            : "");
}

/* Whether the request can do with less than the form that was passed over would have given. */
static fid_status_t review_passed_over(const fid_search_t *search, const fid_choice_t *choice,
                                       bool has_other, fid_error_t *error)
{
    const fid_data_t *data = search->data;
    FID_TRY(fid_screen_flawed(data, fid_sense_columns(&choice->passed_over, data), error));
    if (choice->has_gaps)
        return FID_OK;
    if (choice->has_one_sign && search->needs_effects)
        return FID_FAIL(
            error, FID_MISSING_COLUMN, "se",
            "The estimates all lie on one side of the null, so they may not be what `p` "
            "tests, and it gives them no intervals. Send their standard errors or limits.");
    /* Of a p that disagrees it is not known whether it is one-sided. */
    bool needs_side = choice->sense.form == &fid_form_p && !choice->has_one_sign &&
                      search->options->alternative > FID_TWO_SIDED &&
                      !(data->named & FID_P_COLUMNS);
    return !has_other || search->needs_effects || needs_side
               ? refuse_disagreement(search, choice, error)
               : FID_OK;
}

fid_status_t fid_choose_form(const fid_data_t *data, const fid_options_t *options,
                             bool needs_effects, fid_choice_t *choice, fid_error_t *error)
{
    fid_search_t search = {.data = data, .options = options, .needs_effects = needs_effects};
    FID_TRY(fid_search_forms(&search, error));
    *choice = (fid_choice_t){.present = search.present, .objection.column = FID_COLUMN_KINDS};
    bool is_taken = take_first(&search, choice);
    fid_sense_t *sense = &choice->sense;
    if (is_taken && sense->form->kind != FID_KIND_STATISTIC)
        choice->passed_over.form = NULL; /* nothing was lost */
    if (choice->passed_over.form)
        FID_TRY(review_passed_over(&search, choice, is_taken, error));

    if (fid_sense_columns(sense, data) & FID_COLUMN(P))
        sense->p_of_zero = fid_p_of_zero(data->columns[FID_COLUMN_P], data->rows);
    return FID_OK;
}
