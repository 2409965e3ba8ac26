/* Numbers as people write them, and tables of raw counts. */
#include "expect.h"

#include "sheet/cell.h"

#include <math.h>

static void a_cell_says_what_was_written(void **state)
{
    (void)state;
    static const struct {
        const char *text;
        cell_kind_t kind;
        double value, lower, upper;
    } cells[] = {
        {"3.3e-05***", CELL_NUMBER, 3.3e-5, 0, 0},
        {"0.06 .", CELL_NUMBER, 0.06, 0, 0},
        {"p = .04", CELL_NUMBER, 0.04, 0, 0},
        {"\u2212$1,234.50", CELL_GROUPED, -1234.5, 0, 0},
        {"4,5 %", CELL_COMMA, 4.5, 0, 0},
        {"< 2e-16 ***", CELL_BOUND, 2e-16, 0, 0},
        {"\u22640,001", CELL_BOUND, 0.001, 0, 0},
        {">0.9", CELL_BOUND, 0.95, 0, 0},
        {"Yes", CELL_TRUTH, 1, 0, 0},
        {"1.20 (1.05\u20131.37)", CELL_WITH_LIMITS, 1.2, 1.05, 1.37},
        {"-0.3** [-0.5--0.1]", CELL_WITH_LIMITS, -0.3, -0.5, -0.1},
        {"+4% (-1% to 9%)", CELL_WITH_LIMITS, 4, -1, 9},
        {"[-0.5 -0.1]", CELL_LIMITS, NAN, -0.5, -0.1},
        {"0.5 - 0.7", CELL_LIMITS, NAN, 0.5, 0.7},
        {"1.00 (ref.)", CELL_MISSING, NAN, 0, 0},
        {">0.05", CELL_WORD, NAN, 0, 0},
        {"0.12 (0.05)", CELL_WORD, NAN, 0, 0},
        {"1,20 (1,05-1,37)", CELL_WORD, NAN, 0, 0},
        {"12,34,567", CELL_WORD, NAN, 0, 0},
        {"--5", CELL_WORD, NAN, 0, 0},
        {"5k", CELL_WORD, NAN, 0, 0},
    };
    EACH(c, cells)
    {
        cell_t cell;
        cell_kind_t kind = cell_parse(text_of(c->text), &cell);
        bool has_limits =
            kind < CELL_LIMITS || (cell.more[0] == c->lower && cell.more[1] == c->upper);
        if (kind != c->kind || !has_limits ||
            (isnan(c->value) ? !isnan(cell.value) : cell.value != c->value))
            fail_msg("%s is of kind %d, with the value %g", c->text, kind, cell.value);
    }
}

static void each_spelling_gives_the_plain_result(void **state)
{
    (void)state;
    static const char *const cases[][3] = {
        {"fields=z", "p\n1e-434\n2.5e-320\n0.5\n",
         "neg_log10_p\n434\n319.60205999132796\n0.3010299956639812\n"},
        {"fields=z", "{\"p\":[1e-434,1e-500,0.1]}", "neg_log10_p\n434\n500\n1\n"},
        {"fields=z", "pval,mlogp\n0,400\n0.1,1\n", "neg_log10_p\n400\n1\n"},
        {"fields=z,p", "p\n0.00\n0.34\n0.81\n", "p\n0.005\n0.34\n0.81\n"},
        {"fields=z", "p\n<.001\n.341\n", "p\n0.001\n0.341\n"},
        {"fields=z", "p\n0.2%\n34%\n", "p\n0.002\n0.34\n"},
        {NULL, "lift,se\n4.4%,1%\n0,2%\n", "estimate,se\n4.4,1\n0,2\n"},
        {NULL, "estimate\tse\n\u00A31,200\t\u00A3400\n\u00A32,000.50\t\u00A3900\n",
         "estimate,se\n1200,400\n2000.5,900\n"},
        {NULL, "conversions\tusers\n1,000\t20,100\n950\t19,000\n",
         "successes,trials\n1000,20100\n950,19000\n"},
        {NULL, "OR (90% CI)\n1.2 (0.9-1.6)\n0.5 (0.25-1)\n",
         "OR,L90,U90\n1.2,0.9,1.6\n0.5,0.25,1\n"},
        {NULL, "beta,se,OR,L95,U95\nNA,NA,2,1,4\n", "OR,L95,U95\n2,1,4\n"},
        {NULL, "pass rate,n\n20%,30\n33.3%,300\n", "successes,trials\n6,30\n100,300\n"},
        {NULL, "CTR (%),n\n0.5,1000\n2,300\n", "successes,trials\n5,1000\n6,300\n"},
        {NULL, "mean,se,diff,z\n5,1,2,2\n", "estimate,se\n2,1\n"},
        {NULL, "mean,diff,se\n5,2,1\n", "estimate,se\n2,1\n"},
        {"se_column=se", "mean,se,diff\n5,1,2\n", "estimate,se\n2,1\n"},
        {NULL, "estimate,se,successes,trials\n1,2,3,4\n", "estimate,se\n1,2\n"},
        {"total=selected", "z,shipped\n3,yes\n1,no\n0,\n",
         "{\"z\":[3,1,0],\"selected\":[true,false,null]}"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        expect_same_rows(asking(cases[i][0], cases[i][1]), asking(cases[i][0], cases[i][2]));
}

static void rows_that_cannot_be_used_say_why(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"estimate,se,df\n1,NA,0\n1,1,5\n", "'se is missing'"},
        {"estimate,se,p\n9,1,NA\n1,1,0.3173\n2,1,0.0455\n", "'p is missing'"},
        {"estimate,lower,upper\n0,0,0\n1,0,2\n", "'se is 0'"},
        {"successes,trials\n0,0\n1,5\n2,9\n", "'trials is 0'"},
        {"arm,users,conversions\nControl,90,9\nB,80,9\n", "'it is the control'"},
        {"experiment,arm,users,conversions\nx,B,5,1\nx,control,0,0\ny,control,9,1\ny,B,9,2\n",
         "'its control cannot be used'"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        answer_t answer = accepted(asking(NULL, cases[i][0]));
        expect_member(&answer, "rows/0/skipped", cases[i][1]);
        answer_free(&answer);
    }
}

static void a_row_whose_p_is_1_stays_in_the_fit(void **state)
{
    (void)state;
    answer_t answer = accepted(asking("fields=z,lower", "logFC,PValue\n0.1,1\n2,0.001\n-1,0.2\n"));
    expect_member(&answer, "n_used", "3");
    expect_member(&answer, "rows/0/z", "0");
    answer_free(&answer);
}

#define ARMS "experiment,arm,users,conversions\n"

static void what_cannot_be_is_refused_at_its_place(void **state)
{
    (void)state;
    static const refusal_t cases[] = {
        {NULL, "successes,trials\n1,5\n6,5\n", 422, "invalid_value", "more `successes`", "3:1"},
        {NULL, "successes,trials\n1,5\n6,0\n", 422, "invalid_value", "more `successes`", "3:1"},
        {NULL, "rate,n\n0.2,50\n20,50\n", 422, "invalid_value", "from 0 to 1", "3:1"},
        {NULL, "CTR %,n\n0.5,1000\n0.2,900\n", 422, "invalid_value", "may be fractions", "1:1"},
        {NULL, "mean,sem,diff\n5,1,2\n", 422, "invalid_value", "follows a mean", "1:2"},
        {NULL, "rate,se,lift\n0.1,0.01,0.2\n", 422, "invalid_value", "or a rate", "1:2"},
        {NULL, "OR,SE(OR)\n2,0.5\n", 422, "invalid_value", "ratio or of its log", "1:2"},
        {NULL, "estimate,se,t\n5,1,2\n", 422, "columns_disagree", "`se_column`", "2:3"},
        {NULL, "observed,expected\n1,5\n-1,5\n", 422, "invalid_value", "negative", "3:1"},
        {NULL, "successes,trials\n0.05,900\n", 422, "invalid_value", "whole", "2:1"},
        {"control=A", ARMS "x,B,9,1\nx,A,9,10\n", 422, "invalid_value", "more successes", "3:4"},
        {"control=A", ARMS "x,A,9,1\nx,B,9,1\ny,B,9,1\n", 422, "invalid_value",
         "\"y\" has no control", "4:2"},
        {"control=A", ARMS "x,A,9,1\nx,B,9,1\nx,A,9,1\n", 422, "invalid_value",
         "\"x\" has two controls", "4:2"},
        {NULL, ARMS "x,A,9,1\nx,B,9,1\n", 422, "invalid_option", "are \"A\", \"B\"", NULL},
        {"control=a", ARMS "x,A,9,1\nx,B,9,1\n", 422, "invalid_option", "no row has", NULL},
        {"control=A", "estimate,se\n1,1\n", 422, "missing_column", "`arm_column`", NULL},
        {"effect=ratio", "z\n1\n", 422, "conflicting_options", "two arms", NULL},
        {NULL, "mean,sd,n,control_mean,control_sd,control_n\n-1,1,9,2,1,9\n", 422, "invalid_value",
         "effect=difference", "2:1"},
        {NULL, "successes,trials,control_successes\n1,5,2\n", 422, "missing_column",
         "no `control_trials`", NULL},
        {NULL, "estimate,lower,upper\n1,2,0\n", 422, "invalid_value", "above", "2:2"},
        {NULL, "estimate,se\n5%,1%\n0.03,2%\n", 422, "invalid_value", "unit", "3:1"},
        {NULL, "estimate,se\n0.03,2%\n5%,1%\n", 422, "invalid_value", "not in all", "3:1"},
        {NULL, "estimate,se\n5%,0.01\n", 422, "invalid_value", "both have a %", NULL},
        {NULL, "estimate,se\n1,<0.001\n", 422, "invalid_value", "bound", "2:2"},
        {"fields=lfdr", "logFC,t,p\n1,2,0.1\n(0.5),(1),0.4\n", 422, "invalid_value", "(0.5)",
         "3:1"},
        {NULL, "outcome,term,z\ny,a,1\ny,b,2\nTotal,,3\n", 422, "invalid_value", "add up", "4:1"},
        {"null_value=1", "OR,se\n2,1\n", 422, "conflicting_options", "`scale=ratio`", NULL},
        {"threshold=1", "OR,se\n2,1\n", 422, "conflicting_options", "`scale=ratio`", NULL},
        {"null_value=0&scale=ratio", "OR,se\n2,1\n", 422, "invalid_option", "no ratio", NULL},
        {"scale=ratio", "log2FC,se\n-2,1\n", 422, "conflicting_options", "natural", NULL},
        {"scale=ratio", "estimate,se\n2,1\n", 422, "conflicting_options", "all positive", NULL},
        {NULL, "estimate,se,p\n1.01,1.01,0.3173\n1.01,1.01,0.00001\n", 422, "columns_disagree",
         "would be 0.317, but it is 1e-05", "3:3"},
    };
    expect_refusals(cases, COUNT_OF(cases));
}

static void a_refusal_says_what_was_found_and_what_is_lacking(void **state)
{
    (void)state;
    answer_t answer = exchange(asking(NULL, "gene,Effect,noise\na,1,2\n"));
    expect_member(&answer, "lacking", "'se'");
    expect_member(&answer, "input", "{'estimate':'Effect','id':'gene'}");
    answer_free(&answer);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_cell_says_what_was_written),
        cmocka_unit_test(each_spelling_gives_the_plain_result),
        cmocka_unit_test(rows_that_cannot_be_used_say_why),
        cmocka_unit_test(a_row_whose_p_is_1_stays_in_the_fit),
        cmocka_unit_test(what_cannot_be_is_refused_at_its_place),
        cmocka_unit_test(a_refusal_says_what_was_found_and_what_is_lacking),
    };
    return cmocka_run_group_tests(tests, start_api, NULL);
}
