#include "support/tree.h"

#include <string.h>

const fid_value_t *fid_value_member(const fid_value_t *object, const char *name)
{
    const fid_value_t *member = object && object->kind == FID_VALUE_OBJECT ? object->first : NULL;
    while (member && strcmp(member->name, name) != 0)
        member = member->next;
    return member;
}

double fid_value_number(const fid_value_t *object, const char *name)
{
    const fid_value_t *member = fid_value_member(object, name);
    return member && member->kind == FID_VALUE_NUMBER ? member->number : NAN;
}

fid_branch_t fid_tree_start(fid_arena_t *arena)
{
    return (fid_branch_t){
        arena, FID_COPY(arena, fid_value_t, &(fid_value_t){.kind = FID_VALUE_OBJECT}, 1)};
}

static fid_branch_t put(fid_branch_t parent, fid_value_t value)
{
    fid_value_t *added = FID_COPY(parent.arena, fid_value_t, &value, 1);
    if (added && parent.value) {
        fid_value_t **end = &parent.value->first;
        while (*end)
            end = &(*end)->next;
        *end = added;
    }
    return (fid_branch_t){parent.arena, added};
}

fid_branch_t fid_put_object(fid_branch_t parent, const char *name)
{
    return put(parent, (fid_value_t){.name = name, .kind = FID_VALUE_OBJECT, .first = NULL});
}

fid_branch_t fid_put_array(fid_branch_t parent, const char *name)
{
    return put(parent, (fid_value_t){.name = name, .kind = FID_VALUE_ARRAY, .first = NULL});
}

void fid_put_boolean(fid_branch_t parent, const char *name, bool value)
{
    put(parent, (fid_value_t){.name = name, .kind = FID_VALUE_BOOLEAN, .number = value});
}

void fid_put_number(fid_branch_t parent, const char *name, double value)
{
    fid_value_kind_t kind = isnan(value) ? FID_VALUE_NULL : FID_VALUE_NUMBER;
    put(parent, (fid_value_t){.name = name, .kind = kind, .number = value});
}

void fid_put_string(fid_branch_t parent, const char *name, const char *value)
{
    put(parent, (fid_value_t){.name = name, .kind = FID_VALUE_STRING, .string = value});
}

void fid_put_numbers(fid_branch_t parent, const char *name, const double *values, size_t count)
{
    fid_list_t copy = {FID_COPY(parent.arena, double, values, count), count};
    put(parent, (fid_value_t){.name = name, .kind = FID_VALUE_NUMBERS, .numbers = copy});
}

fid_branch_t fid_put_estimate(fid_branch_t parent, const char *name, fid_estimate_t estimate)
{
    fid_branch_t object = fid_put_object(parent, name);
    fid_put_number(object, "estimate", estimate.estimate);
    fid_put_number(object, "lower", estimate.lower);
    fid_put_number(object, "upper", estimate.upper);
    return object;
}
