#include "request/fits.h"

enum { MOST_FITS = 1000 };

static bool check_shape(const fid_value_t *fits, scope_t *scope)
{
    size_t count = 0;
    if (fits->kind != FID_VALUE_OBJECT)
        return refuse(
            scope, 422, "invalid_option",
            "`fits` must be an object with the `fit` of each group, under the group's name.");
    for (const fid_value_t *fit = fits->first; fit; fit = fit->next)
        count++;
    return count <= MOST_FITS ||
           refuse(scope, 422, "limit_exceeded",
                  "`fits` has %zu fits; the limit is %d. Split the request.", count, MOST_FITS);
}

bool fits_match(const fid_value_t *fits, const dataset_t *dataset, buffer_t *list)
{
    scope_t *scope = dataset->sheet->scope;
    if (!check_shape(fits, scope))
        return refusal_at_key(scope, text_of("fits"));
    if (!buffer_reserve(list, scope, (dataset->data.groups + 1) * sizeof(void *)))
        return false;
    const fid_value_t **matched = list->data;
    for (size_t group = 0; group < dataset->data.groups; group++) {
        text_t name = dataset_group_label(dataset, group).text;
        const fid_value_t *fit = fits->first;
        while (fit && !text_is(name, fit->name))
            fit = fit->next;
        matched[group] = fit;
        if (fit)
            continue;
        refuse(scope, 422, "invalid_fit",
               "`fits` has no fit for the group \"%.*s\". Add one, or send its rows apart.",
               SHOWN(name));
        return refusal_at_key(scope, text_of("fits"));
    }
    return true;
}
