/* Numbers as text, against the C library's printf and strtod. */
#include "expect.h"

#include "number.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { CASES = 40000, GUARD = 8 };

/* With `digits` 0, exactly. */
static const char *text_of_number(double value, int digits)
{
    static char text[NUMBER_SIZE + GUARD];
    memset(text, '#', sizeof text);
    char *end = digits ? number_write_rounded(value, digits, text) : number_write(value, text);
    assert_memory_equal(text + NUMBER_SIZE, "########", GUARD);
    *end = '\0';
    return text;
}

static double rounded(double value, int digits)
{
    char text[32];
    (void)snprintf(text, sizeof text, "%.*e", digits - 1, value);
    return strtod(text, NULL);
}

/* Of every size and sign, often with few digits, and often beside a power of ten. */
static double draw(unsigned short seed[3])
{
    double size = pow(10, erand48(seed) < 0.7 ? 24 * erand48(seed) - 7 : 630 * erand48(seed) - 323);
    double value = rounded(copysign(size, erand48(seed) - 0.5), 1 + (int)(24 * erand48(seed)) % 17);
    return erand48(seed) < 0.2 ? nextafter(rounded(value, 1), 0) : value;
}

static int significant_digits(const char *text)
{
    const char *first = text + strspn(text, "-0."), *end = text + strcspn(text, "e");
    while (end > first && (end[-1] == '0' || end[-1] == '.'))
        end--;
    return (int)(end - first) - (memchr(first, '.', (size_t)(end - first)) != NULL);
}

static void the_fewest_digits_read_back_exactly(void **state)
{
    (void)state;
    unsigned short seed[3] = {1};
    for (int i = 0; i < CASES; i++) {
        double value = draw(seed);
        const char *text = text_of_number(value, 0);
        int digits = significant_digits(text);
        json_t *json = json_loads(text, JSON_DECODE_ANY | JSON_DECODE_INT_AS_REAL, NULL);
        if (!json || json_real_value(json) != value ||
            (digits > 1 && fabs(value) < 1e15 && rounded(value, digits - 1) == value))
            fail_msg("%.17g was written as %s", value, text);
        json_decref(json);
    }
}

static void rounding_agrees_with_printf(void **state)
{
    (void)state;
    unsigned short seed[3] = {2};
    for (int i = 0; i < CASES; i++) {
        double value = draw(seed);
        int digits = 1 + i % 17;
        const char *text = text_of_number(value, digits);
        double read = strtod(text, NULL);
        if ((read != rounded(value, digits) && read != value) || significant_digits(text) > digits)
            fail_msg("%.17g to %d digits was written as %s", value, digits, text);
    }
}

static void the_shorter_notation_is_taken_but_counts_are_whole(void **state)
{
    (void)state;
    static const struct {
        double value;
        int digits;
        const char *text;
    } cases[] = {{-0.0, 0, "0"},           {-7, 0, "-7"},
                 {100000, 0, "100000"},    {999999999999999, 0, "999999999999999"},
                 {1e15, 0, "1e+15"},       {1234567890123456, 0, "1234567890123456"},
                 {-12.5, 0, "-12.5"},      {0.001, 0, "0.001"},
                 {0.0001, 0, "1e-04"},     {0.00012, 0, "0.00012"},
                 {0.000012, 0, "1.2e-05"}, {5e-324, 0, "5e-324"},
                 {0.15, 1, "0.1"},         {0.45, 1, "0.5"},
                 {9.996, 3, "10"},         {1250, 2, "1200"}};
    EACH(c, cases)
    {
        assert_string_equal(text_of_number(c->value, c->digits), c->text);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_fewest_digits_read_back_exactly),
        cmocka_unit_test(rounding_agrees_with_printf),
        cmocka_unit_test(the_shorter_notation_is_taken_but_counts_are_whole)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
