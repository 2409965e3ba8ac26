#include "request/one_arm.h"

#include "request/arms.h"
#include "request/checks.h"

#include <math.h>

/* Each costs a pass over the headers. */
enum { MOST_OUTCOMES = 16 };

#define OUTCOMES (FID_BIT(ROLE(SUCCESSES)) | FID_BIT(ROLE(MEAN)) | FID_BIT(ROLE_RATE))
#define SIZES (FID_BIT(ROLE(TRIALS)) | FID_BIT(ROLE(N)) | FID_BIT(ROLE(SD)))
#define OTHERWISE "To compare the rows with each other, set `null_value=pooled`."

static bool names_a_control(text_t word)
{
    static const char *const words[] = {"control",  "ctrl",    "baseline", "holdout",
                                        "original", "placebo", NULL};
    return header_is_among(word, words);
}

/* ---- A second arm in other columns ---- */

static bool has_size_with(const labels_t *headers, text_t word)
{
    for (size_t i = 0; i < labels_count(headers); i++) {
        qualifier_t other;
        if (alias_is_within(labels_get(headers, i).text, SIZES, &other) &&
            text_equals(word, (text_t){other.letters, other.length}))
            return true;
    }
    return false;
}

/* As "holdout_rate", or "conversions_old" beside "users_old". Empty if there is none. */
static text_t find_second_arm(const labels_t *headers)
{
    for (size_t i = 0, outcomes = 0; i < labels_count(headers) && outcomes < MOST_OUTCOMES; i++) {
        text_t header = labels_get(headers, i).text;
        qualifier_t qualifier;
        if (!alias_is_within(header, OUTCOMES, &qualifier))
            continue;
        text_t word = {qualifier.letters, qualifier.length};
        if (names_a_control(word) || has_size_with(headers, word))
            return header;
        outcomes++;
    }
    return text_of("");
}

static bool check_headers(const sheet_t *sheet, bool of_means)
{
    text_t second = find_second_arm(&sheet->headers);
    if (!second.length)
        return true;
    refuse(sheet->scope, 422, "ambiguous_column",
           "\"%.*s\" seems to be of a second arm. To compare each row with its control, name the "
           "control's columns with %s. " OTHERWISE,
           SHOWN(second),
           of_means ? "`control_mean_column`, `control_sd_column` and `control_n_column`"
                    : "`control_successes_column` and `control_trials_column`");
    sheet_list_headers(sheet);
    return sheet_locate(sheet, NULL, FID_NOWHERE);
}

/* ---- Arms in other rows ---- */

/* What tells an id's rows apart is its arms, if the ids are experiments or the labels say so. */
static bool check_stack(const dataset_t *dataset)
{
    static const char *const arms[] = {"B", "test", "treatment", "treated", "variant", NULL};
    if (!dataset->groups.is_stacked)
        return true;
    const sheet_t *sheet = dataset->sheet;
    const column_t *id = dataset->roles.column[ROLE_ID], *group = dataset->roles.column[ROLE_GROUP];
    bool are_arms = id && arms_rank_as_experiment(sheet_header(sheet, id)) != SIZE_MAX;
    for (size_t k = 0; k < dataset->data.groups; k++) {
        text_t label = dataset_group_label(dataset, k).text;
        are_arms |= names_a_control(label) || header_is_among(label, arms);
    }
    if (!are_arms)
        return true;
    refuse(sheet->scope, 422, "ambiguous_column",
           "\"%.*s\" seems to hold arms, such as \"%.*s\". Name the arm to compare with in "
           "`control`. " OTHERWISE,
           SHOWN(sheet_header(sheet, group)), SHOWN(dataset_group_label(dataset, 0).text));
    return sheet_locate(sheet, group, FID_NOWHERE);
}

/* ---- Either, or an estimate ---- */

static bool is_one_arm_by_default(const dataset_t *dataset, fid_columns_t read)
{
    const fid_options_t *options = &dataset->settings->core;
    fid_columns_t outcome = read & (FID_BIT(FID_COLUMN_SUCCESSES) | FID_BIT(FID_COLUMN_MEAN));
    return outcome && !(outcome & dataset->data.named) && !dataset->data.control_row &&
           !(read & (FID_BIT(FID_COLUMN_CONTROL_SUCCESSES) | FID_BIT(FID_COLUMN_CONTROL_MEAN))) &&
           isnan(options->null_value) && !options->fit && !options->fits;
}

bool one_arm_check(const dataset_t *dataset, fid_columns_t read)
{
    if (!is_one_arm_by_default(dataset, read))
        return true;
    if (!check_headers(dataset->sheet, read & FID_BIT(FID_COLUMN_MEAN)) || !check_stack(dataset))
        return false;
    const column_t *estimate = dataset->roles.column[ROLE(ESTIMATE)];
    estimate = estimate ? estimate : dataset->roles.column[ROLE(RATIO)];
    return !estimate || !column_has_numbers(estimate) ||
           checks_refuse_lacking(dataset->sheet, &dataset->roles, ROLE(SE), OTHERWISE);
}
