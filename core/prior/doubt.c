/* A stored fit does not hold H. Its rows are stood in for by those that the prior itself expects,
 * which gives the expected information in place of the observed. */
#include "prior/doubt.h"

#include "maths/cholesky.h"
#include "maths/vector.h"

#include <string.h>

enum { SIDE_STEPS = 32, STEPS = 2 * SIDE_STEPS + 1 };

/* Rows at t = 4 sinh(k / 8), which are 0.5 apart in the middle and reach 100. */
static fid_status_t expect_rows(const fid_learnt_t *learnt, const fid_work_t *work,
                                fid_counting_t *problem)
{
    const fid_prior_t *prior = &learnt->model.prior;
    size_t size = prior->components.count, rows = learnt->classes.count * STEPS;
    double *likelihood = FID_TAKE(work->scratch, double, rows *size);
    double *weight = FID_TAKE(work->scratch, double, rows), total = 0;
    FID_TRY(fid_work_memory(work));
    for (size_t i = 0; i < rows; i++) {
        double place = ((double)(i % STEPS) - SIDE_STEPS) / 8;
        fid_row_t row = {4 * sinh(place), learnt->classes.log_se[i / STEPS], INFINITY};
        double *terms = likelihood + i * size, density = 0;
        fid_prior_likelihood(prior, row, exp(fid_prior_log_precision(prior, row.log_se)), terms);
        for (size_t j = 0; j < size; j++) {
            density += terms[j] * fid_prior_evidence(prior, j);
            terms[j] += 1e-140; /* so that a row that nothing explains has shares */
        }
        total += weight[i] = learnt->classes.share[i / STEPS] * density * cosh(place);
    }
    for (size_t i = 0; i < rows; i++)
        weight[i] *= learnt->bins.total / fid_max(total, 1e-200);
    *problem = (fid_counting_t){
        rows, size, likelihood, weight, prior->components.pseudo_count, learnt->bins.total};
    return FID_OK;
}

fid_status_t fid_doubt_init(fid_doubt_t *doubt, const fid_learnt_t *learnt, const fid_work_t *work)
{
    const fid_prior_model_t *model = &learnt->model;
    size_t size = model->prior.components.count;
    *doubt = (fid_doubt_t){size, FID_TAKE(work->scratch, double, size *size)};
    FID_TRY(fid_work_memory(work));
    if (learnt->bins.count > 0) {
        fid_counts_information(&model->problem, model->counts, doubt->factors);
        return FID_OK;
    }
    fid_counting_t expected;
    FID_TRY(expect_rows(learnt, work, &expected));
    fid_counts_information(&expected, model->prior.weight, doubt->factors);
    return FID_OK;
}

/* With H = L D L', that is the sum of (L^-1 d)^2 / D. */
FID_VECTORISED void fid_doubt_variances(const fid_doubt_t *doubt, double *slopes, size_t count,
                                        double *variances)
{
    fid_fill(variances, count, 0);
    for (size_t j = 0; j < doubt->size; j++) {
        const double *factors = doubt->factors + j * doubt->size;
        double *solved = slopes + j * count;
        for (size_t k = 0; k < j; k++)
            fid_add_scaled(solved, -factors[k], slopes + k * count, count);
        for (size_t i = 0; i < count; i++)
            variances[i] += factors[j] * solved[i] * solved[i];
    }
}

double fid_doubt_bias(const fid_doubt_t *doubt, const fid_prior_t *prior, const double *slopes)
{
    double solved[FID_MAX_COMPONENTS];
    memcpy(solved, prior->components.pseudo_count, doubt->size * sizeof *solved);
    fid_cholesky_solve(doubt->factors, doubt->size, solved);
    return fid_dot(slopes, solved, doubt->size);
}

FID_VECTORISED void fid_doubt_means(const fid_doubt_t *doubt, const fid_prior_t *prior,
                                    double *values, size_t count, double *means, double *variances)
{
    double total = 1e-300;
    for (size_t j = 0; j < doubt->size; j++)
        total += fid_prior_evidence(prior, j);
    fid_fill(means, count, 0);
    for (size_t j = 0; j < doubt->size; j++)
        fid_add_scaled(means, fid_prior_evidence(prior, j) / total, values + j * count, count);
    for (size_t j = 0; j < doubt->size; j++) {
        double share = fid_prior_evidence(prior, j) / total;
        for (size_t i = 0; i < count; i++)
            values[j * count + i] = share * (values[j * count + i] - means[i]);
    }
    fid_doubt_variances(doubt, values, count, variances);
}
