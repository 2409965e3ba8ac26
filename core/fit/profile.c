/* K, the confidence distribution of pi0, from the profile likelihood
 *
 *     l(pi0) = max over w of sum_i c_i log(pi0 f_0(x_i) + (1 - pi0) sum_j w_j f_j(x_i)),
 *     K(pi0) = Phi(r),   r = sign(pi0 - estimate) sqrt(2 (l(estimate) - l(pi0))).
 *
 * Every pi0 needs its own w, so r is worked out at a few dozen nodes and interpolated. They step
 * outwards from the estimate in logit pi0, each fit starting from the last; then the gaps that
 * matter are halved; then the node at the upper limit is solved for. */
#include "fit/profile.h"

#include "fit/confidence.h"
#include "maths/normal.h"
#include "maths/vector.h"

#include <string.h>

enum { MOST_STEPS = 200, MOST_NODES = 3 * MOST_STEPS };

/* K has 3e-7 of its mass beyond this root. */
#define FAR_ROOT 5.0

/* The limits of an LFDR are interpolated. Up to a level of 0.99, the weights change no LFDR by
 * more than this across a gap. */
#define LIMIT_ROOT 2.58
#define MOST_CHANGE 0.04

/* A tiny LFDR grows as exp(logit pi0), so its mean comes from where logit - r^2/2 is high. The
 * steps go on until that is this far below its peak. */
#define FAR_LOG_TERM 12.5

typedef struct {
    const fid_likelihood_t *likelihood;
    const fid_resolution_t *resolution;
    fid_evaluation_t *evaluations[MOST_NODES];
    size_t count;
} trace_t;

static fid_status_t insert(trace_t *trace, size_t place, double logit, const double *start)
{
    fid_evaluation_t *evaluation = FID_TAKE(trace->likelihood->work->scratch, fid_evaluation_t, 1);
    if (!evaluation)
        return FID_NO_MEMORY;
    for (size_t k = trace->count++; k > place; k--)
        trace->evaluations[k] = trace->evaluations[k - 1];
    trace->evaluations[place] = evaluation;
    return fid_likelihood_evaluate(trace->likelihood, logit, start, trace->resolution->tolerance,
                                   evaluation);
}

static double next_logit(const trace_t *trace, const fid_node_t *node, double direction)
{
    /* Far out everything is a smooth power of pi0 or of 1 - pi0, so steps may lengthen. */
    double longest = trace->resolution->logit_step * fid_max(1, fabs(node->logit_pi0) / 5);
    double step = fid_clamp(trace->resolution->root_step / node->slope, 10 * FID_MIN_GAP, longest);
    return node->logit_pi0 + direction * step;
}

static fid_status_t step_up(trace_t *trace, double root_at_one)
{
    const fid_resolution_t *resolution = trace->resolution;
    double peak = -INFINITY, mass_at_one = fid_normal_above(root_at_one);
    for (int step = 0; step < MOST_STEPS; step++) {
        const fid_evaluation_t *last = trace->evaluations[trace->count - 1];
        double root = last->node.root, log_term = last->node.logit_pi0 - root * root / 2;
        double next = next_logit(trace, &last->node, 1);
        peak = fid_max(peak, log_term);
        if (next > FID_MAX_LOGIT || (root > FAR_ROOT && log_term < peak - FAR_LOG_TERM))
            break;
        if (1 - last->pi0 < resolution->end_width &&
            (fid_normal_above(root) - mass_at_one) * (1 - last->least_lfdr) <=
                2 * resolution->end_error * mass_at_one)
            break;
        FID_TRY(insert(trace, trace->count, next, last->node.weights));
    }
    return FID_OK;
}

/* The first evaluation is at pi0 = 0. */
static fid_status_t step_down(trace_t *trace)
{
    const fid_resolution_t *resolution = trace->resolution;
    for (int step = 0; step < MOST_STEPS; step++) {
        const fid_evaluation_t *last = trace->evaluations[1];
        double next = next_logit(trace, &last->node, -1);
        if (next < -FID_MAX_LOGIT || last->node.root < -FAR_ROOT)
            break;
        if (last->pi0 < resolution->end_width) {
            double mass = fid_normal_between(trace->evaluations[0]->node.root, last->node.root);
            if (mass < 0.2 && mass * last->most_lfdr <= resolution->end_error)
                break;
        }
        FID_TRY(insert(trace, 1, next, last->node.weights));
    }
    return FID_OK;
}

FID_VECTORISED static double largest_change(const double *from, const double *to, size_t count)
{
    double largest = 0;
#pragma omp simd reduction(max : largest)
    for (size_t i = 0; i < count; i++)
        largest = fid_max(largest, fabs(to[i] - from[i]));
    return largest;
}

/* Compares each LFDR on the right with what the weights on the left would have made it. */
FID_VECTORISED static bool weights_matter(const fid_evaluation_t *left, const fid_evaluation_t *right, size_t rows)
{
    double odds = exp(right->node.logit_pi0 - left->node.logit_pi0), excess = 0;
#pragma omp simd reduction(max : excess)
    for (size_t i = 0; i < rows; i++) {
        double null = odds * left->lfdr[i], total = null + 1 - left->lfdr[i];
        excess = fid_max(excess, fabs(right->lfdr[i] * total - null) - MOST_CHANGE * total);
    }
    return excess > 0;
}

static bool is_too_wide(const trace_t *trace, const fid_evaluation_t *left,
                        const fid_evaluation_t *right)
{
    double low = left->node.root, high = right->node.root;
    if (right->node.logit_pi0 - left->node.logit_pi0 < 4 * FID_MIN_GAP)
        return false;
    if (high - low > 2 * trace->resolution->root_step && low < FAR_ROOT && high > -FAR_ROOT)
        return true;
    size_t rows = trace->likelihood->solver->densities.rows;
    double change = largest_change(left->lfdr, right->lfdr, rows);
    if (low < LIMIT_ROOT && high > -LIMIT_ROOT && weights_matter(left, right, rows))
        return true;
    /* The normal density is at most 0.4, which spares most gaps the exact mass. */
    return 0.4 * (high - low) * change > trace->resolution->gap_error &&
           fid_normal_between(low, high) * change > trace->resolution->gap_error;
}

static fid_status_t refine(trace_t *trace)
{
    size_t locations = trace->likelihood->solver->locations;
    for (size_t k = 1; k + 2 < trace->count && trace->count < MOST_NODES;) {
        const fid_evaluation_t *left = trace->evaluations[k], *right = trace->evaluations[k + 1];
        if (!is_too_wide(trace, left, right)) {
            k++;
            continue;
        }
        double start[FID_MAX_LOCATIONS];
        for (size_t j = 0; j < locations; j++)
            start[j] = (left->node.weights[j] + right->node.weights[j]) / 2;
        FID_TRY(insert(trace, k + 1, (left->node.logit_pi0 + right->node.logit_pi0) / 2, start));
    }
    return FID_OK;
}

/* At the estimate the slope is 0/0. This one makes the two cubics meet with equal curvature. */
static double spline_slope(const fid_node_t *node)
{
    double before = node->logit_pi0 - node[-1].logit_pi0,
           after = node[1].logit_pi0 - node->logit_pi0;
    if (isinf(before + after))
        return node->slope;
    double chords = after * (node->root - node[-1].root) / before +
                    before * (node[1].root - node->root) / after;
    return fid_max(3 * chords - after * node[-1].slope - before * node[1].slope, 0) /
           (2 * (before + after));
}

static fid_status_t collect(const trace_t *trace, fid_fit_t *fit)
{
    fid_node_t *nodes = FID_TAKE(trace->likelihood->work->scratch, fid_node_t, trace->count);
    if (!nodes)
        return FID_NO_MEMORY;
    size_t best = 0;
    for (size_t k = 0; k < trace->count; k++) {
        nodes[k] = trace->evaluations[k]->node;
        nodes[k].root = fid_max(nodes[k].root, k > 0 ? nodes[k - 1].root : -INFINITY);
        best = nodes[k].logit_pi0 == trace->likelihood->logit_estimate ? k : best;
    }
    nodes[trace->count - 1].weights = nodes[trace->count - 2].weights;
    if (best > 0 && best + 1 < trace->count)
        nodes[best].slope = spline_slope(nodes + best);
    fit->nodes = nodes;
    fit->node_count = trace->count;
    fit->mle = nodes[best];
    return FID_OK;
}

/* The node at K's quantile Phi(root). */
static fid_status_t solve_at(const fid_likelihood_t *likelihood, const fid_fit_t *fit, double root,
                             fid_node_t *node)
{
    fid_mixing_t guess = fid_confidence_quantile(fit, root);
    *node = root == 0 ? fit->mle : *guess.nodes[guess.amounts[1] > guess.amounts[0]];
    if (root == 0 || guess.nodes[0] == guess.nodes[1])
        return FID_OK;
    double low = fid_max(guess.nodes[0]->logit_pi0, -FID_MAX_LOGIT);
    double high = fid_min(guess.nodes[1]->logit_pi0, FID_MAX_LOGIT);
    double logit = fid_clamp(log(guess.pi0 / fid_mixing_rest(&guess)), low, high);
    for (int pass = 0; pass < 40; pass++) {
        fid_evaluation_t evaluation;
        FID_TRY(fid_likelihood_evaluate(likelihood, logit, node->weights, FID_TIGHT, &evaluation));
        *node = evaluation.node;
        double excess = node->root - root, newton = logit - excess / node->slope;
        if (fabs(excess) < 1e-7)
            break;
        *(excess > 0 ? &high : &low) = logit;
        logit = newton > low && newton < high ? newton : (low + high) / 2;
    }
    return FID_OK;
}

fid_status_t fid_profile_trace(const fid_likelihood_t *likelihood, const double *start,
                               const fid_resolution_t *resolution, fid_fit_t *fit)
{
    trace_t trace;
    trace.likelihood = likelihood;
    trace.resolution = resolution;
    trace.count = 0;
    /* An estimate at an end has no logit. This close to it the root is still below 1. */
    double logit = likelihood->logit_estimate;
    if (isinf(logit))
        logit = copysign(log(4 * likelihood->solver->points->total + 3), logit);
    fid_evaluation_t at_one;
    FID_TRY(fid_likelihood_evaluate(likelihood, INFINITY, start, 0, &at_one));
    FID_TRY(insert(&trace, 0, logit, start));
    FID_TRY(insert(&trace, 0, -INFINITY, start));
    FID_TRY(step_down(&trace));
    FID_TRY(step_up(&trace, at_one.node.root));
    trace.evaluations[trace.count++] = &at_one;
    FID_TRY(refine(&trace));
    FID_TRY(collect(&trace, fit));
    /* Solved for itself, not interpolated: a q-value jumps when two rows swap rank. */
    return solve_at(likelihood, fit, fid_normal_quantile(fit->limit_level), &fit->limit);
}
