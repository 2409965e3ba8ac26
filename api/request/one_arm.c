#include "request/one_arm.h"

#include "request/checks.h"

#include <math.h>

/* Each costs a pass over the headers. */
enum { MOST_OUTCOMES = 16 };

#define OUTCOMES (FID_BIT(ROLE(SUCCESSES)) | FID_BIT(ROLE(MEAN)) | FID_BIT(ROLE_RATE))
#define SIZES (FID_BIT(ROLE(TRIALS)) | FID_BIT(ROLE(N)) | FID_BIT(ROLE(SD)))

static bool is_word_for_control(text_t word)
{
    static const char *const words[] = {"control",  "ctrl",    "baseline", "holdout",
                                        "original", "placebo", NULL};
    return text_find(word, words) >= 0;
}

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
        if (is_word_for_control(word) || has_size_with(headers, word))
            return header;
        outcomes++;
    }
    return text_of("");
}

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
    static const char otherwise[] = "To compare the rows with each other, set `null_value=pooled`.";
    if (!is_one_arm_by_default(dataset, read))
        return true;
    const sheet_t *sheet = dataset->sheet;
    text_t second = find_second_arm(&sheet->headers);
    if (second.length) {
        refuse(sheet->scope, 422, "ambiguous_column",
               "\"%.*s\" seems to be of a second arm. To compare each row with its control, name "
               "the control's columns with %s. %s",
               SHOWN(second),
               read & FID_BIT(FID_COLUMN_MEAN)
                   ? "`control_mean_column`, `control_sd_column` and `control_n_column`"
                   : "`control_successes_column` and `control_trials_column`",
               otherwise);
        sheet_list_headers(sheet);
        return sheet_locate(sheet, NULL, FID_NOWHERE);
    }
    const column_t *estimate = dataset->roles.column[ROLE(ESTIMATE)];
    estimate = estimate ? estimate : dataset->roles.column[ROLE(RATIO)];
    return !estimate || !column_has_numbers(estimate) ||
           checks_refuse_lacking(sheet, &dataset->roles, ROLE(SE), otherwise);
}
