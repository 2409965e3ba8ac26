/* What a test with a given standard error would find, if its effect were drawn from those of the
 * fitted table. The effects are taken as they were, over all the table's standard errors: a larger
 * sample does not shrink an effect. Each bump is integrated at evenly spaced quantiles. */
#include "summary/summary.h"

#include "maths/vector.h"
#include "prior/learn.h"

enum { NODES = 32 };

/* Expectations over a test, in its own standard errors. */
typedef struct {
    double mass, power, wrong_sign;
    double estimate_size, effect_size; /* if it is significant, and otherwise 0 */
    double gain;                       /* the effect, if it is significant upwards */
} outlook_t;

static void add_bump(outlook_t *outlook, const double *nodes, double mass, double mean, double sd,
                     double critical)
{
    double effect[NODES], tail[2 * NODES], height[2 * NODES];
    for (int k = 0; k < NODES; k++) {
        effect[k] = fid_clamp(mean + sd * nodes[k], -1e150, 1e150);
        tail[k] = fid_clamp(critical - effect[k], -25, 25);
        tail[NODES + k] = fid_clamp(critical + effect[k], -25, 25);
    }
    for (int k = 0; k < 2 * NODES; k++)
        height[k] = -tail[k] * tail[k] / 2 - FID_LOG_SQRT_2PI;
    fid_exp_each(height, FID_COUNT_OF(height));
    fid_normal_above_each(tail, FID_COUNT_OF(tail), 1);
    for (int k = 0; k < NODES; k++) {
        double up = tail[k], down = tail[NODES + k], weight = mass / NODES;
        outlook->power += weight * (up + down);
        /* An effect of exactly 0 cannot be told from tiny ones, half of which have either sign. */
        outlook->wrong_sign += weight * fid_min(up, down);
        outlook->estimate_size +=
            weight * (effect[k] * (up - down) + height[k] + height[NODES + k]);
        outlook->effect_size += weight * fabs(effect[k]) * (up + down);
        outlook->gain += weight * effect[k] * up;
    }
    outlook->mass += mass;
}

static outlook_t look_ahead(const fid_learnt_t *learnt, const double *nodes, double se,
                            double critical)
{
    const fid_prior_t *prior = &learnt->model.prior;
    outlook_t outlook = {0};
    for (size_t k = 0; k < learnt->classes.count; k++) {
        double unit =
            learnt->estimates.null_sd * fid_prior_unit(prior, learnt->classes.log_se[k]) / se;
        for (size_t j = 0; j < prior->components.count; j++) {
            double mass = learnt->classes.share[k] * fid_prior_evidence(prior, j);
            if (mass > 1e-5)
                add_bump(&outlook, nodes, mass, unit * prior->components.mean[j],
                         unit * sqrt(prior->components.variance[j]), critical);
        }
    }
    return outlook;
}

fid_status_t fid_summarise_plan(const fid_study_t *study, fid_branch_t findings)
{
    double nodes[NODES], spread = 0;
    for (int k = 0; k < NODES; k++) {
        nodes[k] = fid_normal_quantile((k + 0.5) / NODES);
        spread += nodes[k] * nodes[k] / NODES;
    }
    for (int k = 0; k < NODES; k++)
        nodes[k] /= sqrt(spread);

    fid_list_t planned = study->plan->options.plan_se;
    fid_scale_t scale = study->plan->reading.input.scale;
    double null = study->learnt->estimates.null_value;
    fid_branch_t array = fid_put_array(findings, "plan");
    for (size_t i = 0; i < planned.count; i++) {
        FID_TRY(fid_work_time(study->work));
        double se = planned.values[i] / fid_scale_slope(scale, null);
        outlook_t outlook = look_ahead(study->learnt, nodes, se, fid_plan_critical(study->plan));
        fid_branch_t test = fid_put_object(array, NULL);
        fid_put_number(test, "se", planned.values[i]);
        fid_put_number(test, "power", fid_min(outlook.power / outlook.mass, 1));
        fid_put_number(test, "wrong_sign", outlook.wrong_sign / outlook.power);
        fid_put_number(test, "exaggeration", outlook.estimate_size / outlook.effect_size);
        fid_put_number(test, "expected_gain",
                       fid_scale_out(scale, null + se * (outlook.gain / outlook.mass)) -
                           fid_scale_out(scale, null));
    }
    return FID_OK;
}
