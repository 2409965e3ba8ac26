#include "stored/format.h"

#include "stored/curves.h"
#include "stored/soundness.h"
#include "stored/values.h"

enum { VERSION = 2 };

static const char *const model_names[] = {"grid", "known", "free", NULL};

typedef enum { CHOICE, NUMBER, NUMBER_OR_NULL, LOCATIONS, NODE, NODES, KNOTS, PRIOR } member_kind_t;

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
    {MEMBER(kind), CHOICE, 2, fid_kind_names},
    {MEMBER(dimension), NUMBER, 2, NULL},
    {MEMBER(prior), PRIOR, 2, NULL},
};

#define OF_PRIOR(name) #name, offsetof(fid_stored_prior_t, name)

static const struct {
    const char *name;
    size_t offset;
    size_t most; /* numbers in a list; 0 for a single one */
} prior_members[] = {
    {OF_PRIOR(rows), 0},
    {OF_PRIOR(log_typical_se), 0},
    {OF_PRIOR(lowest_log_se), 0},
    {OF_PRIOR(highest_log_se), 0},
    {OF_PRIOR(se_power), 0},
    {OF_PRIOR(noise), 0},
    {OF_PRIOR(shift), 0},
    {OF_PRIOR(shift_chance), 0},
    {OF_PRIOR(finest), 0},
    {OF_PRIOR(step), 0},
    {OF_PRIOR(large_factor), 0},
    {OF_PRIOR(weights), FID_MAX_COMPONENTS},
    {OF_PRIOR(class_log_se), FID_MAX_SE_CLASSES},
    {OF_PRIOR(class_share), FID_MAX_SE_CLASSES},
};

/* ---- Writing ---- */

static void write_prior(const fid_stored_prior_t *prior, fid_branch_t object)
{
    for (size_t i = 0; i < FID_COUNT_OF(prior_members); i++) {
        const void *slot = (const char *)prior + prior_members[i].offset;
        const fid_list_t *list = slot;
        if (prior_members[i].most > 0)
            fid_put_rounded(object, prior_members[i].name, list->values, list->count, 7);
        else
            fid_put_number(object, prior_members[i].name, *(const double *)slot);
    }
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
            fid_nodes_write(slot, 1, fit->locations.count, fid_put_object(object, member->name));
        else if (member->kind == NODES)
            fid_nodes_write(fit->nodes, fit->node_count, fit->locations.count,
                            fid_put_object(object, member->name));
        else if (member->kind == KNOTS)
            fid_knots_write(slot, fid_put_object(object, member->name));
        else if (member->kind == PRIOR && fit->prior.weights.count > 0)
            write_prior(slot, fid_put_object(object, member->name));
        else if (member->kind == PRIOR)
            fid_put_number(object, member->name, NAN);
        else
            fid_put_number(object, member->name, *(const double *)slot);
    }
}

/* ---- Reading: false means the wrong shape, or no memory. A value may be NULL. ---- */

static bool read_prior(const fid_value_t *object, fid_stored_prior_t *prior)
{
    for (size_t i = 0; i < FID_COUNT_OF(prior_members); i++) {
        const fid_value_t *value = fid_value_member(object, prior_members[i].name);
        void *slot = (char *)prior + prior_members[i].offset;
        if (prior_members[i].most > 0 ? !fid_read_list(value, prior_members[i].most, slot)
                                      : !fid_read_number(value, slot))
            return false;
    }
    return fid_value_count(object, FID_VALUE_OBJECT) == FID_COUNT_OF(prior_members) &&
           prior->weights.count > 0;
}

static bool read_nodes(const member_t *member, const fid_value_t *value, fid_arena_t *arena,
                       fid_fit_t *fit)
{
    size_t count = 0;
    const fid_node_t *nodes =
        fid_nodes_read(value, fit->version, fit->locations.count, arena, &count);
    if (member->kind == NODES) {
        fit->nodes = nodes;
        fit->node_count = count;
    } else if (nodes && count == 1) {
        *(fid_node_t *)((char *)fit + member->offset) = *nodes;
    }
    return nodes && (member->kind == NODES || count == 1);
}

static bool read_member(const member_t *member, const fid_value_t *value, fid_arena_t *arena,
                        fid_fit_t *fit)
{
    void *slot = (char *)fit + member->offset;
    switch (member->kind) {
    case CHOICE:
        return fid_read_choice(value, member->choices, slot);
    case NUMBER:
        return fid_read_number(value, slot);
    case NUMBER_OR_NULL:
        return fid_read_number(value, slot) || fid_value_is(value, FID_VALUE_NULL);
    case LOCATIONS:
        return fid_read_list(value, FID_MAX_LOCATIONS, slot);
    case NODE:
    case NODES:
        return read_nodes(member, value, arena, fit);
    case PRIOR:
        return fid_value_is(value, FID_VALUE_NULL) || read_prior(value, slot);
    case KNOTS:
        break;
    }
    return fid_knots_read(value, slot);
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
    if (fid_value_count(tree, FID_VALUE_OBJECT) != known)
        return refuse(work, NULL, "has a member that is no part of a stored fit", "");
    const char *fault = fid_fit_fault(&read);
    if (fault)
        return refuse(work, NULL, "is damaged: ", fault);
    *fit = FID_COPY(work->kept, fid_fit_t, &read, 1);
    return fid_work_memory(work);
}
