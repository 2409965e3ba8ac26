#include "request.h"

/* `context` points to the end of the parameters so far. */
static enum MHD_Result add_parameter(void *context, enum MHD_ValueKind kind, const char *name,
                                     size_t name_length, const char *value, size_t value_length)
{
    (void)kind;
    api_parameter_t **end = context;
    if (name_length > 0 || value_length > 0) /* "a=1&&b=2" has nothing in the middle */
        *(*end)++ = (api_parameter_t){{name, name_length}, {value ? value : "", value_length}};
    return MHD_YES;
}

api_call_t *request_open(const connection_t *connection, const multipart_t *form,
                         const fid_host_t *host)
{
    struct MHD_Connection *http = connection->http;
    size_t fields = form ? form->field_count : 0;
    size_t most =
        fields + (size_t)MHD_get_connection_values(http, MHD_GET_ARGUMENT_KIND, NULL, NULL);
    api_parameter_t *query = fid_host_allocate(host, most + 1, sizeof *query);
    if (!query)
        return NULL;
    api_parameter_t *end = query;
    MHD_get_connection_values_n(http, MHD_GET_ARGUMENT_KIND, add_parameter, &end);
    for (size_t i = 0; i < fields; i++)
        *end++ = form->fields[i];
    api_request_t request = {
        .route = (api_route_t)connection->exchange.route,
        .query = query,
        .query_count = (size_t)(end - query),
        .content_type = form ? form->file_type : connection_header(connection, "Content-Type"),
        .content_encoding = connection_header(connection, "Content-Encoding"),
        .accept = connection_header(connection, "Accept"),
        .content_length = form ? form->file->received : connection->exchange.declared_length,
        .max_body = connection->service->config.max_body,
        .max_rows = connection->service->config.max_rows,
    };
    api_call_t *call = api_call_open(&request, host);
    fid_host_release(host, query);
    return call;
}
