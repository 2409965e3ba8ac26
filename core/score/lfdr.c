/* Every LFDR is a smooth function of the position, so its logit is tabulated and each row costs a
 * look-up, however many components and nodes there are. */
#include "score/scoring.h"

#include "score/matrix.h"

typedef struct {
    const fid_study_t *study;
    fid_surface_t table;
    void (*finish)(double *, size_t);
    double *out;
} lookup_t;

typedef struct {
    const fid_basis_t *basis;
    fid_quadrature_t quadrature;
} average_t;

static void look_up_block(const void *context, size_t first, size_t count)
{
    const lookup_t *lookup = context;
    double position[FID_BLOCK], spare[FID_BLOCK];
    const double *df = fid_sample_block(lookup->study->sample, &lookup->study->mixture->kernel,
                                        first, count, position, spare);
    fid_surface_block(&lookup->table, position, df, count, lookup->out + first);
    if (lookup->finish)
        lookup->finish(lookup->out + first, count);
}

/* The logit bends most where two far-apart components trade places. */
static double table_step(const fid_mixture_t *mixture, fid_span_t span)
{
    const fid_basis_t *basis = &mixture->basis;
    if (mixture->fit.model == FID_MODEL_GRID)
        return span.df_low < span.df_high ? 1.0 / 12 : 1.0 / 32;
    double range = fid_max(basis->locations[basis->count - 1], 0) - fid_min(basis->locations[0], 0);
    return 1 / (64 * ceil(fid_max(range, 1) / 6));
}

/* A power of 2 that all but one row in 50 have their df below. */
static double usual_df_bound(const fid_sample_t *sample)
{
    enum { OCTAVES = 16 };
    size_t rows[OCTAVES] = {0}, above = 0;
    for (size_t row = 0; row < sample->rows; row++)
        if (!isnan(sample->z[row]))
            rows[(int)fid_clamp(logb(sample->df.values[row]), 0, OCTAVES - 1)]++;
    int octave = OCTAVES - 1;
    while (octave > 0 && 50 * (above += rows[octave]) < sample->used)
        octave--;
    return fid_max(ldexp(2, octave), 2 * sample->span.df_low);
}

fid_status_t fid_score_smooth(const fid_study_t *study, fid_smooth_t *function, const void *context,
                              void (*finish)(double *, size_t), double *out)
{
    const fid_mixture_t *mixture = study->mixture;
    lookup_t lookup = {.study = study, .finish = finish};
    lookup.out = out;
    lookup.table =
        (fid_surface_t){.exact = function,
                        .context = context,
                        .step = table_step(mixture, study->sample->span),
                        .log_df_step = mixture->fit.model == FID_MODEL_GRID ? 0.25 : 0.0625};
    /* A few outliers are cheaper to work out one by one than to cover. */
    fid_span_t span = study->sample->span;
    if (!mixture->kernel.family->has_sign && span.df_low < span.df_high) {
        span.df_high = fid_min(span.df_high, usual_df_bound(study->sample));
        lookup.table.log_df_step /= 1 + 2 * sqrt(span.df_high); /* df moves the null itself */
    }
    double reach = mixture->kernel.family->typical_position(0, span.df_high) +
                   fid_clamp((double)span.uses * lookup.table.step / 16, 5, 256);
    span.low = fid_max(span.low, -reach);
    span.high = fid_min(span.high, reach);
    FID_TRY(fid_surface_tabulate(&lookup.table, span, study->work->scratch, study->work->host));
    return fid_work_blocks(study->work, study->sample->rows, look_up_block, &lookup);
}

static void mean_logit(const void *context, const double *position, const double *df, size_t count,
                       double *out)
{
    const average_t *average = context;
    fid_matrix_t matrix;
    for (size_t first = 0; first < count; first += FID_MATRIX_ROWS) {
        fid_matrix_load(&matrix, average->basis, position + first, df + first, count - first);
        fid_matrix_mean_logit(&matrix, average->quadrature, out + first);
    }
}

/* A lone node with only the locations that it uses, which is quicker, and the same to the last bit
 * whichever other nodes the fit has. */
typedef struct {
    fid_basis_t basis;
    double weights[FID_MAX_LOCATIONS];
    fid_node_t node;
    fid_mixing_t mixing;
} lone_node_t;

static average_t isolate(const fid_basis_t *basis, const fid_node_t *node, lone_node_t *lone)
{
    size_t used = 0;
    for (size_t j = 0; j < basis->count; j++) {
        lone->basis.locations[used] = basis->locations[j];
        lone->basis.log_kept[used] = basis->log_kept[j];
        lone->weights[used] = node->weights[j];
        used += node->weights[j] > 0;
    }
    lone->basis.kernel = basis->kernel;
    lone->basis.count = used;
    lone->node = *node;
    lone->node.weights = lone->weights;
    lone->mixing = fid_mixing_of(&lone->node);
    return (average_t){&lone->basis, {1, &lone->mixing}};
}

fid_status_t fid_score_lfdr(const fid_study_t *study, fid_quadrature_t quadrature, double *out)
{
    average_t average = {&study->mixture->basis, quadrature};
    lone_node_t lone;
    if (quadrature.count == 1 && quadrature.mixings->nodes[0] == quadrature.mixings->nodes[1])
        average = isolate(average.basis, quadrature.mixings->nodes[0], &lone);
    FID_TRY(fid_score_smooth(study, mean_logit, &average, fid_logistic_each, out));
    for (size_t row = 0; study->novel_odds && row < study->sample->rows; row++)
        out[row] = fid_with_novelty(study, row, out[row]);
    return FID_OK;
}
