/* Between two nodes the signed root is a monotone Hermite cubic in logit pi0, and (1 - pi0) w is
 * linear in pi0. The two gaps that reach 0 and 1 are endless in logit pi0 but hold little mass;
 * there the root is linear in pi0, or in its square root if the estimate is at that end. */
#include "fit/confidence.h"

#include "maths/gauss.h"
#include "maths/normal.h"
#include "maths/root.h"
#include "maths/scalar.h"
#include "maths/vector.h"

typedef struct {
    const fid_node_t *left, *right;
    fid_split_t from, to;
    double width, cubic[4]; /* in t, from 0 to 1 */
} gap_t;

static fid_split_t split_of_odds(double odds_against)
{
    double pi0 = 1 / (1 + odds_against);
    return (fid_split_t){pi0, odds_against < 1 ? odds_against * pi0 : 1 - pi0};
}

fid_split_t fid_split_of(double logit_pi0)
{
    return split_of_odds(exp(-logit_pi0));
}

fid_mixing_t fid_mixing_of(const fid_node_t *node)
{
    fid_split_t split = fid_split_of(node->logit_pi0);
    return (fid_mixing_t){1, split.pi0, {node, node}, {split.rest, 0}};
}

static gap_t gap_after(const fid_node_t *left, fid_split_t from)
{
    const fid_node_t *right = left + 1;
    gap_t gap = {
        left, right, from, fid_split_of(right->logit_pi0), right->logit_pi0 - left->logit_pi0, {0}};
    if (isinf(gap.width))
        return gap;
    /* Slopes up to three times the chord's keep a cubic monotone (Fritsch and Carlson 1980). */
    double rise = right->root - left->root;
    double start = fid_min(left->slope * gap.width, 3 * rise);
    double end = fid_min(right->slope * gap.width, 3 * rise);
    gap.cubic[0] = left->root;
    gap.cubic[1] = start;
    gap.cubic[2] = 3 * rise - 2 * start - end;
    gap.cubic[3] = start + end - 2 * rise;
    return gap;
}

static double root_at(const void *context, double t)
{
    const double *c = ((const gap_t *)context)->cubic;
    return c[0] + t * (c[1] + t * (c[2] + t * c[3]));
}

static double root_slope_at(const gap_t *gap, double t)
{
    return gap->cubic[1] + t * (2 * gap->cubic[2] + 3 * t * gap->cubic[3]);
}

static fid_mixing_t mixing_at(const gap_t *gap, fid_split_t at, double mass)
{
    bool high = at.pi0 > 0.5;
    double gone = fid_max(high ? gap->from.rest - at.rest : at.pi0 - gap->from.pi0, 0);
    double left = fid_max(high ? at.rest - gap->to.rest : gap->to.pi0 - at.pi0, 0);
    double scale = 1 / (gone + left);
    return (fid_mixing_t){mass,
                          at.pi0,
                          {gap->left, gap->right},
                          {gap->from.rest * (left * scale), gap->to.rest * (gone * scale)}};
}

/* In an endless gap, where the root has made this share of its rise. */
static fid_split_t split_near_end(const gap_t *gap, double share)
{
    if (isinf(gap->left->logit_pi0)) {
        double pi0 = gap->to.pi0 * (gap->left->root == 0 ? share * share : share);
        return (fid_split_t){pi0, fid_max(1 - pi0, gap->to.rest)};
    }
    double rest = gap->from.rest * (1 - share) * (gap->right->root == 0 ? 1 - share : 1);
    return (fid_split_t){fid_max(1 - rest, gap->from.pi0), rest};
}

fid_mixing_t fid_confidence_quantile(const fid_fit_t *fit, double root)
{
    const fid_node_t *left = fit->nodes, *last = fit->nodes + fit->node_count - 1;
    if (root >= last->root || root <= left->root)
        return fid_mixing_of(root >= last->root ? last : left);
    while (left[1].root <= root)
        left++;
    if (left->root == root && root != 0)
        return fid_mixing_of(left);
    gap_t gap = gap_after(left, fid_split_of(left->logit_pi0));
    if (isinf(gap.width))
        return mixing_at(
            &gap, split_near_end(&gap, (root - left->root) / (left[1].root - left->root)), 1);
    gap.cubic[0] -= root;
    return mixing_at(
        &gap, fid_split_of(left->logit_pi0 + gap.width * fid_root(root_at, &gap, 0, 1, 1e-9)), 1);
}

/* Gauss points, with their masses scaled to the gap's exact one. Returns how many. */
static size_t fill_gap(const gap_t *gap, double mass, fid_mixing_t *mixings)
{
    if (isinf(gap->width)) {
        mixings[0] = mixing_at(gap, split_near_end(gap, 0.5), mass);
        return 1;
    }
    double powers[2 * FID_GAUSS_POINTS], *odds = powers, *density = powers + FID_GAUSS_POINTS;
    double nearest = fid_clamp(0, gap->left->root, gap->right->root), sum = 0;
    for (size_t k = 0; k < FID_GAUSS_POINTS; k++) {
        double root = root_at(gap, fid_gauss_nodes[k]);
        odds[k] = -(gap->left->logit_pi0 + gap->width * fid_gauss_nodes[k]);
        density[k] = fid_clamp((nearest - root) * (nearest + root) / 2, -300, 0);
    }
    fid_exp_each(powers, sizeof powers / sizeof *powers);
    for (size_t k = 0; k < FID_GAUSS_POINTS; k++) {
        density[k] *=
            fid_gauss_weights[k] * fid_max(root_slope_at(gap, fid_gauss_nodes[k]), 1e-100);
        sum += density[k];
    }
    for (size_t k = 0; k < FID_GAUSS_POINTS; k++)
        mixings[k] = mixing_at(gap, split_of_odds(odds[k]), mass * (density[k] / sum));
    return FID_GAUSS_POINTS;
}

fid_status_t fid_confidence_quadrature(const fid_fit_t *fit, const fid_work_t *work,
                                       fid_quadrature_t *quadrature)
{
    size_t nodes = fit->node_count, count = 0;
    fid_mixing_t *mixings = FID_TAKE(work->scratch, fid_mixing_t, FID_GAUSS_POINTS * nodes);
    double *tail = FID_TAKE(work->scratch, double, nodes);
    FID_TRY(fid_work_memory(work));
    for (size_t k = 0; k < nodes; k++)
        tail[k] = fabs(fit->nodes[k].root);
    fid_normal_above_each(tail, nodes, 1);

    mixings[count] = fid_mixing_of(fit->nodes);
    mixings[count++].mass = tail[0];
    fid_split_t from = {0, 1};
    for (size_t k = 0; k + 1 < nodes; k++) {
        gap_t gap = gap_after(fit->nodes + k, from);
        bool straddles = gap.left->root < 0 && gap.right->root > 0;
        double mass = straddles ? 1 - tail[k] - tail[k + 1] : fabs(tail[k] - tail[k + 1]);
        count += mass > 0 ? fill_gap(&gap, mass, mixings + count) : 0;
        from = gap.to;
    }
    mixings[count] = fid_mixing_of(fit->nodes + nodes - 1);
    mixings[count++].mass = tail[nodes - 1];
    *quadrature = (fid_quadrature_t){count, mixings};
    return FID_OK;
}

static fid_status_t at_node(const fid_node_t *node, const fid_work_t *work,
                            fid_quadrature_t *quadrature)
{
    fid_mixing_t only = fid_mixing_of(node);
    *quadrature = (fid_quadrature_t){1, FID_COPY(work->scratch, fid_mixing_t, &only, 1)};
    return fid_work_memory(work);
}

fid_status_t fid_quadrature_at_mle(const fid_fit_t *fit, const fid_work_t *work,
                                   fid_quadrature_t *quadrature)
{
    return at_node(&fit->mle, work, quadrature);
}

fid_status_t fid_quadrature_at_limit(const fid_fit_t *fit, const fid_work_t *work,
                                     fid_quadrature_t *quadrature)
{
    return at_node(&fit->limit, work, quadrature);
}
