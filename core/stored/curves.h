/* The bulk of a stored fit: K's nodes, and the knots of the q-value's curves. */
#ifndef FID_STORED_CURVES_H
#define FID_STORED_CURVES_H

#include "input/fit.h"
#include "support/tree.h"

void fid_nodes_write(const fid_node_t *nodes, size_t count, size_t locations, fid_branch_t object);
/* NULL for the wrong shape, or if memory ran out. */
const fid_node_t *fid_nodes_read(const fid_value_t *value, int version, size_t locations,
                                 fid_arena_t *arena, size_t *count);

void fid_knots_write(const fid_knots_t *knots, fid_branch_t object);
bool fid_knots_read(const fid_value_t *value, fid_knots_t *knots);

#endif
