/* Scoring relies on every condition here to stay finite. */
#include "stored/soundness.h"

#include "fit/profile.h"
#include "input/sample.h"

#define SUM_SLACK 1e-6

static bool within(double value, double low, double high)
{
    return value >= low && value <= high;
}

static bool numbers_are_sound(const fid_fit_t *fit)
{
    bool null_is_sound = isnan(fit->null_sd) ? isnan(fit->null_mean)
                                             : within(fit->null_sd, 1e-100, 1e100) &&
                                                   within(fit->null_mean, -1e100, 1e100);
    return null_is_sound && (isnan(fit->q_floor) || within(fit->q_floor, 0.5, 1)) &&
           within(fit->n, 1, FID_MAX_TOTAL_COUNT) && isfinite(fit->null_value) &&
           (isnan(fit->p_max) || within(fit->p_max, 1e-100, 1)) && fit->limit_level > 0 &&
           fit->limit_level < 1 && within(fit->lowest, -FID_MAX_POSITION, fit->highest) &&
           fit->highest <= FID_MAX_POSITION;
}

static bool locations_are_sound(const fid_fit_t *fit)
{
    fid_list_t locations = fit->locations;
    fid_kernel_t kernel = fid_kernel_of(fit->family, fit->alternative);
    if (locations.count == 0 || locations.count > FID_MAX_LOCATIONS)
        return false;
    for (size_t j = 0; j < locations.count; j++) {
        double location = locations.values[j];
        if (!within(location, j > 0 ? locations.values[j - 1] : -FID_MAX_POSITION,
                    FID_MAX_POSITION) ||
            (location != 0 && !fid_kernel_has_side(&kernel, location)))
            return false;
    }
    return true;
}

static bool node_is_sound(const fid_node_t *node, size_t locations)
{
    double sum = 0;
    for (size_t j = 0; j < locations; j++) {
        if (!within(node->weights[j], 0, 1 + SUM_SLACK))
            return false;
        sum += node->weights[j];
    }
    return fabs(sum - 1) < SUM_SLACK && within(node->root, -1e100, 1e100) &&
           within(node->slope, 0, 1e100) &&
           (isinf(node->logit_pi0) || within(node->logit_pi0, -FID_MAX_LOGIT, FID_MAX_LOGIT));
}

static bool nodes_are_sound(const fid_fit_t *fit)
{
    const fid_node_t *nodes = fit->nodes;
    size_t count = fit->node_count, locations = fit->locations.count;
    if (count < 3 || count > FID_MAX_NODES || nodes[0].logit_pi0 != -INFINITY ||
        nodes[count - 1].logit_pi0 != INFINITY || nodes[0].root > 0 || nodes[count - 1].root < 0)
        return false;
    for (size_t k = 0; k < count; k++) {
        bool rises = k == 0 || (nodes[k].logit_pi0 >= nodes[k - 1].logit_pi0 + FID_MIN_GAP / 2 &&
                                nodes[k].logit_pi0 != nodes[k - 1].logit_pi0 &&
                                nodes[k].root >= nodes[k - 1].root);
        if (!rises || !node_is_sound(&nodes[k], locations))
            return false;
    }
    return node_is_sound(&fit->mle, locations) && node_is_sound(&fit->limit, locations);
}

static bool knots_are_sound(fid_knots_t knots)
{
    if (knots.count == 0 || knots.count > FID_MAX_KNOTS)
        return false;
    for (size_t k = 0; k < knots.count; k++)
        if (!within(knots.x[k], k > 0 ? nextafter(knots.x[k - 1], 2) : 0, 1) ||
            !within(knots.y[k], k > 0 ? knots.y[k - 1] : 0, 1))
            return false;
    return true;
}

static bool all_within(fid_list_t list, double low, double high)
{
    for (size_t i = 0; i < list.count; i++)
        if (!within(list.values[i], low, high))
            return false;
    return list.count > 0;
}

static bool prior_is_sound(const fid_stored_prior_t *prior)
{
    return within(prior->rows, 1, FID_MAX_TOTAL_COUNT) &&
           within(prior->log_typical_se, -746, 710) &&
           within(prior->lowest_log_se, -1500, prior->highest_log_se) &&
           prior->highest_log_se <= 1500 && within(prior->se_power, 0, 1) &&
           within(prior->noise, 0.5, 1) &&
           within(prior->shift, -FID_MAX_POSITION, FID_MAX_POSITION) &&
           within(prior->shift_chance, 0, 0.5) && within(prior->finest, 1e-4, 1e3) &&
           within(prior->step, 0.15, 0.5) && within(prior->large_factor, 1e-6, 10) &&
           prior->weights.count % 8 == 0 && all_within(prior->weights, 1e-40, 1e130) &&
           all_within(prior->class_log_se, -8, 8) && all_within(prior->class_share, 1e-200, 1) &&
           prior->class_share.count == prior->class_log_se.count;
}

const char *fid_fit_fault(const fid_fit_t *fit)
{
    if (fit->prior.weights.count > 0 && !prior_is_sound(&fit->prior))
        return "its prior is out of range";
    if (!numbers_are_sound(fit))
        return "a setting is out of range";
    if (!locations_are_sound(fit))
        return "its locations are out of order or out of range";
    if (!nodes_are_sound(fit))
        return "its nodes do not make a distribution of pi0, with weights that sum to 1";
    if (!knots_are_sound(fit->q_by_lfdr) || !knots_are_sound(fit->adjusted_by_p))
        return "its q-value curves do not rise within 0 and 1";
    return NULL;
}
