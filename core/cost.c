/* What an analysis will cost, before it starts: a fit for each table, which goes with its points,
 * and work for each row. The constants are microseconds on one core of an AMD EPYC with AVX2, and
 * `make bench-cost` holds them against real requests. */
#include "fields.h"
#include "method/draws.h"
#include "options.h"
#include "summary/summaries.h"
#include "support/column.h"

enum { SAMPLED_ROWS = 64 };

/* What decides the cost, as far as it shows without reading the table. */
typedef struct {
    const fid_options_t *options;
    fid_needs_t needs;
    double rows; /* in each table, taking them to be equal, which is the dearest case */
    bool has_df, is_squared, family_has_df, uses_prior, uses_all_of_k;
    double df_classes; /* about as many as the bins will have */
} workload_t;

static bool has(const fid_data_t *data, fid_column_id_t column)
{
    return data->columns[column].values != NULL;
}

static double count_df_classes(const fid_data_t *data, bool is_squared)
{
    if (!has(data, FID_COLUMN_DF)) /* solved, or from the sizes of arms */
        return !is_squared && has(data, FID_COLUMN_MEAN) ? 4 : 1;
    double classes[SAMPLED_ROWS];
    size_t count = 0, lone = 0, sampled = fid_min_size(data->rows, SAMPLED_ROWS);
    for (size_t k = 0; k < sampled; k++) {
        double df = fid_column_at(data->columns[FID_COLUMN_DF], k * (data->rows / sampled), NAN);
        classes[k] = floor(5 * (is_squared ? log(df) + 4 * sqrt(df) : -log1p(100 / df)));
    }
    for (size_t k = 0; k < sampled; k++) {
        size_t before = 0, all = 0;
        for (size_t other = 0; other < sampled; other++) {
            all += classes[other] == classes[k];
            before += other < k && classes[other] == classes[k];
        }
        count += all > 0 && before == 0;
        lone += all == 1;
    }
    /* Classes that were seen once stand for those that were not seen (Chao 1984). */
    return fid_max((double)count + (double)(lone * lone) / (double)(count - lone + 1) / 2, 1);
}

static workload_t survey(const fid_data_t *data, const fid_options_t *options, fid_needs_t needs)
{
    workload_t load = {.options = options,
                       .needs = needs,
                       .rows = (double)data->rows /
                               (data->group && data->groups ? (double)data->groups : 1)};
    bool has_effects = has(data, FID_COLUMN_ESTIMATE) ||
                       !(has(data, FID_COLUMN_P) || has(data, FID_COLUMN_CHISQ)) ||
                       has(data, FID_COLUMN_T) || has(data, FID_COLUMN_Z) ||
                       has(data, FID_COLUMN_RATIO);
    load.is_squared = data->dimension > 0 || (has(data, FID_COLUMN_CHISQ) && !has_effects);
    load.has_df = load.is_squared || has(data, FID_COLUMN_DF) || has(data, FID_COLUMN_T) ||
                  has(data, FID_COLUMN_STATISTIC) || has(data, FID_COLUMN_MEAN);
    load.family_has_df = load.is_squared || options->family >= FID_FAMILY_T;
    load.df_classes = load.has_df ? count_df_classes(data, load.is_squared) : 1;
    bool is_paper =
        !has_effects || load.is_squared || fid_options_of_paper(options) ||
        (options->method != FID_METHOD_UNSET && options->method != FID_METHOD_POSTERIOR);
    bool is_modelled =
        options->describe || needs & (FID_NEEDS_DISTRIBUTION | FID_NEEDS_SHRUNK | FID_NEEDS_PRIOR);
    load.uses_prior = is_modelled && !is_paper;
    load.uses_all_of_k = (is_modelled && is_paper) || options->describe ||
                         needs & FID_NEEDS_LFDR_LIMITS || fid_or(options->level, 0.95) != 0.95;
    return load;
}

/* The paper's mixture, fitted to one table and tabulated. */
static double mixture_cost(const workload_t *load)
{
    const fid_options_t *options = load->options;
    double classes = load->family_has_df ? load->df_classes : 1,
           known = (double)options->locations.count;
    double bins = known > 0 ? 2000 * (classes > 1 ? 8 * classes : 1)
                            : (120 + 15 * log10(load->rows)) * classes;
    double points = fid_min(load->rows, bins), knots = fid_min(load->rows, 600 * classes);
    double densities = !load->family_has_df ? 0 : classes > 1 ? 3 : 1.5;
    double weights = (known > 0          ? 0.1 * known + 0.7 * fid_min(known, 4)
                      : load->rows > 200 ? 2.5
                                         : 1.2) *
                     (load->uses_all_of_k ? 3 : 1);
    double scoring = knots * (densities + (load->uses_all_of_k ? 0.8 : 0.1));
    if (options->fit || options->fits)
        return 20 + 3 * scoring;
    double components = fid_or(options->n_components, 0);
    double search = 0.6 * pow(components, 3) * (1 + densities * (classes > 1 ? 3 : 2));
    double bootstrap = options->pi0_uncertainty == FID_UNCERTAINTY_BOOTSTRAP ? 35 + 2 * known : 0;
    fid_cut_t cut = fid_cut_of(options, NULL, NAN, FID_TWO_SIDED);
    double masses = fid_cut_option(&cut) ? 60 * (1 + 3 * densities) * (1 + pow(components, 3)) : 0;
    return 10 + masses + scoring + points * (weights + densities + search + bootstrap);
}

/* The prior, fitted to one table, and its rows' posteriors beyond what every row costs. */
static double prior_cost(const workload_t *load)
{
    double df = !load->has_df ? 1 : load->df_classes > 1 ? 9 : 6;
    return df * (20 + 1.5 * fid_min(load->rows, 2000 * sqrt(load->df_classes)));
}

static double row_cost(const fid_data_t *data, const workload_t *load, int fields)
{
    double size = (double)data->dimension;
    double matrix = size * size *
                    (data->columns[FID_COLUMN_COVARIANCE].constant ? 0.002 : 0.005 + 0.0001 * size);
    double df = !load->has_df ? 1 : load->df_classes > 1 || !has(data, FID_COLUMN_DF) ? 3 : 1.5;
    double simulation = fid_draws_cost(load->options, (double)data->rows, load->rows);
    return df * (0.08 + 0.025 * fields + (load->options->describe ? 0.1 : 0)) + matrix +
           simulation * (load->needs & FID_NEEDS_DISTRIBUTION ? 1 : 0);
}

double fid_cost(const fid_data_t *data, const fid_options_t *options)
{
    fid_wishes_t wishes = fid_fields_wished(data, options);
    fid_fields_t fields = wishes.required | wishes.optional;
    fid_needs_t needs = fid_summaries_needs(options) | fid_fields_needs(fields);
    fid_options_t asked = *options;
    fid_options_keep_relevant(&asked, needs);
    fid_error_t error;
    /* A refusal is quick, and says more than a cost would. */
    if (data->rows == 0 || data->dimension > FID_MAX_DIMENSION ||
        fid_options_check(&asked, &error) != FID_OK)
        return 0;
    workload_t load = survey(data, &asked, needs);
    double rows = (double)data->rows,
           table = mixture_cost(&load) + (load.uses_prior ? prior_cost(&load) : 0);
    double row = table / load.rows + row_cost(data, &load, __builtin_popcountll(fields));
    return fid_or(1e-6 * rows * row, 0);
}
