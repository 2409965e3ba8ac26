#include "stored_fit.h"

#include "json/scan.h"

enum { VERSION = 1 };

typedef enum { CHOICE, NUMBER, NUMBER_OR_NULL, LOCATIONS, NODE, NODES, KNOTS } member_kind_t;

typedef struct {
    const char *name;
    member_kind_t kind;
    size_t offset;
    const char *const *choices;
} member_t;

#define MEMBER(name, kind, choices)                                                                \
    {                                                                                              \
#name, kind, offsetof(fid_fit_t, name), choices                                            \
    }

/* Nodes come after the locations, which their weights refer to. */
static const member_t members[] = {MEMBER(family, CHOICE, fid_family_names),
                                   MEMBER(alternative, CHOICE, fid_alternative_names),
                                   MEMBER(model, CHOICE, fid_model_names),
                                   MEMBER(n, NUMBER, NULL),
                                   MEMBER(null_value, NUMBER, NULL),
                                   MEMBER(null_mean, NUMBER_OR_NULL, NULL),
                                   MEMBER(null_sd, NUMBER_OR_NULL, NULL),
                                   MEMBER(p_max, NUMBER_OR_NULL, NULL),
                                   MEMBER(limit_level, NUMBER, NULL),
                                   MEMBER(lowest, NUMBER, NULL),
                                   MEMBER(highest, NUMBER, NULL),
                                   MEMBER(locations, LOCATIONS, NULL),
                                   MEMBER(mle, NODE, NULL),
                                   MEMBER(limit, NODE, NULL),
                                   MEMBER(nodes, NODES, NULL),
                                   MEMBER(q_by_lfdr, KNOTS, NULL),
                                   MEMBER(adjusted_by_p, KNOTS, NULL)};

/* ---- Writing ---- */

static void write_node(const fid_node_t *node, size_t location_count, writer_t *out)
{
    double places[FID_MAX_LOCATIONS], weights[FID_MAX_LOCATIONS];
    size_t count = 0;
    for (size_t i = 0; i < location_count; i++)
        if (node->weights[i] != 0) {
            places[count] = (double)i;
            weights[count++] = node->weights[i];
        }
    if (isinf(node->logit_pi0))
        put_string_member(out, '{', "logit_pi0", node->logit_pi0 < 0 ? "minimum" : "maximum");
    else
        put_number_member(out, '{', "logit_pi0", node->logit_pi0);
    put_number_member(out, ',', "root", node->root);
    put_number_member(out, ',', "slope", node->slope);
    put_numbers_member(out, ',', "at", (fid_list_t){places, count});
    put_numbers_member(out, ',', "weights", (fid_list_t){weights, count});
    put_char(out, '}');
}

static void write_nodes(const fid_fit_t *fit, writer_t *out)
{
    put_char(out, '[');
    for (size_t i = 0; i < fit->node_count; i++) {
        if (i)
            put_char(out, ',');
        write_node(&fit->nodes[i], fit->locations.count, out);
    }
    put_char(out, ']');
}

static void write_knots(const fid_knots_t *knots, writer_t *out)
{
    put_numbers_member(out, '{', "x", (fid_list_t){knots->x, knots->count});
    put_numbers_member(out, ',', "y", (fid_list_t){knots->y, knots->count});
    put_char(out, '}');
}

void stored_fit_write(const fid_fit_t *fit, writer_t *out)
{
    put_number_member(out, '{', "version", VERSION);
    for (const member_t *member = members; member < members + COUNT_OF(members); member++) {
        const void *slot = (const char *)fit + member->offset;
        put_key(out, ',', member->name);
        if (member->kind == CHOICE)
            put_string(out, text_of(member->choices[*(const int *)slot]));
        else if (member->kind == LOCATIONS)
            put_numbers(out, fit->locations);
        else if (member->kind == NODE)
            write_node(slot, fit->locations.count, out);
        else if (member->kind == NODES)
            write_nodes(fit, out);
        else if (member->kind == KNOTS)
            write_knots(slot, out);
        else
            put_number(out, *(const double *)slot);
    }
    put_char(out, '}');
}

/* ---- Reading: a function that returns false without a reason has met the wrong shape ---- */

static bool read_number(const json_t *value, double *number)
{
    *number = json_is_number(value) ? json_number_value(value) : NAN;
    return json_is_number(value);
}

/* A bare number is a list of one, as R's jsonlite writes it. */
static bool read_list(const json_t *value, size_t most, arena_t *arena, fid_list_t *list)
{
    size_t count = json_is_array(value) ? json_array_size(value) : 1;
    double *values = count <= most ? arena_allocate(arena, count * sizeof *values) : NULL;
    *list = (fid_list_t){values, count};
    for (size_t i = 0; values && i < count; i++)
        if (!read_number(json_is_array(value) ? json_array_get(value, i) : value, &values[i]))
            return false;
    return values != NULL;
}

static bool read_logit(const json_t *value, double *logit)
{
    if (!json_is_string(value))
        return read_number(value, logit);
    *logit = text_is(json_text(value), "minimum") ? -INFINITY : INFINITY;
    return *logit < 0 || text_is(json_text(value), "maximum");
}

static bool read_weights(const json_t *node, size_t location_count, arena_t *arena, double *weights)
{
    fid_list_t places, sparse;
    if (!read_list(json_object_get(node, "at"), location_count, arena, &places) ||
        !read_list(json_object_get(node, "weights"), location_count, arena, &sparse) ||
        places.count != sparse.count)
        return false;
    memset(weights, 0, location_count * sizeof *weights);
    for (size_t i = 0; i < places.count; i++) {
        double place = places.values[i], before = i ? places.values[i - 1] : -1;
        if (place <= before || place >= (double)location_count || place != floor(place))
            return false;
        weights[(size_t)place] = sparse.values[i];
    }
    return true;
}

static bool read_node(const json_t *value, size_t location_count, arena_t *arena, fid_node_t *node)
{
    double *weights = arena_allocate(arena, location_count * sizeof *weights);
    node->weights = weights;
    return weights && json_object_size(value) == 5 &&
           read_logit(json_object_get(value, "logit_pi0"), &node->logit_pi0) &&
           read_number(json_object_get(value, "root"), &node->root) &&
           read_number(json_object_get(value, "slope"), &node->slope) &&
           read_weights(value, location_count, arena, weights);
}

static bool read_nodes(const json_t *value, arena_t *arena, fid_fit_t *fit)
{
    fit->node_count = json_array_size(value);
    if (!json_is_array(value) || fit->node_count > FID_MAX_NODES)
        return false;
    fid_node_t *nodes = arena_allocate(arena, fit->node_count * sizeof *nodes);
    fit->nodes = nodes;
    for (size_t i = 0; nodes && i < fit->node_count; i++)
        if (!read_node(json_array_get(value, i), fit->locations.count, arena, &nodes[i]))
            return false;
    return nodes != NULL;
}

static bool read_knots(const json_t *value, arena_t *arena, fid_knots_t *knots)
{
    fid_list_t x, y;
    if (json_object_size(value) != 2 ||
        !read_list(json_object_get(value, "x"), FID_MAX_KNOTS, arena, &x) ||
        !read_list(json_object_get(value, "y"), FID_MAX_KNOTS, arena, &y))
        return false;
    *knots = (fid_knots_t){x.count, x.values, y.values};
    return x.count == y.count;
}

static bool read_member(const member_t *member, const json_t *value, arena_t *arena, fid_fit_t *fit)
{
    void *slot = (char *)fit + member->offset;
    switch (member->kind) {
    case CHOICE:
        *(int *)slot = json_is_string(value) ? text_find(json_text(value), member->choices) : -1;
        return *(int *)slot >= 0;
    case NUMBER:
        return read_number(value, slot);
    case NUMBER_OR_NULL:
        return read_number(value, slot) || json_is_null(value);
    case LOCATIONS:
        return read_list(value, FID_MAX_LOCATIONS, arena, slot);
    case NODE:
        return read_node(value, fit->locations.count, arena, slot);
    case NODES:
        return read_nodes(value, arena, fit);
    case KNOTS:
        break;
    }
    return read_knots(value, arena, slot);
}

static bool refuse_fit(scope_t *scope, const char *member, const char *complaint)
{
    refuse(scope, 422, "invalid_fit",
           "`fit%s%s` %s. Send the `fit` member of a reply from /v1/fit, unchanged.",
           member ? "." : "", member ? member : "", complaint);
    refusal_at_key(scope, text_of("fit"));
    return member && refusal_at_key(scope, text_of(member));
}

bool stored_fit_read(const json_t *value, arena_t *arena, const fid_fit_t **fit)
{
    const json_t *version = json_object_get(value, "version");
    if (!version)
        return refuse_fit(arena->scope, NULL, "is not a stored fit, for it has no `version`");
    if (json_number_value(version) != VERSION)
        return refuse_fit(arena->scope, "version", "is not 1, the version that this server reads");
    fid_fit_t *read = arena_allocate(arena, sizeof *read);
    if (!read)
        return false;
    *read = (fid_fit_t){0};
    for (const member_t *member = members; member < members + COUNT_OF(members); member++) {
        const json_t *item = json_object_get(value, member->name);
        if (!read_member(member, item, arena, read))
            return refuse_fit(arena->scope, member->name, item ? "is damaged" : "is missing");
    }
    *fit = read;
    return json_object_size(value) == 1 + COUNT_OF(members) ||
           refuse_fit(arena->scope, NULL, "has a member that is no part of a stored fit");
}

bool stored_fit_parse(text_t json, arena_t *arena, const fid_fit_t **fit)
{
    scanner_t scanner = {.scope = arena->scope,
                         .at = json.bytes,
                         .end = text_end(json),
                         .last = true,
                         .scratch.scope = arena->scope};
    const json_t *value;
    bool is_json = scan_tree(&scanner, arena, &value) == STEP_DONE && !scan_blanks(&scanner);
    arena_free(&scanner.scratch);
    return is_json ? stored_fit_read(value, arena, fit)
                   : refuse_fit(arena->scope, NULL, "is not valid JSON");
}
