#include "form/candidates.h"

#include "form/witnesses.h"

/* In order of preference. One arm comes last, as other tables have such columns by chance. */
static const fid_form_t *const forms[] = {&fid_form_vectors,    &fid_form_se,
                                          &fid_form_variance,   &fid_form_estimate_t,
                                          &fid_form_estimate_z, &fid_form_estimate_statistic,
                                          &fid_form_limits,     &fid_form_t_with_df,
                                          &fid_form_chisq,      &fid_form_z,
                                          &fid_form_t_with_p,   &fid_form_two_counts,
                                          &fid_form_two_means,  &fid_form_two_means_by_variance,
                                          &fid_form_observed,   &fid_form_estimate_p,
                                          &fid_form_p,          &fid_form_rate,
                                          &fid_form_mean};

enum { FORMS = sizeof forms / sizeof(const fid_form_t *) };

_Static_assert((int)FORMS <= (int)FID_MOST_FORMS, "a search has room for every form");

#define CONTROL_COLUMNS                                                                            \
    (FID_COLUMN(CONTROL_SUCCESSES) | FID_COLUMN(CONTROL_TRIALS) | FID_COLUMN(CONTROL_MEAN) |       \
     FID_COLUMN(CONTROL_SD) | FID_COLUMN(CONTROL_VARIANCE) | FID_COLUMN(CONTROL_N))

static bool has_values(const fid_data_t *data, fid_column_t column)
{
    for (size_t row = 0; row < (column.constant ? 1 : data->rows); row++)
        if (!isnan(column.values[row]))
            return true;
    return false;
}

/* A column with no number in it is absent, unless `even_empty`. Unreadable df are not, for to pass
 * them over would overstate every row; a p can still show that they are not needed. */
static void find_columns(fid_search_t *search, bool even_empty)
{
    const fid_data_t *data = search->data;
    fid_columns_t present = 0, kept = data->named | (data->flawed & FID_COLUMN(DF));
    for (fid_column_id_t id = 0; id < FID_COLUMN_KINDS; id++)
        if (data->columns[id].values &&
            (even_empty || kept & FID_BIT(id) || has_values(data, data->columns[id])))
            present |= FID_BIT(id);
    if (present & FID_P_COLUMNS && data->flawed & ~data->named & FID_COLUMN(DF))
        present &= ~FID_COLUMN(DF);
    if (data->named & FID_P_COLUMNS)
        present &= data->named | ~FID_P_COLUMNS;
    search->present = search->offered = present;
    search->offered |= present & FID_COLUMN(RATIO) ? FID_COLUMN(ESTIMATE) : 0;
    search->offered |= present & FID_P_COLUMNS ? FID_COLUMN(P) : 0;
    for (fid_columns_t rest = data->control_row ? CONTROL_COLUMNS : 0; rest;) {
        fid_column_id_t id = fid_columns_take(&rest);
        search->offered |= present & FID_BIT(fid_column_of_arm(id)) ? FID_BIT(id) : 0;
    }
}

static fid_columns_t lacks(const fid_search_t *search, const fid_form_t *form)
{
    fid_columns_t lacking = form->needs & ~search->offered;
    return lacking | (form->needs_one_of & search->offered ? 0 : form->needs_one_of);
}

bool fid_search_names(const fid_search_t *search, const fid_form_t *form)
{
    return form->needs & search->data->named & ~(FID_COLUMN(ESTIMATE) | FID_COLUMN(P));
}

static bool is_suited(const fid_search_t *search, const fid_form_t *form)
{
    const fid_data_t *data = search->data;
    bool asks_for_arms = data->control_row || search->options->effect != FID_EFFECT_UNSET;
    if (fid_form_is(form, FID_FORM_ARMS))
        return true;
    bool has_control = fid_form_is(form, FID_FORM_RAW) && search->offered & CONTROL_COLUMNS;
    return !asks_for_arms && !has_control;
}

static void list_candidates(fid_search_t *search)
{
    for (size_t i = 0; i < FORMS; i++)
        if (fid_form_is(forms[i], FID_FORM_ALONE) && search->data->columns[forms[i]->column].values)
            search->candidates[search->count++] = forms[i];
    for (int only_named = 1; only_named >= 0 && search->count == 0; only_named--)
        for (size_t i = 0; i < FORMS; i++)
            if (!lacks(search, forms[i]) && is_suited(search, forms[i]) &&
                (!only_named || fid_search_names(search, forms[i])))
                search->candidates[search->count++] = forms[i];
}

/* By the form that has the largest share of its columns. */
static fid_status_t explain_missing(const fid_search_t *search, fid_error_t *error)
{
    const fid_form_t *nearest = NULL;
    double best = 0;
    for (size_t i = 0; i < FORMS; i++) {
        const fid_form_t *form = forms[i];
        double found = __builtin_popcountll(form->needs & search->offered);
        double share = found / (__builtin_popcountll(form->needs) + (form->needs_one_of != 0));
        bool is_telling = form->needs & search->offered & ~(FID_COLUMN(N) | FID_COLUMN(TRIALS));
        if (form->advice && is_telling && is_suited(search, form) && share > best) {
            nearest = form;
            best = share;
        }
    }
    if (!nearest && search->options->effect != FID_EFFECT_UNSET)
        return FID_FAIL(error, FID_CONFLICTING_OPTIONS, "effect",
                        "`effect` says how to compare two arms, and this table has none. %s.",
                        fid_form_two_counts.advice);
    if (!nearest)
        return FID_FAIL(error, FID_MISSING_COLUMN, "estimate",
                        "Send `estimate` with `se` or with limits, `t` with `df`, `z`, `p`, or "
                        "counts such as `successes` and `trials`.");
    fid_columns_t lacking = lacks(search, nearest);
    fid_column_id_t id = fid_columns_take(&lacking);
    return FID_FAIL(error, FID_MISSING_COLUMN,
                    fid_column_names[search->data->control_row ? fid_column_of_arm(id) : id], "%s.",
                    nearest->advice);
}

fid_status_t fid_search_forms(fid_search_t *search, fid_error_t *error)
{
    for (int even_empty = 0; even_empty <= 1 && search->count == 0; even_empty++) {
        find_columns(search, even_empty);
        list_candidates(search);
    }
    return search->count > 0 ? FID_OK : explain_missing(search, error);
}
