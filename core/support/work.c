#include "support/work.h"

#include <stdarg.h>
#include <stdio.h>

/* Enough rows that handing them to another thread costs little beside the work. */
enum { TASK_ROWS = 64 * FID_BLOCK };

typedef struct {
    const fid_host_t *host;
    size_t rows;
    fid_block_step_t *step;
    const void *context;
} sweep_t;

void fid_error_set(fid_error_t *error, const char *subject, size_t row, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(error->detail, sizeof error->detail, format, arguments);
    va_end(arguments);
    error->subject = subject;
    error->row = row;
}

fid_status_t fid_refuse_conflicts(const fid_conflict_t *conflicts, size_t count, fid_error_t *error)
{
    for (size_t i = 0; i < count; i++)
        if (conflicts[i].occurs)
            return FID_FAIL(error, FID_CONFLICTING_OPTIONS, conflicts[i].option,
                            "`%s` does not go with `%s` here: %s.", conflicts[i].option,
                            conflicts[i].other, conflicts[i].reason);
    return FID_OK;
}

static void sweep_task(void *argument, size_t index)
{
    const sweep_t *sweep = argument;
    size_t end = fid_min_size(sweep->rows, (index + 1) * TASK_ROWS);
    for (size_t first = index * TASK_ROWS; first < end && !fid_host_cancelled(sweep->host);
         first += FID_BLOCK)
        sweep->step(sweep->context, first, fid_min_size(FID_BLOCK, end - first));
}

fid_status_t fid_work_blocks(const fid_work_t *work, size_t rows, fid_block_step_t *step,
                             const void *context)
{
    if (rows <= FID_BLOCK) {
        step(context, 0, rows);
        return FID_OK;
    }
    sweep_t sweep = {work->host, rows, step, context};
    fid_host_parallel(work->host, (rows + TASK_ROWS - 1) / TASK_ROWS, sweep_task, &sweep);
    return fid_work_time(work);
}
