#include "request/routes.h"

#include <math.h>

#define FIELD(name) FID_BIT(FID_FIELD_##name)

static const fid_fields_t set_fields =
    FIELD(LOWER) | FIELD(UPPER) | FIELD(INCLUDES_NULL) | FIELD(RADIUS);

static void choose_default_fields(api_route_t route, bool has_vectors, fid_options_t *core)
{
    if (route == API_ROUTE_LFDR) {
        core->fields = FIELD(LFDR) | FIELD(Q_VALUE) | FIELD(DISCOVERY);
    } else if (has_vectors) {
        core->fields = FIELD(RADIUS);
        core->optional_fields = FIELD(NULL_MASS) | FIELD(LFDR);
    } else {
        core->fields = FIELD(LOWER) | FIELD(UPPER);
        core->optional_fields = FIELD(ESTIMATE) | FIELD(CI_LOWER) | FIELD(CI_UPPER) | FIELD(LFDR);
    }
    if (!isnan(core->threshold))
        core->fields |= FIELD(PROB_ABOVE) | FIELD(PROB_BELOW);
}

static void choose_fields(api_route_t route, bool has_vectors, settings_t *settings)
{
    for (size_t i = 0; i < settings->fields.count; i++)
        settings->core.fields |= FID_BIT(settings->fields.order[i]);
    if (settings->fields.all)
        settings->core.optional_fields = FID_ALL_FIELDS;
    else if (!settings->fields.count)
        choose_default_fields(route, has_vectors, &settings->core);
}

static void pass_over(concern_t concern, settings_t *settings)
{
    const settings_t defaults = {.core = fid_options_default()};
    for (const option_t *option = option_table; option->name; option++)
        if (option->concern == concern)
            memcpy((char *)settings + option->offset, (const char *)&defaults + option->offset,
                   option->size);
}

void route_settle(api_route_t route, bool has_vectors, settings_t *settings)
{
    fid_options_t *core = &settings->core;
    if (route == API_ROUTE_FIT) {
        if (!isnan(core->draws) && core->pi0_uncertainty != FID_UNCERTAINTY_BOOTSTRAP)
            core->seed = NAN; /* it goes with the draws */
        pass_over(FOR_ROWS, settings);
        core->describe = true;
    } else {
        choose_fields(route, has_vectors, settings);
    }
    if (route != API_ROUTE_INTERVALS && !((core->fields | core->optional_fields) & set_fields))
        pass_over(FOR_SETS, settings);
}
