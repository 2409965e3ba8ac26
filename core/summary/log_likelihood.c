/* The log-likelihood of the statistics, summed over the rows themselves. Bins keep its differences
 * well but not its level. The ratio to the null is smooth and comes from a table; the null's own
 * density may be singular at zero, and does not. */
#include "summary/summary.h"

#include "score/matrix.h"
#include "score/scoring.h"

static double null_log_likelihood(const fid_sample_t *sample, const fid_kernel_t *kernel,
                                  const fid_host_t *host)
{
    double sum = 0;
    for (size_t first = 0; first < sample->rows && !fid_host_cancelled(host); first += FID_BLOCK) {
        size_t count = fid_min_size(FID_BLOCK, sample->rows - first), used = 0;
        double position[FID_BLOCK], df[FID_BLOCK], weight[FID_BLOCK], terms[FID_BLOCK];
        const double *all_df = fid_sample_block(sample, kernel, first, count, position, terms);
        for (size_t i = 0; i < count; i++) {
            position[used] = position[i];
            df[used] = all_df[i];
            weight[used] = fid_column_at(sample->weight, first + i, 1);
            used += isnan(position[i]) ? 0 : 1;
        }
        fid_kernel_log_density(kernel, 0, fid_kernel_log_kept(kernel, 0), position, df, used,
                               terms);
        for (size_t i = 0; kernel->family->has_df && i < used; i++)
            terms[i] -= kernel->family->log_stretch(position[i], df[i]);
        sum += fid_dot(weight, terms, used);
    }
    return sum;
}

static void log_ratio(const void *context, const double *position, const double *df, size_t count,
                      double *out)
{
    const fid_mixture_t *mixture = context;
    fid_mixing_t best = fid_mixing_of(&mixture->fit.mle);
    fid_matrix_t matrix;
    for (size_t first = 0; first < count; first += FID_MATRIX_ROWS) {
        size_t rows =
            fid_matrix_load(&matrix, &mixture->basis, position + first, df + first, count - first);
        fid_matrix_density(&matrix, &best, out + first);
        fid_log_each(out + first, rows);
        fid_add_scaled(out + first, -1, matrix.densities.log_null, rows);
    }
}

/* The log of the chance that a test falls short of the cut. */
static double log_unseen(const fid_mixture_t *mixture)
{
    const fid_kernel_t *kernel = &mixture->kernel;
    double ratio = 0, null = 0;
    log_ratio(mixture, &kernel->unseen, &kernel->df, 1, &ratio);
    fid_kernel_log_density(kernel, 0, fid_kernel_log_kept(kernel, 0), &kernel->unseen, &kernel->df,
                           1, &null);
    return ratio + null;
}

fid_status_t fid_summarise_log_likelihood(const fid_study_t *study, fid_branch_t findings)
{
    const fid_mixture_t *mixture = study->mixture;
    const fid_work_t *work = study->work;
    const fid_sample_t *sample = study->sample;
    double *ratio = FID_TAKE(work->scratch, double, sample->rows);
    FID_TRY(fid_work_memory(work));
    FID_TRY(fid_score_smooth(study, log_ratio, mixture, NULL, ratio));
    double total = null_log_likelihood(sample, &mixture->kernel, work->host);
    FID_TRY(fid_work_time(work));
    for (size_t row = 0; row < sample->rows; row++)
        total += isnan(sample->z[row]) ? 0 : ratio[row] * fid_column_at(sample->weight, row, 1);
    if (mixture->kernel.censored > 0)
        total += mixture->kernel.censored * log_unseen(mixture);
    fid_put_number(findings, "log_likelihood", total);
    return FID_OK;
}
