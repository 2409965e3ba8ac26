/* A node's weights are mostly 0, so only the others are kept, with their places in `at`. Version 1
 * has an object for each node. Version 2 has one list for each member, with every node's weights
 * end to end and their numbers in `sizes`, which is several times quicker to read. */
#include "stored/curves.h"

#include "stored/values.h"

/* Stands for an infinite logit, which JSON cannot hold. */
#define END_LOGIT 1000.0

enum { LOGIT, ROOT, SLOPE, SIZES, AT, WEIGHTS, LISTS };
static const char *const list_names[LISTS] = {"logit_pi0", "root", "slope",
                                              "sizes",     "at",   "weights"};

void fid_nodes_write(const fid_node_t *nodes, size_t count, size_t locations, fid_branch_t object)
{
    size_t kept = 0;
    for (size_t k = 0; k < count; k++)
        for (size_t j = 0; j < locations; j++)
            kept += nodes[k].weights[j] != 0;
    double *lists[LISTS];
    for (int list = 0; list < LISTS; list++)
        lists[list] = FID_ZEROED(object.arena, double, list < AT ? count : kept);
    if (object.arena->failed)
        return;
    for (size_t k = 0, next = 0; k < count; k++) {
        lists[LOGIT][k] = fmax(fmin(fid_rounded(nodes[k].logit_pi0, 12), END_LOGIT), -END_LOGIT);
        lists[ROOT][k] = fid_rounded(nodes[k].root, 9);
        lists[SLOPE][k] = fid_rounded(nodes[k].slope, 9);
        for (size_t j = 0; j < locations; j++) {
            if (nodes[k].weights[j] != 0) {
                lists[SIZES][k]++;
                lists[AT][next] = (double)j;
                lists[WEIGHTS][next++] = fid_rounded(nodes[k].weights[j], 9);
            }
        }
    }
    for (int list = 0; list < LISTS; list++)
        fid_put_numbers(object, list_names[list], lists[list], list < AT ? count : kept);
}

static const double *spread_weights(const double *places, const double *sparse, size_t count,
                                    size_t locations, fid_arena_t *arena)
{
    double *weights = FID_ZEROED(arena, double, locations);
    for (size_t i = 0; weights && i < count; i++) {
        double place = places[i], before = i > 0 ? places[i - 1] : -1;
        if (!(place > before && place < (double)locations && place == floor(place)))
            return NULL;
        weights[(size_t)place] = sparse[i];
    }
    return weights;
}

static const fid_node_t *read_lists(const fid_value_t *value, size_t locations, fid_arena_t *arena,
                                    size_t *count)
{
    fid_list_t lists[LISTS];
    for (int list = 0; list < LISTS; list++)
        if (!fid_read_list(fid_value_member(value, list_names[list]),
                           FID_MAX_NODES * (list < AT ? 1 : locations), &lists[list]) ||
            lists[list].count != lists[list < AT ? LOGIT : AT].count)
            return NULL;
    *count = lists[LOGIT].count;
    fid_node_t *nodes = FID_TAKE(arena, fid_node_t, *count);
    size_t next = 0;
    for (size_t k = 0; nodes && k < *count; k++) {
        double size = lists[SIZES].values[k], logit = lists[LOGIT].values[k];
        if (!(size >= 1 && size <= (double)(lists[AT].count - next) && size == floor(size)))
            return NULL;
        nodes[k] =
            (fid_node_t){fabs(logit) == END_LOGIT ? logit * INFINITY : logit, lists[ROOT].values[k],
                         lists[SLOPE].values[k],
                         spread_weights(lists[AT].values + next, lists[WEIGHTS].values + next,
                                        (size_t)size, locations, arena)};
        if (!nodes[k].weights)
            return NULL;
        next += (size_t)size;
    }
    return next == lists[AT].count && fid_value_count(value, FID_VALUE_OBJECT) == LISTS ? nodes
                                                                                        : NULL;
}

static bool read_object(const fid_value_t *value, size_t locations, fid_arena_t *arena,
                        fid_node_t *node)
{
    static const char *const ends[] = {"minimum", "maximum", NULL};
    const fid_value_t *logit = fid_value_member(value, "logit_pi0");
    fid_list_t places, sparse;
    int end = 0;
    if (fid_read_choice(logit, ends, &end))
        node->logit_pi0 = end ? INFINITY : -INFINITY;
    else if (!fid_read_number(logit, &node->logit_pi0))
        return false;
    if (fid_value_count(value, FID_VALUE_OBJECT) != 5 ||
        !fid_read_number(fid_value_member(value, "root"), &node->root) ||
        !fid_read_number(fid_value_member(value, "slope"), &node->slope) ||
        !fid_read_list(fid_value_member(value, "at"), locations, &places) ||
        !fid_read_list(fid_value_member(value, "weights"), locations, &sparse) ||
        places.count != sparse.count)
        return false;
    node->weights = spread_weights(places.values, sparse.values, places.count, locations, arena);
    return node->weights != NULL;
}

const fid_node_t *fid_nodes_read(const fid_value_t *value, int version, size_t locations,
                                 fid_arena_t *arena, size_t *count)
{
    if (version > 1)
        return read_lists(value, locations, arena, count);
    bool is_array = fid_value_is(value, FID_VALUE_ARRAY);
    *count = is_array ? fid_value_count(value, FID_VALUE_ARRAY) : 1;
    fid_node_t *nodes = *count <= FID_MAX_NODES ? FID_TAKE(arena, fid_node_t, *count) : NULL;
    const fid_value_t *item = is_array ? value->first : value;
    for (size_t k = 0; nodes && k < *count; k++, item = item->next)
        if (!read_object(item, locations, arena, &nodes[k]))
            return NULL;
    return nodes;
}

/* Knots that rounding brings together keep the later, more cautious value. */
void fid_knots_write(const fid_knots_t *knots, fid_branch_t object)
{
    double *x = FID_TAKE(object.arena, double, 2 * knots->count);
    size_t kept = 0;
    for (size_t k = 0; x && k < knots->count; k++) {
        /* LFDRs crowd together near 1. */
        double rounded = knots->x[k] < 0.999 ? fid_rounded(knots->x[k], 9) : knots->x[k];
        kept -= kept > 0 && rounded <= x[kept - 1];
        x[kept] = rounded;
        x[knots->count + kept++] = fid_rounded(knots->y[k], 6);
    }
    if (!x)
        return;
    fid_put_numbers(object, "x", x, kept);
    fid_put_numbers(object, "y", x + knots->count, kept);
}

bool fid_knots_read(const fid_value_t *value, fid_knots_t *knots)
{
    fid_list_t x, y;
    if (fid_value_count(value, FID_VALUE_OBJECT) != 2 ||
        !fid_read_list(fid_value_member(value, "x"), FID_MAX_KNOTS, &x) ||
        !fid_read_list(fid_value_member(value, "y"), FID_MAX_KNOTS, &y))
        return false;
    *knots = (fid_knots_t){x.count, x.values, y.values};
    return x.count == y.count;
}
