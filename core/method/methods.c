#include "method/methods.h"

#include "method/draws.h"
#include "method/posterior.h"
#include "score/scores.h"

extern const fid_method_descriptor_t fid_method_propagated, fid_method_elfdr, fid_method_limit,
    fid_method_mle, fid_method_confidence, fid_method_histogram, fid_method_given;

/* Both in the order of fid_method_t. */
const char *const fid_method_names[] = {"propagated", "elfdr", "limit",     "mle", "confidence",
                                        "histogram",  "given", "posterior", NULL};
static const fid_method_descriptor_t *const methods[] = {
    &fid_method_propagated, &fid_method_elfdr,     &fid_method_limit, &fid_method_mle,
    &fid_method_confidence, &fid_method_histogram, &fid_method_given, &fid_method_posterior};

_Static_assert(sizeof fid_method_names == sizeof methods + sizeof(void *), "each has a name");

void fid_method_choose(const fid_options_t *options, fid_plan_t *plan)
{
    fid_method_t method = options->method;
    if (method == FID_METHOD_UNSET)
        method =
            fid_posterior_obstacle(options, plan) ? FID_METHOD_PROPAGATED : FID_METHOD_POSTERIOR;
    plan->choices.method = method;
    plan->method = fid_draws_or(&plan->options, methods[method]);
}

fid_status_t fid_method_scores(const fid_plan_t *plan, size_t rows, fid_arena_t *arena,
                               fid_scores_t *scores)
{
    uint64_t lfdr = fid_plan_needs(plan, FID_NEEDS_LFDR) ? FID_BIT(plan->method->lfdr) : 0;
    return fid_scores_init(scores, plan, lfdr | plan->method->columns(plan), rows, arena);
}
