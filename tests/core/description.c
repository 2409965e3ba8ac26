#include "description.h"

#include "stored/format.h"

fid_list_t numbers_in(const fid_value_t *object, const char *name)
{
    const fid_value_t *member = fid_value_member(object, name);
    assert_true(member && member->kind == FID_VALUE_NUMBERS);
    return member ? member->numbers : (fid_list_t){0};
}

const description_t *description_of(const fid_summary_t *summary)
{
    const fid_value_t *findings = summary->findings, *pi0 = fid_value_member(findings, "pi0");
    const fid_value_t *real = fid_value_member(findings, "real_effects");
    if (!real)
        return NULL;
    description_t *found = NEW(description_t, 1);
    *found = (description_t){.log_likelihood = fid_value_number(findings, "log_likelihood"),
                             .mass_at_0 = fid_value_number(pi0, "mass_at_0"),
                             .mass_at_1 = fid_value_number(pi0, "mass_at_1"),
                             .converged = fid_value_member(findings, "converged")->number != 0,
                             .real_effects = {fid_value_number(real, "estimate"),
                                              fid_value_number(real, "lower"),
                                              fid_value_number(real, "upper")},
                             .stored = fid_value_member(findings, "fit")};
    for (const fid_value_t *component = fid_value_member(findings, "components")->first; component;
         component = component->next) {
        found->components[found->component_count].location =
            fid_value_number(component, "location");
        found->components[found->component_count++].weight = fid_value_number(component, "weight");
    }
    const fid_fit_t *fit = NULL;
    if (fid_stored_read(found->stored, &test_work, &fit) == FID_OK)
        found->fit = *fit;
    else
        fail_msg("%s: %s", current_case(), test_work.error->detail);
    return found;
}
