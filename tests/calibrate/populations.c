#include "populations.h"

#include <gsl/gsl_randist.h>
#include <math.h>
#include <stdbool.h>

const population_t populations[POPULATION_COUNT] = {
    [ALL_NULL] = {"all null", 0, 0, 0, NORMAL, UNIT_SE},
    [SHIFTED] = {"30% at +2", 0.3, 2, 0, NORMAL, UNIT_SE},
    [SYMMETRIC] = {"10% at ±3", 0.1, 0, 3, EITHER_SIGN, UNIT_SE},
    [SPARSE_NORMAL] = {"20% N(0,2²)", 0.2, 0, 2, NORMAL, UNIT_SE},
    [HALF_NORMAL] = {"50% N(0,1)", 0.5, 0, 1, NORMAL, UNIT_SE},
    [HEAVY_TAILED] = {"5% 3·t₃", 0.05, 0, 3, STUDENT_3, UNIT_SE},
    [RARE] = {"0.2% at ±4", 0.002, 0, 4, EITHER_SIGN, UNIT_SE},
    [ALL_LARGE] = {"all N(0,2²)", 1, 0, 2, NORMAL, UNIT_SE},
    [ALL_SMALL] = {"all N(0,0.5²)", 1, 0, 0.5, NORMAL, UNIT_SE},
    [FAINT_NORMAL] = {"all N(0,0.1²)", 1, 0, 0.1, NORMAL, UNIT_SE},
    [FAINT_SYMMETRIC] = {"all ±0.3", 1, 0, 0.3, EITHER_SIGN, UNIT_SE},
    [SKEWED] = {"30% exponential, mean 2", 0.3, 0, 2, EXPONENTIAL, UNIT_SE},
    [COMMON_EFFECT] = {"all N(1,0.3²)", 1, 1, 0.3, NORMAL, UNIT_SE},
    [LAPLACE] = {"all −0.2 + 0.6·Laplace", 1, -0.2, 0.6, TWO_SIDED_EXPONENTIAL, UNIT_SE},
    [FAR_CLUSTER] = {"40% N(12,1)", 0.4, 12, 1, NORMAL, UNIT_SE},
    [NULL_ON_4_DF] = {"4 df, all null", 0, 0, 0, NORMAL, ESTIMATED_SE},
    [SPARSE_ON_4_DF] = {"4 df, 20% N(0,2²)", 0.2, 0, 2, NORMAL, ESTIMATED_SE},
    [COMMON_ON_4_DF] = {"4 df, all N(3,1)", 1, 3, 1, NORMAL, ESTIMATED_SE},
    [UNEQUAL_SE] = {"unequal se, 20% N(0,2²)", 0.2, 0, 2, NORMAL, LOG_NORMAL_SE},
    [UNEQUAL_COMMON] = {"unequal se, all N(2,0.2²)", 1, 2, 0.2, NORMAL, LOG_NORMAL_SE},
    [POWERED] = {"unequal se, 50% N(1,1)·se", 0.5, 1, 1, NORMAL, SE_AS_EFFECT},
    [PRECISE_ARE_REAL] = {"unequal se, N(0,1) if se < 1", 1, 0, 1, NORMAL, REAL_IF_PRECISE},
    [BLOCKS] = {"a control for each 5, all N(0,1)", 1, 0, 1, NORMAL, SHARED_IN_FIVES},
    [NULL_SHARED_CONTROL] = {"shared control, all null", 0, 0, 0, NORMAL, SHARED_CONTROL},
    [SPARSE_SHARED_CONTROL] = {"shared control, 20% N(0,2²)", 0.2, 0, 2, NORMAL, SHARED_CONTROL},
    [HEAVY_SHARED_CONTROL] = {"shared control, all 0.5·t₃", 1, 0, 0.5, STUDENT_3, SHARED_CONTROL},
};

const char *const filter_names[FILTER_COUNT] = {
    [ONLY_SIGNIFICANT] = "only p < 0.05",
    [ONLY_WINNERS] = "only winners (z > 1.96)",
    [ONLY_POSITIVE] = "only positive estimates",
    [SIGNS_REMOVED] = "signs removed",
};

static double draw_normal(const gsl_rng *random)
{
    return gsl_ran_gaussian_ziggurat(random, 1);
}

static double draw_shape(shape_t shape, const gsl_rng *random)
{
    switch (shape) {
    case TWO_SIDED_EXPONENTIAL:
        return gsl_ran_laplace(random, 1);
    case EITHER_SIGN:
        return gsl_ran_bernoulli(random, 0.5) ? 1 : -1;
    case STUDENT_3:
        return gsl_ran_tdist(random, 3);
    case EXPONENTIAL:
        return gsl_ran_exponential(random, 1);
    default:
        return draw_normal(random);
    }
}

static void draw_row(table_t *table, size_t row, const population_t *population,
                     double control_error, const gsl_rng *random)
{
    noise_t noise = population->noise;
    bool real = gsl_ran_bernoulli(random, population->real_share);
    double error = draw_normal(random), se = 1;
    if (noise == ESTIMATED_SE)
        se = sqrt(gsl_ran_chisq(random, ESTIMATED_SE_DF) / ESTIMATED_SE_DF);
    if (noise == LOG_NORMAL_SE || noise == SE_AS_EFFECT || noise == REAL_IF_PRECISE) {
        se = gsl_ran_lognormal(random, 0, 1);
        error *= se;
    }
    if (noise == SHARED_CONTROL || noise == SHARED_IN_FIVES)
        error = (error - control_error) * M_SQRT1_2;
    double effect = population->centre + population->scale * draw_shape(population->shape, random);
    real &= noise != REAL_IF_PRECISE || se < 1;
    table->effect[row] = !real ? 0 : noise == SE_AS_EFFECT ? effect * se : effect;
    table->estimate[row] = table->effect[row] + error;
    table->se[row] = se;
    table->tests++;
}

static bool passes(filter_t filter, double z)
{
    switch (filter) {
    case ONLY_SIGNIFICANT:
        return fabs(z) > SIGNIFICANT_Z;
    case ONLY_WINNERS:
        return z > SIGNIFICANT_Z;
    case ONLY_POSITIVE:
        return z > 0;
    default:
        return true;
    }
}

void table_draw(table_t *table, population_id_t id, filter_t filter, const gsl_rng *random)
{
    double control_error = 0;
    table->tests = 0;
    for (size_t row = 0; row < table->rows; row++) {
        if (row == 0 || (populations[id].noise == SHARED_IN_FIVES && row % 5 == 0))
            control_error = draw_normal(random);
        do
            draw_row(table, row, &populations[id], control_error, random);
        while (!passes(filter, table->estimate[row] / table->se[row]));
        if (filter == SIGNS_REMOVED)
            table->estimate[row] = fabs(table->estimate[row]);
    }
}
