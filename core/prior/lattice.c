/* Interpolation is linear on each axis. So it keeps what holds at every corner: intervals nest,
 * and an end that is at the null value stays exactly there. The few rows in a cell where a quantile
 * leaves the null value or jumps are worked out one by one. */
#include "prior/lattice.h"

#include "maths/scalar.h"

#include <stdatomic.h>

enum { LEAST_ROWS = 256, BATCH = 64, CORNERS = 1 << FID_AXES };
/* A cell's mark: whether it holds a row, and below that a bit for each quantile that is rough. */
enum { EMPTY = 0, HOLDS_ROW = 0x80 };

/* In standard errors: the most that a quantile may move across a cell, beyond what t does. */
#define JUMP 0.25

typedef struct {
    const fid_row_function_t *function;
    const fid_estimates_t *estimates;
    double log_typical;
    const fid_host_t *host;
    fid_axes_t axes;
    size_t stride[FID_AXES]; /* 0 on an axis with one knot */
    size_t corner_count, corners[CORNERS];
    atomic_uchar *cells;
    uint32_t *slot;  /* of each knot, in `values` */
    uint32_t *knots; /* in use */
    size_t knot_count;
    double *t; /* at each step of its axis */
    double *values;
} lattice_t;

static inline size_t find_cell(const lattice_t *lattice, double place[FID_AXES][FID_BLOCK],
                               size_t i)
{
    size_t cell = 0;
    for (int axis = 0; axis < FID_AXES; axis++)
        cell += (size_t)(ptrdiff_t)place[axis][i] * lattice->stride[axis];
    return cell;
}

static void mark_block(const void *context, size_t first, size_t count)
{
    const lattice_t *lattice = context;
    fid_row_block_t block;
    double place[FID_AXES][FID_BLOCK];
    fid_estimates_load(lattice->estimates, lattice->log_typical, first, count, &block);
    fid_axes_locate(&lattice->axes, &block, count, place);
    for (size_t i = 0; i < count; i++) {
        if (isnan(block.t[i]))
            continue;
        atomic_uchar *mark = &lattice->cells[find_cell(lattice, place, i)];
        if (atomic_load_explicit(mark, memory_order_relaxed) == EMPTY)
            atomic_store_explicit(mark, HOLDS_ROW, memory_order_relaxed);
    }
}

static void list_knots(lattice_t *lattice)
{
    for (size_t cell = 0; cell < lattice->axes.size; cell++)
        if (atomic_load_explicit(&lattice->cells[cell], memory_order_relaxed))
            for (size_t k = 0; k < lattice->corner_count; k++)
                lattice->slot[cell + lattice->corners[k]] = 1;
    for (size_t knot = 0; knot < lattice->axes.size; knot++) {
        if (lattice->slot[knot]) {
            lattice->slot[knot] = (uint32_t)lattice->knot_count;
            lattice->knots[lattice->knot_count++] = (uint32_t)knot;
        }
    }
}

static fid_row_t row_at_knot(const lattice_t *lattice, size_t knot)
{
    double place[FID_AXES];
    for (int axis = FID_AXES; axis-- > 0; knot /= lattice->axes.count[axis])
        place[axis] = (double)(knot % lattice->axes.count[axis]);
    return fid_axes_row_at(&lattice->axes, place);
}

static void fill_batch(void *argument, size_t batch)
{
    const lattice_t *lattice = argument;
    if (fid_host_cancelled(lattice->host))
        return;
    size_t first = batch * BATCH, count = fid_min_size(BATCH, lattice->knot_count - first);
    fid_row_t rows[BATCH];
    for (size_t i = 0; i < count; i++)
        rows[i] = row_at_knot(lattice, lattice->knots[first + i]);
    const fid_row_function_t *function = lattice->function;
    function->exact(function->context, rows, count, lattice->values + first * function->outputs);
}

static inline const double *corner_values(const lattice_t *lattice, size_t cell, size_t corner)
{
    return lattice->values +
           lattice->slot[cell + lattice->corners[corner]] * lattice->function->outputs;
}

static void mark_rough_cells(const lattice_t *lattice)
{
    for (size_t k = 0; k < lattice->knot_count; k++) {
        size_t cell = lattice->knots[k];
        if (atomic_load_explicit(&lattice->cells[cell], memory_order_relaxed) == EMPTY)
            continue;
        for (size_t o = 0; o < lattice->function->quantiles; o++) {
            double low = INFINITY, high = -INFINITY;
            for (size_t corner = 0; corner < lattice->corner_count; corner++) {
                low = fid_min(low, corner_values(lattice, cell, corner)[o]);
                high = fid_max(high, corner_values(lattice, cell, corner)[o]);
            }
            bool leaves_null = low < high && low <= 0 && high >= 0;
            const double *t = lattice->t + cell / lattice->stride[FID_AXIS_T];
            bool jumps = high - low > JUMP + t[1] - t[0];
            if (leaves_null || jumps)
                atomic_fetch_or_explicit(&lattice->cells[cell], (unsigned char)(1U << o),
                                         memory_order_relaxed);
        }
    }
}

/* Linear in t itself, not in its axis, so that an interval far out keeps its width. */
static inline void interpolate(const lattice_t *lattice, size_t cell,
                               double place[FID_AXES][FID_BLOCK], size_t i, double t,
                               double *restrict out)
{
    const double *ends = lattice->t + (ptrdiff_t)place[FID_AXIS_T][i];
    double share = fid_clamp((t - ends[0]) / (ends[1] - ends[0]), 0, 1);
    double weights[CORNERS] = {1};
    size_t pairs = 1, outputs = lattice->function->outputs;
    for (int axis = FID_AXIS_T + 1; axis < FID_AXES; axis++) {
        if (lattice->stride[axis] == 0)
            continue;
        for (size_t k = 0; k < pairs; k++) {
            weights[pairs + k] = weights[k] * (place[axis][i] - (double)(ptrdiff_t)place[axis][i]);
            weights[k] -= weights[pairs + k];
        }
        pairs *= 2;
    }
    for (size_t k = 0; k < pairs; k++) {
        const double *low = corner_values(lattice, cell, 2 * k);
        const double *high = corner_values(lattice, cell, 2 * k + 1);
        for (size_t o = 0; o < outputs; o++)
            out[o] = (k > 0 ? out[o] : 0) + weights[k] * (low[o] + share * (high[o] - low[o]));
    }
}

static void interpolate_task(void *argument, size_t task)
{
    const lattice_t *lattice = argument;
    const fid_row_function_t *function = lattice->function;
    if (fid_host_cancelled(lattice->host))
        return;
    size_t first = task * FID_BLOCK;
    size_t count = fid_min_size(FID_BLOCK, lattice->estimates->rows - first);
    fid_row_block_t block;
    double place[FID_AXES][FID_BLOCK], out[FID_MAX_OUTPUTS] = {0};
    fid_estimates_load(lattice->estimates, lattice->log_typical, first, count, &block);
    fid_axes_locate(&lattice->axes, &block, count, place);
    for (size_t i = 0; i < count; i++) {
        fid_row_t row = fid_row_of(&block, i);
        if (isnan(row.t)) {
            function->deliver(function->context, first + i, row, NULL);
            continue;
        }
        size_t cell = find_cell(lattice, place, i);
        interpolate(lattice, cell, place, i, row.t, out);
        unsigned mark = atomic_load_explicit(&lattice->cells[cell], memory_order_relaxed);
        if (mark != HOLDS_ROW) {
            double exact[FID_MAX_OUTPUTS];
            function->exact(function->context, &row, 1, exact);
            for (size_t o = 0; o < function->quantiles; o++)
                out[o] = mark & 1U << o ? exact[o] : out[o];
        }
        function->deliver(function->context, first + i, row, out);
    }
}

static void compute_batch(void *argument, size_t batch)
{
    const lattice_t *lattice = argument;
    const fid_row_function_t *function = lattice->function;
    if (batch > 0 && fid_host_cancelled(lattice->host))
        return;
    size_t first = batch * BATCH, count = fid_min_size(BATCH, lattice->estimates->rows - first);
    fid_row_block_t block;
    fid_row_t rows[BATCH];
    double out[BATCH * FID_MAX_OUTPUTS];
    size_t used = 0;
    fid_estimates_load(lattice->estimates, lattice->log_typical, first, count, &block);
    for (size_t i = 0; i < count; i++) {
        rows[used] = fid_row_of(&block, i);
        used += isnan(block.t[i]) ? 0 : 1;
    }
    function->exact(function->context, rows, used, out);
    used = 0;
    for (size_t i = 0; i < count; i++)
        function->deliver(function->context, first + i, fid_row_of(&block, i),
                          isnan(block.t[i]) ? NULL : out + used++ * function->outputs);
}

/* A few batches are done sooner than they could be handed to other threads. */
static fid_status_t run_batches(lattice_t *lattice, size_t items, size_t batch, fid_task_t *task,
                                const fid_work_t *work)
{
    fid_host_parallel(items > 2 * BATCH ? work->host : NULL, (items + batch - 1) / batch, task,
                      lattice);
    return items > BATCH ? fid_work_time(work) : FID_OK;
}

static fid_status_t find_knots(lattice_t *lattice, const fid_work_t *work)
{
    size_t size = lattice->axes.size, stride = size;
    lattice->corner_count = 1;
    for (int axis = 0; axis < FID_AXES; axis++) {
        stride /= lattice->axes.count[axis];
        if (lattice->axes.count[axis] == 1)
            continue;
        lattice->stride[axis] = stride;
        for (size_t k = 0; k < lattice->corner_count; k++)
            lattice->corners[lattice->corner_count + k] = lattice->corners[k] + stride;
        lattice->corner_count *= 2;
    }
    lattice->cells = FID_ZEROED(work->scratch, atomic_uchar, size);
    lattice->slot = FID_ZEROED(work->scratch, uint32_t, size);
    lattice->knots = FID_TAKE(work->scratch, uint32_t, size);
    lattice->t = FID_TAKE(work->scratch, double, lattice->axes.count[FID_AXIS_T]);
    FID_TRY(fid_work_memory(work));
    for (size_t k = 0; k < lattice->axes.count[FID_AXIS_T]; k++)
        lattice->t[k] = fid_axes_row_at(&lattice->axes, (double[FID_AXES]){(double)k}).t;
    FID_TRY(fid_work_blocks(work, lattice->estimates->rows, mark_block, lattice));
    list_knots(lattice);
    return FID_OK;
}

fid_status_t fid_lattice_apply(const fid_row_function_t *function, const fid_estimates_t *estimates,
                               double log_typical, const fid_extent_t *extent,
                               const fid_work_t *work)
{
    lattice_t lattice = {function, estimates, log_typical, work->host, .knot_count = 0};
    fid_arena_t mark = *work->scratch;
    if (extent->used >= LEAST_ROWS && isfinite(function->se_rate)) {
        /* A longer table can afford a finer lattice, and knows its prior well enough to need it. */
        double width = fid_clamp(pow((double)extent->used / 1e5, -0.25), 0.6, 2);
        const double step[] = {width / 16, width / 10 / function->se_rate, width / 8};
        lattice.axes = fid_axes_over(extent, step);
        if (lattice.axes.size < 64 * extent->used)
            FID_TRY(find_knots(&lattice, work));
    }
    if (lattice.knot_count == 0 || 3 * lattice.knot_count > 2 * extent->used) {
        FID_TRY(run_batches(&lattice, estimates->rows, BATCH, compute_batch, work));
    } else {
        lattice.values = FID_TAKE(work->scratch, double, lattice.knot_count * function->outputs);
        FID_TRY(fid_work_memory(work));
        FID_TRY(run_batches(&lattice, lattice.knot_count, BATCH, fill_batch, work));
        mark_rough_cells(&lattice);
        FID_TRY(run_batches(&lattice, estimates->rows, FID_BLOCK, interpolate_task, work));
    }
    fid_arena_rewind(work->scratch, &mark);
    return FID_OK;
}
