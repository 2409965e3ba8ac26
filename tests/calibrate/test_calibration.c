/* A slice of `make calibrate`, and checks that the simulation itself can be believed. */
#include "targets.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

enum { SLICE_DIVISOR = 20 };

static cell_t simulate(population_id_t id, filter_t filter, size_t rows, size_t tables)
{
    return cell_simulate((design_t){id, filter, rows, tables, DEFAULT_SEED}, fid_options_default());
}

static void assert_mean(const cell_t *cell, measure_t measure, double expected)
{
    average_t average = cell->of[measure];
    if (!(fabs(average_mean(average) - expected) <= 4 * average_se(average)))
        fail_msg("%s: %g, not %g", populations[cell->design.population].name, average_mean(average),
                 expected);
}

static void assert_targets(const cell_t *cell)
{
    for (measure_t measure = 0; measure < MEASURE_COUNT; measure++)
        if (verdict_of(cell, measure) == MISSED)
            fail_msg("%s, N = %zu: %g against a target of %g",
                     populations[cell->design.population].name, cell->design.rows,
                     average_mean(cell->of[measure]), target_of(cell->design, measure));
}

static void defaults_meet_every_target(void **state)
{
    (void)state;
    for (population_id_t id = 0; id < POPULATION_COUNT; id++)
        for (size_t k = 0; k < SIZE_COUNT; k++) {
            table_size_t size = calibration_sizes[k];
            cell_t cell = simulate(id, UNFILTERED, size.rows, size.tables / SLICE_DIVISOR);
            assert_targets(&cell);
            size_t alarms =
                notices_of(&cell.notices, REFUSED) + notices_of(&cell.notices, SUSPECTED);
            assert_true(alarms <= cell.design.tables / 100);
        }
}

static void a_missed_target_is_noticed(void **state)
{
    (void)state;
    fid_options_t options = fid_options_default();
    options.null_band = 0;
    cell_t cell = cell_simulate((design_t){FAINT_NORMAL, UNFILTERED, 30000, 10, 1}, options);
    assert_int_equal(verdict_of(&cell, COVERAGE), MISSED);

    options = fid_options_default();
    options.null_mean = 0;
    options.null_sd = 0.7;
    cell = cell_simulate((design_t){SPARSE_NORMAL, UNFILTERED, 1000, 10, 1}, options);
    assert_int_equal(verdict_of(&cell, FALSE_SHARE), MISSED);
    assert_int_equal(verdict_of(&cell, SHRUNK_SQUARED_ERROR), MISSED);
}

static verdict_t verdict_on_fdr(population_id_t id, double fdr)
{
    cell_t cell = {.design = {.population = id, .rows = 30000}};
    average_add(&cell.of[FALSE_SHARE], fdr - 0.001);
    average_add(&cell.of[FALSE_SHARE], fdr + 0.001);
    return verdict_of(&cell, FALSE_SHARE);
}

static void the_known_miss_excuses_nothing_else(void **state)
{
    (void)state;
    assert_int_equal(verdict_on_fdr(SPARSE_ON_4_DF, 0.16), KNOWN_MISS);
    assert_int_equal(verdict_on_fdr(SPARSE_ON_4_DF, 0.17), MISSED);
    assert_int_equal(verdict_on_fdr(SPARSE_IN_T_FAMILY, 0.16), MISSED);
    assert_int_equal(verdict_on_fdr(SPARSE_IN_T_FAMILY, 0.112), WITHIN_NOISE);
}

static void ordinary_intervals_cover_at_their_level(void **state)
{
    (void)state;
    for (population_id_t id = 0; id < POPULATION_COUNT; id++) {
        cell_t cell = simulate(id, UNFILTERED, 50, 200);
        assert_mean(&cell, ORDINARY_COVERAGE, 0.95);
    }
}

/* With independent rows its FDR is exactly the nominal rate times the share of nulls. */
static void benjamini_hochberg_has_its_known_rate(void **state)
{
    (void)state;
    cell_t cell = simulate(SHIFTED, UNFILTERED, 50, 2000);
    assert_mean(&cell, BH_FALSE_SHARE, NOMINAL_FDR * 0.7);
}

static void benjamini_hochberg_steps_up(void **state)
{
    (void)state;
    assert_float_equal(benjamini_hochberg_cut((double[]){0.9, 0.07, 0.03, 0.06}, 4), 0.075, 1e-6);
    assert_true(benjamini_hochberg_cut((double[]){0.9, 0.08, 0.03, 0.06}, 4) < 0);
}

static void long_filtered_tables_are_refused(void **state)
{
    (void)state;
    for (filter_t filter = ONLY_SIGNIFICANT; filter < FILTER_COUNT; filter++) {
        cell_t cell = simulate(SPARSE_NORMAL, filter, 1000, 20);
        assert_int_equal(notices_of(&cell.notices, REFUSED), 20);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(defaults_meet_every_target),
        cmocka_unit_test(a_missed_target_is_noticed),
        cmocka_unit_test(the_known_miss_excuses_nothing_else),
        cmocka_unit_test(ordinary_intervals_cover_at_their_level),
        cmocka_unit_test(benjamini_hochberg_has_its_known_rate),
        cmocka_unit_test(benjamini_hochberg_steps_up),
        cmocka_unit_test(long_filtered_tables_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
