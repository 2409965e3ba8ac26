#include "family/kernel.h"

#include "maths/gauss.h"
#include "maths/normal.h"
#include "maths/root.h"
#include "maths/vector.h"

static const struct {
    const fid_family_t *family;
    bool folded;
} families[FID_FAMILY_COUNT] = {
    [FID_FAMILY_NORMAL] = {&fid_family_normal, false},
    [FID_FAMILY_FOLDED_NORMAL] = {&fid_family_normal, true},
    [FID_FAMILY_T] = {&fid_family_t_noncentral, false},
    [FID_FAMILY_FOLDED_T] = {&fid_family_t_noncentral, true},
    [FID_FAMILY_CHI_SQUARE] = {&fid_family_chi_square, false},
};

/* Integrals go in runs of this many Gauss panels, and start no farther than REACH from a location's
 * typical position. */
enum { PANELS = 8, RUN = PANELS * FID_GAUSS_POINTS, MAX_RUNS = 200, REACH = 30 };

fid_family_id_t fid_usual_family(bool squared, bool shows_side)
{
    return squared      ? FID_FAMILY_CHI_SQUARE
           : shows_side ? FID_FAMILY_NORMAL
                        : FID_FAMILY_FOLDED_NORMAL;
}

fid_kernel_t fid_kernel_of(fid_family_id_t id, fid_alternative_t alternative)
{
    return (fid_kernel_t){.family = families[id].family,
                          .alternative = alternative,
                          .df = 1,
                          .unseen = NAN,
                          .folded = families[id].folded,
                          .null_kept = 1};
}

const char *fid_kernel_objection(const fid_kernel_t *kernel)
{
    if (kernel->folded && kernel->alternative != FID_TWO_SIDED)
        return "a folded family is two-sided";
    if (!kernel->family->has_sign && kernel->alternative != FID_GREATER)
        return "a chi-square statistic has only its upper tail. Leave it out";
    return NULL;
}

const char *fid_kernel_axis(const fid_kernel_t *kernel)
{
    return kernel->folded ? kernel->family->folded_axis : kernel->family->axis;
}

void fid_p_values(fid_alternative_t alternative, double *values, size_t count)
{
    for (size_t i = 0; i < count; i++)
        values[i] = fid_towards(alternative, values[i]);
    fid_normal_above_each(values, count, 1);
    for (size_t i = 0; alternative == FID_TWO_SIDED && i < count; i++)
        values[i] *= 2;
}

typedef struct {
    const fid_kernel_t *kernel;
    double score;
} score_target_t;

static double score_past_cut(const void *context, double position)
{
    const score_target_t *cut = context;
    return fid_kernel_z(cut->kernel, position, cut->kernel->df) - cut->score;
}

static double position_of_score(const fid_kernel_t *kernel, double score)
{
    return fid_root(score_past_cut, &(score_target_t){kernel, score},
                    kernel->family->has_sign ? -1000 : 0, 1000, 1e-12);
}

void fid_kernel_truncate(fid_kernel_t *kernel, double score, double null_kept)
{
    kernel->null_kept = null_kept;
    kernel->cut = position_of_score(kernel, score);
}

void fid_kernel_censor(fid_kernel_t *kernel, double score, double count)
{
    kernel->censored = count;
    kernel->cut = position_of_score(kernel, score);
    /* Short of the cut, where no row lies, and off the knots of any table. */
    double inside = kernel->cut > 0 ? kernel->cut * M_1_PI / 10 : kernel->cut - M_1_PI;
    kernel->unseen = kernel->alternative == FID_LESS ? -inside : inside;
}

bool fid_kernel_keeps(const fid_kernel_t *kernel, double position)
{
    return (kernel->null_kept == 1 && isnan(kernel->unseen)) ||
           fid_towards(kernel->alternative, position) >= kernel->cut;
}

bool fid_kernel_has_side(const fid_kernel_t *kernel, double sign)
{
    if (sign > 0)
        return kernel->alternative != FID_LESS;
    return kernel->alternative != FID_GREATER && !kernel->folded;
}

static void add_mirrors(const fid_kernel_t *kernel, fid_list_t locations, const double *position,
                        const double *df, size_t count, double *out, size_t stride)
{
    enum { ROOM = 8 * FID_BLOCK };
    double opposite[FID_MAX_LOCATIONS + 1], mirror[ROOM];
    for (size_t j = 0; j < locations.count; j++)
        opposite[j] = -locations.values[j];
    size_t most = ROOM / fid_padded(locations.count + 1);
    for (size_t first = 0; first < count; first += most) {
        size_t size = fid_min_size(most, count - first);
        kernel->family->log_densities((fid_list_t){opposite, locations.count}, position + first,
                                      df + first, size, mirror, size);
        for (size_t j = 0; j < locations.count; j++)
            fid_log_add_each(out + j * stride + first, mirror + j * size, size);
    }
}

/* Before any cut. */
static void log_densities(const fid_kernel_t *kernel, fid_list_t locations, const double *position,
                          const double *df, size_t count, double *out, size_t stride)
{
    for (size_t first = 0; first < count; first += FID_BLOCK) {
        size_t size = fid_min_size(FID_BLOCK, count - first);
        kernel->family->log_densities(locations, position + first, df + first, size, out + first,
                                      stride);
        if (kernel->folded)
            add_mirrors(kernel, locations, position + first, df + first, size, out + first, stride);
    }
}

static double log_run(const fid_kernel_t *kernel, double location, double start, double width)
{
    double position[RUN], df[RUN], terms[RUN], largest = -INFINITY, sum = 0;
    for (int panel = 0; panel < PANELS; panel++)
        for (int k = 0; k < FID_GAUSS_POINTS; k++)
            position[panel * FID_GAUSS_POINTS + k] = start + width * (panel + fid_gauss_nodes[k]);
    fid_fill(df, RUN, kernel->df);
    log_densities(kernel, (fid_list_t){&location, 1}, position, df, RUN, terms, RUN);
    for (int i = 0; i < RUN; i++)
        largest = fid_max(largest, terms[i]);
    for (int i = 0; i < RUN; i++)
        terms[i] -= largest;
    fid_exp_each(terms, RUN);
    for (int i = 0; i < RUN; i++)
        sum += fid_gauss_weights[i % FID_GAUSS_POINTS] * terms[i];
    return largest + log(sum * width);
}

/* One quadrature serves every family, so none needs a distribution function of its own. */
double fid_kernel_log_mass(const fid_kernel_t *kernel, double location, double low, double high)
{
    double centre = kernel->family->typical_position(location, kernel->df), total = -INFINITY;
    if (!fid_kernel_has_sign(kernel))
        low = fid_max(low, 0);
    low = fid_max(low, centre - REACH);
    /* A far tail falls by e in 1 / distance, so the first panels are that narrow. */
    double width = 0.5 / (1 + fid_max(low - centre, 0));
    for (int run = 0; run < MAX_RUNS && low < high; run++) {
        double end = fid_min(low + PANELS * width, high);
        double part = log_run(kernel, location, low, (end - low) / PANELS);
        total = fid_log_add(total, part);
        if (low > centre && part < total - 25)
            break;
        low = end;
        width = fid_min(1.5 * width, 0.5);
    }
    return total;
}

double fid_kernel_log_kept_between(const fid_kernel_t *kernel, double location, double low,
                                   double high)
{
    double total = -INFINITY;
    if (fid_kernel_has_side(kernel, 1))
        total = fid_kernel_log_mass(kernel, location, fid_max(kernel->cut, low), high);
    if (fid_kernel_has_side(kernel, -1))
        total = fid_log_add(
            total, fid_kernel_log_mass(kernel, -location, fid_max(kernel->cut, -high), -low));
    return total;
}

double fid_kernel_log_kept(const fid_kernel_t *kernel, double location)
{
    return kernel->null_kept == 1 || location == 0
               ? log(kernel->null_kept)
               : fid_kernel_log_kept_between(kernel, location, -INFINITY, INFINITY);
}

/* The floor is about the log of the mass beyond REACH, where the integrals stop. */
static double log_unseen(const fid_kernel_t *kernel, double location)
{
    double low = kernel->alternative == FID_TWO_SIDED ? -kernel->cut : -INFINITY;
    location = kernel->alternative == FID_LESS ? -location : location;
    return fid_max(fid_kernel_log_mass(kernel, location, low, kernel->cut), -0.5 * REACH * REACH);
}

void fid_kernel_log_densities(const fid_kernel_t *kernel, fid_list_t locations,
                              const double *log_kept, const double *position, const double *df,
                              size_t count, double *out, size_t stride)
{
    log_densities(kernel, locations, position, df, count, out, stride);
    for (size_t j = 0; kernel->null_kept < 1 && j < locations.count; j++)
        for (size_t i = 0; i < count; i++)
            out[j * stride + i] -= log_kept[j];
    for (size_t i = 0; !isnan(kernel->unseen) && i < count; i++) {
        bool repeats = i > 0 && position[i - 1] == position[i]; /* as padding does */
        for (size_t j = 0; position[i] == kernel->unseen && j < locations.count; j++)
            out[j * stride + i] =
                repeats ? out[j * stride + i - 1] : log_unseen(kernel, locations.values[j]);
    }
}

/* A folded component is at +location or -location, and its rows' positions are positive. */
void fid_kernel_effects(const fid_kernel_t *kernel, double location, const double *position,
                        const double *df, size_t count, double *effect)
{
    fid_fill(effect, count, location);
    if (!kernel->folded)
        return;
    double both[] = {location, -location}, sides[2 * FID_BLOCK];
    kernel->family->log_densities((fid_list_t){both, 2}, position, df, count, sides, count);
    for (size_t i = 0; i < count; i++)
        effect[i] *= tanh((sides[i] - sides[count + i]) / 2);
}

double fid_kernel_own_location(const fid_kernel_t *kernel, double position, double df)
{
    double location = kernel->family->typical_location(position, df);
    return kernel->folded || fid_kernel_has_side(kernel, location) ? location : 0;
}
