/* A method is how each row's distribution is made. */
#ifndef FID_METHOD_H
#define FID_METHOD_H

#include "sets/block.h"

struct fid_method_descriptor {
    fid_needs_t lacks; /* a field that needs any of these is not given */
    bool has_prior;
    bool stands_alone;               /* a row's distribution owes nothing to the other rows */
    double null_band;                /* its default, on the grid */
    fid_score_t lfdr;                /* the column behind that field */
    fid_quadrature_maker_t *plotted; /* the mixtures behind a plot's LFDR; NULL for the limit */

    /* Refuses what does not go with the method. May be NULL. */
    fid_status_t (*check)(const fid_data_t *data, const fid_plan_t *plan, fid_error_t *error);

    /* FID_BIT of each score column that it reads, beside the one for `lfdr`. */
    uint64_t (*columns)(const fid_plan_t *plan);

    /* What needs only the sample and its points. It may run while the paper's mixture is fitted, so
     * it has scratch memory of its own, keeps nothing and words no error. May be NULL. */
    fid_status_t (*learn)(fid_study_t *study);

    /* Runs once for the table or for each group, on any thread, after the paper's mixture is fitted
     * and the common columns are filled. Fills its own columns. */
    fid_status_t (*fit)(fid_study_t *study);

    /* Writes each wanted field that fields.c leaves to the method. The block is gathered, and has
     * its other fields. Allocates nothing. */
    void (*rows)(fid_block_t *block);

    /* For paper.c: the column with the null mass, and the mixtures that are averaged over. */
    fid_score_t mass;
    fid_quadrature_maker_t *averaged;
};

#endif
