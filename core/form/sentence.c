#include "form/sentence.h"

#include <stdio.h>
#include <string.h>

static void say(fid_input_t *input, const char *words)
{
    size_t length = strlen(input->sentence);
    size_t added = fid_min_size(strlen(words), sizeof input->sentence - 1 - length);
    memcpy(input->sentence + length, words, added);
    input->sentence[length + added] = '\0';
}

static void say_column(fid_input_t *input, const char *before, fid_columns_t first_of,
                       const char *after)
{
    say(input, before);
    say(input, "`");
    say(input, fid_column_names[fid_columns_take(&first_of)]);
    say(input, "`");
    say(input, after);
}

static void say_number(fid_input_t *input, const char *before, double number, const char *after)
{
    char digits[32];
    (void)snprintf(digits, sizeof digits, "%.12g", number);
    say(input, before);
    say(input, digits);
    say(input, after);
}

static void say_form(const fid_choice_t *choice, fid_input_t *input)
{
    static const char *const effects[] = {", as a ratio", ", as a difference",
                                          ", as an odds ratio"};
    const fid_sense_t *sense = &choice->sense;
    const fid_form_t *form = sense->form;
    if (form->needs & FID_COLUMN(ESTIMATE))
        say_column(input, "", FID_BIT(sense->estimate),
                   sense->is_ratio                   ? " is a ratio, whose log is analysed, "
                   : input->scale != FID_SCALE_UNSET ? " is the natural log of a ratio, "
                                                     : " is the estimate, ");
    say(input, sense->other_meaning ? form->other_phrase : form->phrase);
    if (form == &fid_form_limits)
        say_number(input, " at ", 100 * sense->ci_level, "%");
    if (fid_form_is(form, FID_FORM_ARMS))
        say(input, effects[sense->effect]);
    if (sense->df == FID_DF_SENT)
        say(input, ", on the degrees of freedom in `df`");
    else if (sense->df == FID_DF_SOLVED || sense->df == FID_DF_COMMON)
        say_column(input, ", on degrees of freedom solved from ", sense->p_columns, "");
    say(input, ".");
    if (choice->witness && !choice->has_gaps && sense->df != FID_DF_SOLVED &&
        sense->df != FID_DF_COMMON)
        say_column(input, " That agrees with ", choice->witness, ".");
    if (choice->present & FID_COLUMN(DF) && fid_form_is(form, FID_FORM_STUDENT) &&
        sense->df != FID_DF_SENT)
        say(input, " `df` does not hold the residual degrees of freedom.");
}

static void say_passed_over(const fid_choice_t *choice, fid_input_t *input)
{
    const fid_sense_t *other = &choice->passed_over;
    if (choice->has_one_sign)
        say_column(input, " The values of ", FID_BIT(other->estimate),
                   " all lie on one side, so they give it no sign.");
    else if (choice->has_gaps)
        say(input, " Many rows have nothing else.");
    else
        say_column(input,
                   other->form->needs & FID_COLUMN(ESTIMATE)
                       ? " It does not agree with the estimate and "
                       : " It does not agree with ",
                   FID_BIT(other->form->column), ".");
}

void fid_sentence_write(const fid_choice_t *choice, bool is_pooled, fid_input_t *input)
{
    static const char *const units[] = {" Results are logs of ratios.", " Results are ratios.",
                                        " Results are lifts: the ratio less 1.",
                                        " Results are rates."};
    input->sentence[0] = '\0';
    say_form(choice, input);
    if (choice->passed_over.form)
        say_passed_over(choice, input);
    if (is_pooled)
        say(input, " Rows are compared with their pooled centre.");
    if (input->scale != FID_SCALE_UNSET)
        say(input, input->kind == FID_KIND_RATE && input->scale == FID_SCALE_LOG
                       ? " Results are log odds."
                       : units[input->scale]);
    if (!isnan(input->n_tests))
        say_number(input, " `adjusted_p` shows that the rows are part of ", input->n_tests,
                   " tests.");
}
