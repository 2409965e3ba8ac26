#include "stored/values.h"

#include <string.h>

bool fid_value_is(const fid_value_t *value, fid_value_kind_t kind)
{
    return value && value->kind == kind;
}

size_t fid_value_count(const fid_value_t *value, fid_value_kind_t kind)
{
    size_t count = 0;
    for (const fid_value_t *item = fid_value_is(value, kind) ? value->first : NULL; item;
         item = item->next)
        count++;
    return count;
}

bool fid_read_number(const fid_value_t *value, double *number)
{
    *number = fid_value_is(value, FID_VALUE_NUMBER) ? value->number : NAN;
    return !isnan(*number);
}

bool fid_read_choice(const fid_value_t *value, const char *const *choices, int *choice)
{
    for (*choice = 0; fid_value_is(value, FID_VALUE_STRING) && choices[*choice]; ++*choice)
        if (strcmp(value->string, choices[*choice]) == 0)
            return true;
    return false;
}

bool fid_read_list(const fid_value_t *value, size_t most, fid_list_t *list)
{
    if (!fid_value_is(value, FID_VALUE_NUMBER) && !fid_value_is(value, FID_VALUE_NUMBERS))
        return false;
    *list =
        fid_value_is(value, FID_VALUE_NUMBER) ? (fid_list_t){&value->number, 1} : value->numbers;
    return list->count <= most;
}

/* Powers of ten up to 1e22 are exact, so the result prints in that few digits. */
double fid_rounded(double value, int digits)
{
    static const double scales[] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                    1e8,  1e9,  1e10, 1e11, 1e12, 1e13, 1e14, 1e15,
                                    1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};
    double decimals = digits - 1 - floor(log10(fabs(value)));
    if (!(decimals >= 0 && decimals <= 22))
        return value;
    return rint(value * scales[(int)decimals]) / scales[(int)decimals];
}

void fid_put_rounded(fid_branch_t parent, const char *name, const double *values, size_t count,
                     int digits)
{
    double rounded[count + 1];
    for (size_t i = 0; i < count; i++)
        rounded[i] = fid_rounded(values[i], digits);
    fid_put_numbers(parent, name, rounded, count);
}
