/* K, the confidence distribution of pi0, from the profile likelihood
 *
 *     l(pi0) = max over w of sum_i c_i log(pi0 f_0(x_i) + (1 - pi0) sum_j w_j f_j(x_i)),
 *     K(pi0) = Phi(r),   r = sign(pi0 - estimate) sqrt(2 (l(estimate) - l(pi0))).
 *
 * Every pi0 needs its own w. The limits of pi0 are solved for, and most analyses need no more. For
 * all of K, r is worked out at a few dozen nodes and interpolated: they step outwards from the
 * estimate in logit pi0, each fit starting from the last, and then the gaps that matter are halved.
 */
#include "fit/profile.h"

#include "fit/confidence.h"
#include "maths/normal.h"
#include "maths/vector.h"

#include <string.h>

enum { MOST_STEPS = 200, MOST_NODES = 3 * MOST_STEPS, MOST_PASSES = 60 };

/* In logit pi0. Below the second, a lower limit may well be 0. */
#define LONGEST_STEP 3.0
#define LOW_LOGIT (-1.5)

/* K has 3e-7 of its mass beyond this root. */
#define FAR_ROOT 5.0

/* The limits of an LFDR are interpolated. Up to a level of 0.99, the weights change no LFDR by
 * more than this across a gap. */
#define LIMIT_ROOT 2.58
#define MOST_CHANGE 0.03

/* A tiny LFDR grows as exp(logit pi0), so its mean comes from where logit - r^2/2 is high. The
 * steps go on until that is this far below its peak. */
#define FAR_LOG_TERM 12.5

typedef struct {
    const fid_likelihood_t *likelihood;
    const fid_resolution_t *resolution;
    fid_evaluation_t *evaluations[MOST_NODES];
    size_t count;
    const double *start;
    fid_evaluation_t at_zero, centre, at_one; /* the first has no weights until it is needed */
    fid_evaluation_t usual[2];                /* at the usual lower and upper limits */
} trace_t;

static void place_at(trace_t *trace, size_t place, fid_evaluation_t *evaluation)
{
    for (size_t k = trace->count++; k > place; k--)
        trace->evaluations[k] = trace->evaluations[k - 1];
    trace->evaluations[place] = evaluation;
}

static fid_status_t insert(trace_t *trace, size_t place, double logit, const double *start)
{
    fid_evaluation_t *evaluation = FID_TAKE(trace->likelihood->work->scratch, fid_evaluation_t, 1);
    if (!evaluation)
        return FID_NO_MEMORY;
    place_at(trace, place, evaluation);
    return fid_likelihood_evaluate(trace->likelihood, logit, start, trace->resolution->tolerance,
                                   evaluation);
}

static fid_status_t evaluate_at_zero(trace_t *trace)
{
    if (trace->at_zero.node.weights)
        return FID_OK;
    return fid_likelihood_evaluate(trace->likelihood, -INFINITY, trace->start,
                                   trace->resolution->tolerance, &trace->at_zero);
}

/* ---- Solving for a limit ---- */

/* Newton's step. Out from an estimate at an end, the root grows as a power of the odds. */
static double step_towards(const trace_t *trace, const fid_node_t *node, double root)
{
    bool as_power = isinf(trace->likelihood->logit_estimate) && root * node->root > 0;
    double step =
        (as_power ? node->root * log(root / node->root) : root - node->root) / node->slope;
    double longest = LONGEST_STEP * fid_max(1, fabs(node->logit_pi0) / 5);
    return fid_clamp(step, -longest, longest);
}

/* The evaluation at K's quantile Phi(root), starting from the one in `found`. */
static fid_status_t solve(trace_t *trace, double root, double accuracy, fid_evaluation_t *found)
{
    double low = -FID_MAX_LOGIT, high = FID_MAX_LOGIT;
    for (int pass = 0; pass < MOST_PASSES && root < trace->at_one.node.root; pass++) {
        fid_node_t *node = &found->node;
        *(node->root > root ? &high : &low) = node->logit_pi0;
        double logit = node->logit_pi0 + step_towards(trace, node, root);
        bool inside = logit > low && logit < high;
        if (low == -FID_MAX_LOGIT && logit < LOW_LOGIT)
            FID_TRY(evaluate_at_zero(trace));
        if (root <= trace->at_zero.node.root)
            break;
        if (fabs(node->root - root) < accuracy || pass + 1 == MOST_PASSES) {
            node->logit_pi0 =
                inside && fabs(logit - node->logit_pi0) < 0.1 ? logit : node->logit_pi0;
            node->root = root;
            return FID_OK;
        }
        double tolerance = fid_min(accuracy, trace->resolution->tolerance);
        FID_TRY(fid_likelihood_evaluate(trace->likelihood, inside ? logit : (low + high) / 2,
                                        node->weights, tolerance, found));
    }
    *found = root < trace->at_one.node.root ? trace->at_zero : trace->at_one;
    return FID_OK;
}

static fid_status_t solve_limits(trace_t *trace, fid_fit_t *fit)
{
    double root = fid_normal_quantile(fit->limit_level),
           usual = fid_normal_critical(FID_USUAL_LEVEL);
    fid_evaluation_t limit = trace->centre;
    if (root != 0)
        FID_TRY(solve(trace, root, trace->resolution->limit_error, &limit));
    fit->limit = limit.node;
    trace->usual[0] = trace->centre;
    trace->usual[1] = root > 0 && isfinite(limit.node.logit_pi0) ? limit : trace->centre;
    FID_TRY(solve(trace, -usual, trace->resolution->root_error, &trace->usual[0]));
    return solve(trace, usual, trace->resolution->root_error, &trace->usual[1]);
}

/* ---- All of K ---- */

static double next_logit(const trace_t *trace, const fid_node_t *node, double direction)
{
    /* Far out everything is a smooth power of pi0 or of 1 - pi0, so steps may lengthen. */
    double longest = trace->resolution->logit_step * fid_max(1, fabs(node->logit_pi0) / 5);
    double step = fid_clamp(trace->resolution->root_step / node->slope, 10 * FID_MIN_GAP, longest);
    return node->logit_pi0 + direction * step;
}

/* Whether this usual limit is to be a node, and lies beyond `last`. */
static bool is_ahead(const fid_evaluation_t *limit, const fid_evaluation_t *last, double direction)
{
    return isfinite(limit->node.logit_pi0) &&
           direction * (limit->node.logit_pi0 - last->node.logit_pi0) > FID_MIN_GAP;
}

/* A step that would end near the usual limit, or past it, goes there. */
static fid_status_t step(trace_t *trace, size_t place, const fid_evaluation_t *last, double next)
{
    double length = next - last->node.logit_pi0;
    fid_evaluation_t *limit = &trace->usual[length > 0];
    if (!is_ahead(limit, last, copysign(1, length)) ||
        (limit->node.logit_pi0 - next) / length > 0.3)
        return insert(trace, place, next, last->node.weights);
    place_at(trace, place, limit);
    return FID_OK;
}

static fid_status_t step_up(trace_t *trace)
{
    const fid_resolution_t *resolution = trace->resolution;
    double peak = -INFINITY, mass_at_one = fid_normal_above(trace->at_one.node.root);
    for (int steps = 0; steps < MOST_STEPS; steps++) {
        const fid_evaluation_t *last = trace->evaluations[trace->count - 1];
        double root = last->node.root, log_term = last->node.logit_pi0 - root * root / 2;
        double next = next_logit(trace, &last->node, 1);
        peak = fid_max(peak, log_term);
        if (next > FID_MAX_LOGIT || (root > FAR_ROOT && log_term < peak - FAR_LOG_TERM))
            break;
        if (1 - last->pi0 < resolution->end_width && !is_ahead(&trace->usual[1], last, 1) &&
            (fid_normal_above(root) - mass_at_one) * (1 - last->least_lfdr) <=
                2 * resolution->end_error * mass_at_one)
            break;
        FID_TRY(step(trace, trace->count, last, next));
    }
    return FID_OK;
}

/* The first evaluation is at pi0 = 0. */
static fid_status_t step_down(trace_t *trace)
{
    const fid_resolution_t *resolution = trace->resolution;
    for (int steps = 0; steps < MOST_STEPS; steps++) {
        const fid_evaluation_t *last = trace->evaluations[1];
        double next = next_logit(trace, &last->node, -1);
        if (next < -FID_MAX_LOGIT || last->node.root < -FAR_ROOT)
            break;
        if (last->pi0 < resolution->end_width && !is_ahead(&trace->usual[0], last, -1)) {
            double mass = fid_normal_between(trace->at_zero.node.root, last->node.root);
            if (mass < 0.2 && mass * last->most_lfdr <= resolution->end_error)
                break;
        }
        FID_TRY(step(trace, 1, last, next));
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
FID_VECTORISED static bool weights_matter(const fid_evaluation_t *left,
                                          const fid_evaluation_t *right, size_t rows)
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
    if (fit->limit_level == 0.5)
        fit->limit = fit->mle;
    return FID_OK;
}

fid_status_t fid_profile_trace(const fid_likelihood_t *likelihood, const double *start,
                               const fid_resolution_t *resolution, bool whole, fid_fit_t *fit)
{
    trace_t trace;
    trace.likelihood = likelihood;
    trace.resolution = resolution;
    trace.start = start;
    trace.count = 0;
    trace.at_zero.node = (fid_node_t){.logit_pi0 = -INFINITY, .root = -INFINITY};
    /* An estimate at an end has no logit. This close to it the root is still below 1. */
    double logit = likelihood->logit_estimate;
    if (logit == -INFINITY)
        FID_TRY(evaluate_at_zero(&trace));
    if (isinf(logit))
        logit = copysign(log(4 * likelihood->solver->points->total + 3), logit);
    FID_TRY(fid_likelihood_evaluate(likelihood, INFINITY, start, 0, &trace.at_one));
    FID_TRY(
        fid_likelihood_evaluate(likelihood, logit, start, resolution->tolerance, &trace.centre));
    FID_TRY(solve_limits(&trace, fit));
    place_at(&trace, 0, &trace.centre);
    place_at(&trace, 0, &trace.at_zero);
    bool has_lower = is_ahead(&trace.usual[0], &trace.centre, -1),
         has_upper = is_ahead(&trace.usual[1], &trace.centre, 1);
    whole |= has_lower != (bool)isfinite(trace.usual[0].node.logit_pi0) ||
             has_upper != (bool)isfinite(trace.usual[1].node.logit_pi0);
    if (whole) {
        FID_TRY(evaluate_at_zero(&trace));
        FID_TRY(step_down(&trace));
        FID_TRY(step_up(&trace));
    } else {
        if (has_lower)
            place_at(&trace, 1, &trace.usual[0]);
        if (has_upper)
            place_at(&trace, trace.count, &trace.usual[1]);
        if (!trace.at_zero.node.weights)
            trace.at_zero.node.weights = trace.centre.node.weights;
    }
    place_at(&trace, trace.count, &trace.at_one);
    if (whole)
        FID_TRY(refine(&trace));
    return collect(&trace, fit);
}
