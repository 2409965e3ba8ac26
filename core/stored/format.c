#include "stored/format.h"

#include "stored/soundness.h"

#include <string.h>

enum { VERSION = 2 };

static const char *const model_names[] = {"grid", "known", "free", NULL};

typedef enum { CHOICE, NUMBER, NUMBER_OR_NULL, LOCATIONS, NODE, NODES, KNOTS } member_kind_t;

typedef struct {
    const char *name;
    size_t offset;
    member_kind_t kind;
    int since; /* the first version that has it */
    const char *const *choices;
} member_t;

#define MEMBER(name) #name, offsetof(fid_fit_t, name)

/* Nodes come after the locations, which their weights refer to. */
static const member_t members[] = {
    {MEMBER(family), CHOICE, 1, fid_family_names},
    {MEMBER(alternative), CHOICE, 1, fid_alternative_names},
    {MEMBER(model), CHOICE, 1, model_names},
    {MEMBER(n), NUMBER, 1, NULL},
    {MEMBER(null_value), NUMBER, 1, NULL},
    {MEMBER(null_mean), NUMBER_OR_NULL, 1, NULL},
    {MEMBER(null_sd), NUMBER_OR_NULL, 1, NULL},
    {MEMBER(p_max), NUMBER_OR_NULL, 1, NULL},
    {MEMBER(limit_level), NUMBER, 1, NULL},
    {MEMBER(lowest), NUMBER, 1, NULL},
    {MEMBER(highest), NUMBER, 1, NULL},
    {MEMBER(locations), LOCATIONS, 1, NULL},
    {MEMBER(mle), NODE, 1, NULL},
    {MEMBER(limit), NODE, 1, NULL},
    {MEMBER(nodes), NODES, 1, NULL},
    {MEMBER(q_by_lfdr), KNOTS, 1, NULL},
    {MEMBER(adjusted_by_p), KNOTS, 1, NULL},
    {MEMBER(q_floor), NUMBER, 2, NULL},
};

/* ---- Writing ---- */

static void write_node(const fid_node_t *node, size_t location_count, fid_branch_t object)
{
    double places[FID_MAX_LOCATIONS], weights[FID_MAX_LOCATIONS];
    size_t count = 0;
    for (size_t i = 0; i < location_count; i++)
        if (node->weights[i] != 0) {
            places[count] = (double)i;
            weights[count++] = node->weights[i];
        }
    if (isinf(node->logit_pi0))
        fid_put_string(object, "logit_pi0", node->logit_pi0 < 0 ? "minimum" : "maximum");
    else
        fid_put_number(object, "logit_pi0", node->logit_pi0);
    fid_put_number(object, "root", node->root);
    fid_put_number(object, "slope", node->slope);
    fid_put_numbers(object, "at", places, count);
    fid_put_numbers(object, "weights", weights, count);
}

static void write_nodes(const fid_fit_t *fit, fid_branch_t array)
{
    for (size_t i = 0; i < fit->node_count; i++)
        write_node(&fit->nodes[i], fit->locations.count, fid_put_object(array, NULL));
}

static void write_knots(const fid_knots_t *knots, fid_branch_t object)
{
    fid_put_numbers(object, "x", knots->x, knots->count);
    fid_put_numbers(object, "y", knots->y, knots->count);
}

void fid_stored_write(const fid_fit_t *fit, fid_branch_t object)
{
    fid_put_number(object, "version", VERSION);
    for (const member_t *member = members; member < members + FID_COUNT_OF(members); member++) {
        const void *slot = (const char *)fit + member->offset;
        if (member->kind == CHOICE)
            fid_put_string(object, member->name, member->choices[*(const int *)slot]);
        else if (member->kind == LOCATIONS)
            fid_put_numbers(object, member->name, fit->locations.values, fit->locations.count);
        else if (member->kind == NODE)
            write_node(slot, fit->locations.count, fid_put_object(object, member->name));
        else if (member->kind == NODES)
            write_nodes(fit, fid_put_array(object, member->name));
        else if (member->kind == KNOTS)
            write_knots(slot, fid_put_object(object, member->name));
        else
            fid_put_number(object, member->name, *(const double *)slot);
    }
}

/* ---- Reading: false means the wrong shape, or no memory. A value may be NULL. ---- */

static bool is(const fid_value_t *value, fid_value_kind_t kind)
{
    return value && value->kind == kind;
}

static size_t count_within(const fid_value_t *value, fid_value_kind_t kind)
{
    size_t count = 0;
    for (const fid_value_t *item = is(value, kind) ? value->first : NULL; item; item = item->next)
        count++;
    return count;
}

static bool read_number(const fid_value_t *value, double *number)
{
    *number = is(value, FID_VALUE_NUMBER) ? value->number : NAN;
    return !isnan(*number);
}

static bool read_choice(const fid_value_t *value, const char *const *choices, int *choice)
{
    for (*choice = 0; is(value, FID_VALUE_STRING) && choices[*choice]; ++*choice)
        if (strcmp(value->string, choices[*choice]) == 0)
            return true;
    return false;
}

/* A bare number is a list of one, as R's jsonlite writes it. */
static bool read_list(const fid_value_t *value, size_t most, fid_list_t *list)
{
    if (!is(value, FID_VALUE_NUMBER) && !is(value, FID_VALUE_NUMBERS))
        return false;
    *list = is(value, FID_VALUE_NUMBER) ? (fid_list_t){&value->number, 1} : value->numbers;
    return list->count <= most;
}

static bool read_logit(const fid_value_t *value, double *logit)
{
    static const char *const ends[] = {"minimum", "maximum", NULL};
    int end = 0;
    if (!read_choice(value, ends, &end))
        return read_number(value, logit);
    *logit = end ? INFINITY : -INFINITY;
    return true;
}

static bool read_weights(const fid_value_t *node, size_t location_count, double *weights)
{
    fid_list_t places, sparse;
    if (!read_list(fid_value_member(node, "at"), location_count, &places) ||
        !read_list(fid_value_member(node, "weights"), location_count, &sparse) ||
        places.count != sparse.count)
        return false;
    for (size_t i = 0; i < places.count; i++) {
        double place = places.values[i], before = i ? places.values[i - 1] : -1;
        if (place <= before || place >= (double)location_count || place != floor(place))
            return false;
        weights[(size_t)place] = sparse.values[i];
    }
    return true;
}

static bool read_node(const fid_value_t *value, size_t location_count, fid_arena_t *arena,
                      fid_node_t *node)
{
    double *weights = FID_ZEROED(arena, double, location_count);
    node->weights = weights;
    return weights && count_within(value, FID_VALUE_OBJECT) == 5 &&
           read_logit(fid_value_member(value, "logit_pi0"), &node->logit_pi0) &&
           read_number(fid_value_member(value, "root"), &node->root) &&
           read_number(fid_value_member(value, "slope"), &node->slope) &&
           read_weights(value, location_count, weights);
}

static bool read_nodes(const fid_value_t *value, fid_arena_t *arena, fid_fit_t *fit)
{
    fit->node_count = count_within(value, FID_VALUE_ARRAY);
    if (fit->node_count == 0 || fit->node_count > FID_MAX_NODES)
        return false;
    fid_node_t *node = FID_TAKE(arena, fid_node_t, fit->node_count);
    fit->nodes = node;
    for (const fid_value_t *item = value->first; node && item; item = item->next)
        if (!read_node(item, fit->locations.count, arena, node++))
            return false;
    return node != NULL;
}

static bool read_knots(const fid_value_t *value, fid_knots_t *knots)
{
    fid_list_t x, y;
    if (count_within(value, FID_VALUE_OBJECT) != 2 ||
        !read_list(fid_value_member(value, "x"), FID_MAX_KNOTS, &x) ||
        !read_list(fid_value_member(value, "y"), FID_MAX_KNOTS, &y))
        return false;
    *knots = (fid_knots_t){x.count, x.values, y.values};
    return x.count == y.count;
}

static bool read_member(const member_t *member, const fid_value_t *value, fid_arena_t *arena,
                        fid_fit_t *fit)
{
    void *slot = (char *)fit + member->offset;
    switch (member->kind) {
    case CHOICE:
        return read_choice(value, member->choices, slot);
    case NUMBER:
        return read_number(value, slot);
    case NUMBER_OR_NULL:
        return read_number(value, slot) || is(value, FID_VALUE_NULL);
    case LOCATIONS:
        return read_list(value, FID_MAX_LOCATIONS, slot);
    case NODE:
        return read_node(value, fit->locations.count, arena, slot);
    case NODES:
        return read_nodes(value, arena, fit);
    case KNOTS:
        break;
    }
    return read_knots(value, slot);
}

static fid_status_t refuse(const fid_work_t *work, const char *member, const char *complaint,
                           const char *fault)
{
    FID_TRY(fid_work_memory(work));
    work->error->member = member;
    return FID_FAIL(work->error, FID_INVALID_FIT, "fit",
                    "`fit%s%s` %s%s. Send the `fit` of an earlier result, unchanged.",
                    member ? "." : "", member ? member : "", complaint, fault);
}

fid_status_t fid_stored_read(const fid_value_t *tree, const fid_work_t *work, const fid_fit_t **fit)
{
    double version = fid_value_number(tree, "version");
    if (!fid_value_member(tree, "version"))
        return refuse(work, NULL, "is not a stored fit, for it has no `version`", "");
    if (version != 1 && version != VERSION)
        return refuse(work, "version", "is not 1 or 2, the versions that this release reads", "");
    fid_fit_t read = {.version = (int)version, .q_floor = NAN};
    size_t known = 1;
    for (const member_t *member = members; member < members + FID_COUNT_OF(members); member++) {
        if (member->since > read.version)
            continue;
        const fid_value_t *value = fid_value_member(tree, member->name);
        if (!read_member(member, value, work->kept, &read))
            return refuse(work, member->name, value ? "is damaged" : "is missing", "");
        known++;
    }
    if (count_within(tree, FID_VALUE_OBJECT) != known)
        return refuse(work, NULL, "has a member that is no part of a stored fit", "");
    const char *fault = fid_fit_fault(&read);
    if (fault)
        return refuse(work, NULL, "is damaged: ", fault);
    *fit = FID_COPY(work->kept, fid_fit_t, &read, 1);
    return fid_work_memory(work);
}
