/* Building trees of values. If memory runs out they do nothing, and the arena says so. */
#ifndef FID_TREE_H
#define FID_TREE_H

#include "support/work.h"

/* An object or an array that may be added to. */
typedef struct {
    fid_arena_t *arena;
    fid_value_t *value;
} fid_branch_t;

fid_branch_t fid_tree_start(fid_arena_t *arena);

/* Names and strings are borrowed, and lists are copied. In an array the name is NULL. */
fid_branch_t fid_put_object(fid_branch_t parent, const char *name);
fid_branch_t fid_put_array(fid_branch_t parent, const char *name);
void fid_put_boolean(fid_branch_t parent, const char *name, bool value);
void fid_put_number(fid_branch_t parent, const char *name, double value); /* NaN is null */
void fid_put_string(fid_branch_t parent, const char *name, const char *value);
void fid_put_numbers(fid_branch_t parent, const char *name, const double *values, size_t count);

/* An object of `estimate`, `lower` and `upper`. */
fid_branch_t fid_put_estimate(fid_branch_t parent, const char *name, fid_estimate_t estimate);

#endif
