#include "metrics.h"

/* In seconds. The last bucket has no bound. */
static const double BOUNDS[METRICS_BUCKETS - 1] = {
    0.0001, 0.00025, 0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10, 60};

void metrics_count(metrics_t *metrics, route_t route, unsigned status, double seconds, size_t rows)
{
    route_metrics_t *counts = &metrics->routes[route];
    size_t bucket = 0;
    while (bucket < METRICS_BUCKETS - 1 && seconds > BOUNDS[bucket])
        bucket++;
    counts->by_status[status]++;
    counts->by_duration[bucket]++;
    counts->microseconds += (size_t)(seconds * 1e6 + 0.5);
    counts->rows += rows;
}

static void describe(const char *name, const char *type, const char *help, FILE *out)
{
    fprintf(out, "# HELP fiducia_%s %s\n# TYPE fiducia_%s %s\n", name, help, name, type);
}

static void write_requests(const metrics_t *metrics, FILE *out)
{
    describe("requests_total", "counter", "Requests ended, by route and status.", out);
    for (route_t route = 0; route < ROUTE_COUNT; route++)
        for (unsigned status = 0; status < METRICS_STATUSES; status++) {
            size_t count = metrics->routes[route].by_status[status];
            if (count > 0 || (status == 200 && route_is_analysis(route)))
                fprintf(out, "fiducia_requests_total{route=\"%s\",status=\"%u\"} %zu\n",
                        route_name(route), status, count);
        }
}

static void write_durations(const route_metrics_t *counts, const char *route, FILE *out)
{
    static const char name[] = "fiducia_request_duration_seconds";
    size_t total = 0;
    for (size_t bucket = 0; bucket < METRICS_BUCKETS; bucket++) {
        char bound[16] = "+Inf";
        if (bucket < METRICS_BUCKETS - 1)
            snprintf(bound, sizeof bound, "%g", BOUNDS[bucket]);
        total += counts->by_duration[bucket];
        fprintf(out, "%s_bucket{route=\"%s\",le=\"%s\"} %zu\n", name, route, bound, total);
    }
    fprintf(out, "%s_sum{route=\"%s\"} %.6f\n", name, route, 1e-6 * (double)counts->microseconds);
    fprintf(out, "%s_count{route=\"%s\"} %zu\n", name, route, total);
}

static void write_levels(const metrics_t *metrics, const readings_t *readings, FILE *out)
{
    const struct {
        const char *name, *type, *help;
        size_t value;
    } levels[] = {
        {"requests_in_flight", "gauge", "Analyses begun and not ended.", metrics->in_flight},
        {"connections", "gauge", "Open connections.", readings->connections},
        {"queue_depth", "gauge", "Jobs waiting for a worker.", readings->queue_depth},
        {"memory_used_bytes", "gauge", "Memory held by requests.", readings->memory_used},
        {"memory_limit_bytes", "gauge", "Memory that requests may hold.", readings->memory_limit},
        {"threads", "gauge", "Cores that work is spread over.", readings->threads},
        {"log_lines_dropped_total", "counter", "Lines that the log could not take.",
         readings->log_lines_dropped},
    };
    for (size_t i = 0; i < sizeof levels / sizeof *levels; i++) {
        describe(levels[i].name, levels[i].type, levels[i].help, out);
        fprintf(out, "fiducia_%s %zu\n", levels[i].name, levels[i].value);
    }
}

void metrics_write(const metrics_t *metrics, const readings_t *readings, FILE *out)
{
    write_requests(metrics, out);
    describe("request_duration_seconds", "histogram",
             "From a request's headers to the last byte of its reply.", out);
    for (route_t route = 0; route < ROUTE_COUNT; route++)
        write_durations(&metrics->routes[route], route_name(route), out);
    describe("rows_total", "counter", "Rows analysed.", out);
    for (route_t route = 0; route_is_analysis(route); route++)
        fprintf(out, "fiducia_rows_total{route=\"%s\"} %zu\n", route_name(route),
                (size_t)metrics->routes[route].rows);
    write_levels(metrics, readings, out);
    describe("build_info", "gauge", "The version that is running.", out);
    fputs("fiducia_build_info{version=\"" FID_VERSION "\"} 1\n", out);
}
