/* A slice of `make calibrate`, and checks that the simulation itself can be believed. */
#include "targets.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

static const table_size_t slice[] = {{1, 200}, {8, 150}, {50, 50}, {1000, 15}};

static cell_t simulate_under(design_t design, fid_options_t options)
{
    design.seed = DEFAULT_SEED;
    return cell_simulate(design, options);
}

static design_t design_of(population_id_t id, size_t rows, size_t tables)
{
    return (design_t){.population = id, .rows = rows, .tables = tables};
}

static cell_t simulate(population_id_t id, filter_t filter, size_t rows, size_t tables)
{
    design_t design = design_of(id, rows, tables);
    design.filter = filter;
    return simulate_under(design, fid_options_default());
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
            fail_msg("%s, N = %zu: measure %d is %g against a target of %g",
                     populations[cell->design.population].name, cell->design.rows, measure,
                     average_mean(cell->of[measure]), target_of(cell->design, measure));
}

static void defaults_meet_every_target(void **state)
{
    (void)state;
    for (population_id_t id = 0; id < POPULATION_COUNT; id++)
        for (size_t k = 0; k < sizeof slice / sizeof *slice; k++) {
            cell_t cell = simulate(id, UNFILTERED, slice[k].rows, slice[k].tables);
            assert_targets(&cell);
            size_t alarms =
                notices_of(&cell.notices, REFUSED) + notices_of(&cell.notices, SUSPECTED);
            assert_true(alarms <= 1 + cell.design.tables / 100);
        }
}

static void summaries_and_cut_tables_meet_their_targets(void **state)
{
    (void)state;
    static const population_id_t ids[] = {SPARSE_NORMAL, ALL_SMALL, POWERED};
    for (size_t k = 0; k < sizeof ids / sizeof *ids; k++)
        for (request_t request = TOTAL_OF_WINNERS; request <= WITH_N_TESTS; request++) {
            design_t design = design_of(ids[k], 300, 60);
            design.request = request;
            design.filter = request >= WITH_P_MAX ? ONLY_SIGNIFICANT : UNFILTERED;
            cell_t cell = simulate_under(design, fid_options_default());
            assert_targets(&cell);
        }
}

static void a_missed_target_is_noticed(void **state)
{
    (void)state;
    fid_options_t options = fid_options_default();
    options.null_band = 0;
    cell_t cell = simulate_under(design_of(FAINT_NORMAL, 30000, 10), options);
    assert_int_equal(verdict_of(&cell, COVERAGE), MISSED);
    assert_int_equal(verdict_of(&cell, WINNER_COVERAGE), MISSED);

    options = fid_options_default();
    options.null_mean = 0;
    options.null_sd = 0.7;
    cell = simulate_under(design_of(SPARSE_NORMAL, 1000, 10), options);
    assert_int_equal(verdict_of(&cell, FALSE_SHARE), MISSED);
    assert_int_equal(verdict_of(&cell, SQUARED_ERROR), MISSED);
    assert_int_equal(verdict_of(&cell, SIGN_EXCESS), MISSED);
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
        cmocka_unit_test(summaries_and_cut_tables_meet_their_targets),
        cmocka_unit_test(ordinary_intervals_cover_at_their_level),
        cmocka_unit_test(benjamini_hochberg_has_its_known_rate),
        cmocka_unit_test(benjamini_hochberg_steps_up),
        cmocka_unit_test(long_filtered_tables_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
