#include "config.h"
#include "unit.h"

#include <stdlib.h>
#include <string.h>

#define GIB ((size_t)1 << 30)
#define READ(...) config_read(&config, &machine, (char *const[]){__VA_ARGS__, NULL}, complaint)

static machine_t machine = {.cpus = 3, .memory = 16 * GIB};
static config_t config;
static char complaint[SETTING_TEXT_SIZE];

static void defaults_follow_the_machine(void **state)
{
    assert_true(READ(NULL));
    assert_int_equal(config.threads, 3);
    assert_int_equal(config.max_memory, 2 * GIB);
    machine.memory = GIB / 2;
    assert_true(READ(NULL));
    assert_int_equal(config.max_memory, GIB / 4);
    assert_in_range(config.max_connections, 5000, 6000);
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
        assert_int_equal(config.max_body, cases[i].bytes);
    }
}

static void a_flag_replaces_its_variable(void **state)
{
    setenv("FIDUCIA_MAX_ROWS", "5", 1);
    setenv("FIDUCIA_CORS_ORIGIN", "https://old.example", 1);
    assert_true(READ("--cors-origin=https://a.example", "--cors-origin", "http://[::1]:80, *"));
    assert_int_equal(config.max_rows, 5);
    assert_string_equal(config.cors_origins, "https://a.example,http://[::1]:80,*,");
    setenv("FIDUCIA_MAX_ROWS", "many", 1);
    assert_true(READ("--max-rows=7"));
    assert_int_equal(config.max_rows, 7);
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

static void a_near_miss_of_a_variable_is_refused(void **state)
{
    const char *const cases[][2] = {
        {"FIDUCIA_TOKEN", "FIDUCIA_TOKEN_FILE"},
        {"FIDUCIA_API_TOKEN", "FIDUCIA_TOKEN_FILE"},
        {"FIDUCIA_TOKENFILE", "FIDUCIA_TOKEN_FILE"},
        {"fiducia_token_file", "FIDUCIA_TOKEN_FILE"},
        {"FIDUCIA_CORS_ORIGINS", "FIDUCIA_CORS_ORIGIN"},
        {"FIDUCIA_MAX_MEM", "FIDUCIA_MAX_MEMORY"},
        {"FIDUCIA_TIME_OUT", "FIDUCIA_TIMEOUT"},
        {"FIDUCIA_PROT", "FIDUCIA_PORT"},
        {"FIDUCIA_THRADS", "FIDUCIA_THREADS"},
        {"FIDUCIA_MAX_ROWZ", "FIDUCIA_MAX_ROWS"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        setenv(cases[i][0], "1", 1);
        assert_false(READ(NULL));
        assert_non_null(strstr(strstr(complaint, "mean"), cases[i][1]));
        clearenv();
    }
}

static void variables_of_kubernetes_and_of_clients_are_passed_over(void **state)
{
    char *const others[] = {"FIDUCIA_SERVICE_HOST=10.0.0.1",
                            "FIDUCIA_SERVICE_PORT=80",
                            "FIDUCIA_SERVICE_PORT_HTTP=80",
                            "FIDUCIA_PORT=tcp://10.0.0.1:80",
                            "FIDUCIA_PORT_80_TCP_PORT=80",
                            "FIDUCIA_CANARY_SERVICE_PORT=80",
                            "FIDUCIA_CANARY_PORT=tcp://[::1]:80",
                            "FIDUCIA_URL=http://a.example",
                            "FIDUCIA_VERSION=1",
                            "FIDUCIA_HOME=/"};
    for (size_t i = 0; i < sizeof others / sizeof *others; i++)
        putenv(others[i]);
    assert_true(READ(NULL));
    assert_int_equal(config.port, 8080);
    clearenv();
}

static void the_cost_limit_makes_room_for_a_long_timeout(void **state)
{
    assert_true(READ("--timeout=1") && config.max_cost == 600);
    assert_true(READ("--timeout=3600") && config.max_cost == 3 * 3600);
    assert_true(READ("--timeout=3600", "--max-cost=2") && config.max_cost == 2);
}

int main(void)
{
    clearenv();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(defaults_follow_the_machine),
        cmocka_unit_test(sizes_take_units),
        cmocka_unit_test(a_flag_replaces_its_variable),
        cmocka_unit_test(bad_values_are_named),
        cmocka_unit_test(a_near_miss_of_a_variable_is_refused),
        cmocka_unit_test(variables_of_kubernetes_and_of_clients_are_passed_over),
        cmocka_unit_test(the_cost_limit_makes_room_for_a_long_timeout),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
