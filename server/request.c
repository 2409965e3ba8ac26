#include "request.h"

typedef struct {
    api_parameter_t *parameters;
    size_t count;
} query_t;

static enum MHD_Result add_parameter(void *context, enum MHD_ValueKind kind, const char *name,
                                     size_t name_length, const char *value, size_t value_length)
{
    (void)kind;
    query_t *query = context;
    if (name_length > 0 || value_length > 0) /* "a=1&&b=2" has nothing in the middle */
        query->parameters[query->count++] =
            (api_parameter_t){{name, name_length}, {value ? value : "", value_length}};
    return MHD_YES;
}

static bool read_query(struct MHD_Connection *http, const fid_host_t *host, query_t *query)
{
    int count = MHD_get_connection_values_n(http, MHD_GET_ARGUMENT_KIND, NULL, NULL);
    if (count <= 0)
        return true;
    query->parameters = fid_host_allocate(host, (size_t)count, sizeof *query->parameters);
    if (query->parameters)
        MHD_get_connection_values_n(http, MHD_GET_ARGUMENT_KIND, add_parameter, query);
    return query->parameters != NULL;
}

api_call_t *request_open(const connection_t *connection, const fid_host_t *host)
{
    const settings_t *settings = &connection->loop->service->settings;
    query_t query = {0};
    if (!read_query(connection->http, host, &query))
        return NULL;
    api_request_t request = {
        .route = (api_route_t)connection->exchange.route,
        .query = query.parameters,
        .query_count = query.count,
        .content_type = exchange_header(connection, "Content-Type"),
        .content_encoding = exchange_header(connection, "Content-Encoding"),
        .accept = exchange_header(connection, "Accept"),
        .content_length = connection->exchange.declared_length,
        .max_body = settings->max_body,
        .max_rows = settings->max_rows,
    };
    api_call_t *call = api_call_open(&request, host);
    fid_host_release(host, query.parameters);
    return call;
}
