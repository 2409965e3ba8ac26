#include "settings.h"
#include "unit.h"

#include <stdlib.h>
#include <string.h>

#define GIB ((size_t)1 << 30)
#define READ(...) settings_read(&settings, &machine, (char *const[]){__VA_ARGS__, NULL}, complaint)

static machine_t machine = {.cpus = 3, .memory = 16 * GIB};
static settings_t settings;
static char complaint[SETTINGS_TEXT_SIZE];

static void defaults_follow_the_machine(void **state)
{
    assert_true(READ(NULL));
    assert_int_equal(settings.threads, 3);
    assert_int_equal(settings.max_memory, 2 * GIB);
    machine.memory = GIB / 2;
    assert_true(READ(NULL));
    assert_int_equal(settings.max_memory, GIB / 4);
    assert_in_range(settings.max_connections, 5000, 6000);
}

static void sizes_take_units(void **state)
{
    const struct {
        char *text;
        size_t bytes;
    } cases[] = {{"1000", 1000},     {"4k", 4096},       {"1.5G", 3 * GIB / 2},
                 {"512Mi", GIB / 2}, {"512MB", GIB / 2}, {"64GiB", 64 * GIB}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        assert_true(READ("--max-body", cases[i].text));
        assert_int_equal(settings.max_body, cases[i].bytes);
    }
}

static void a_flag_replaces_its_variable(void **state)
{
    setenv("FIDUCIA_MAX_ROWS", "5", 1);
    setenv("FIDUCIA_CORS_ORIGIN", "https://old.example", 1);
    assert_true(READ("--cors-origin=https://a.example", "--cors-origin", "http://[::1]:80, *"));
    assert_int_equal(settings.max_rows, 5);
    assert_string_equal(settings.cors_origins, "https://a.example,http://[::1]:80,*,");
    setenv("FIDUCIA_MAX_ROWS", "many", 1);
    assert_true(READ("--max-rows=7"));
    assert_int_equal(settings.max_rows, 7);
    assert_false(READ(NULL));
    assert_non_null(strstr(complaint, "FIDUCIA_MAX_ROWS"));
    assert_true(READ("--help"));
    clearenv();
}

static void bad_values_are_named(void **state)
{
    char *const cases[][2] = {
        {"--port", "65536"},
        {"--port", "-1"},
        {"--port", "80x"},
        {"--port", NULL},
        {"--threads", "0"},
        {"--max-body", "0"},
        {"--max-body", "1T"},
        {"--max-memory", "99999999999999G"},
        {"--timeout", "0"},
        {"--timeout", "nan"},
        {"--timeout", "2m"},
        {"--host", ""},
        {"--max-row", "5"},
        {"--cors-origin", "https://a.example/"},
        {"--token-file", ""},
        {"--cors-origin", "a.example"},
        {"--token-file", "/"},
        {"--token-file", "/dev/null"},
        {"--token-file", "/dev/zero"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        assert_false(READ(cases[i][0], cases[i][1]));
        assert_non_null(strstr(complaint, cases[i][0]));
    }
}

int main(void)
{
    clearenv();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(defaults_follow_the_machine),
        cmocka_unit_test(sizes_take_units),
        cmocka_unit_test(a_flag_replaces_its_variable),
        cmocka_unit_test(bad_values_are_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
