/* One call, from the body to the reply: body -> sheet -> dataset -> analysis -> reply. */
#include "documents.h"
#include "reply/reply.h"
#include "request/body.h"
#include "request/routes.h"

/* Numbers that take about a millisecond to write. */
enum { QUICK_NUMBERS = 16000 };

struct api_call {
    scope_t scope;
    api_route_t route;
    options_t options;
    sheet_t sheet;
    body_t body;
    dataset_t dataset;
    fid_analysis_t *analysis;
    reply_t reply;
};

void api_init(void)
{
    arena_adopt_jansson();
    labels_seed();
    aliases_init();
    options_list();
    documents_init();
}

api_call_t *api_call_open(const api_request_t *request, const fid_host_t *host)
{
    api_call_t *call = fid_host_allocate(host, 1, sizeof *call);
    if (!call)
        return NULL;
    memset(call, 0, sizeof *call);
    scope_init(&call->scope, host);
    options_init(&call->options, &call->scope);
    call->route = request->route;
    call->sheet.scope = &call->scope;
    call->sheet.naming = &call->options.settings.naming;
    call->sheet.max_rows = request->max_rows;
    call->reply.dataset = &call->dataset;
    call->reply.settings = &call->options.settings;
    call->reply.problem = &call->scope.problem;
    call->reply.format = media_choose_format(request->accept);
    if (body_open(&call->body, request, &call->sheet, &call->options))
        (void)options_read_query(&call->options, request->query, request->query_count);
    return call;
}

static bool prepare_data(api_call_t *call)
{
    body_free(&call->body);
    if (!dataset_open(&call->dataset, &call->sheet, &call->options.settings))
        return false;
    route_settle(call->route, call->dataset.data.dimension > 0, &call->options.settings);
    return dataset_complete(&call->dataset, &call->options.settings.core);
}

bool api_call_feed(api_call_t *call, api_text_t piece, bool last)
{
    return !scope_has_failed(&call->scope) && body_feed(&call->body, piece, last) &&
           (!last || prepare_data(call));
}

bool api_call_is_quick(const api_call_t *call)
{
    const fid_options_t *options = &call->options.settings.core;
    size_t fields = (size_t)__builtin_popcountll(options->fields | options->optional_fields);
    return scope_has_failed(&call->scope) || (call->dataset.data.rows * fields <= QUICK_NUMBERS &&
                                              fid_is_quick(&call->dataset.data, options));
}

static bool analyse(api_call_t *call)
{
    fid_error_t error;
    fid_status_t status = fid_analyse(&call->dataset.data, &call->options.settings.core,
                                      call->scope.host, &call->analysis, &error);
    call->reply.analysis = call->analysis;
    if (status == FID_OK)
        return true;
    if (status == FID_NO_MEMORY || status == FID_CANCELLED) {
        call->scope.stopped = status;
        return false;
    }
    dataset_refuse(&call->dataset, &error);
    const option_t *option = error.subject ? option_find(text_of(error.subject)) : NULL;
    if (option && options_in_body(&call->options, option))
        refusal_at_key(&call->scope, text_of(option->name));
    return false;
}

const api_reply_t *api_call_finish(api_call_t *call)
{
    if (!scope_has_failed(&call->scope) && analyse(call))
        (void)reply_plan(&call->reply, &call->scope);
    if (call->scope.stopped)
        call->reply.head = (api_reply_t){.stopped = call->scope.stopped};
    else if (call->scope.problem.status)
        reply_plan_problem(&call->reply);
    return &call->reply.head;
}

size_t api_call_render(const api_call_t *call, size_t block, char *out)
{
    return reply_render(&call->reply, block, out);
}

void api_call_free(api_call_t *call)
{
    if (!call)
        return;
    reply_free(&call->reply, &call->scope);
    if (call->analysis)
        fid_analysis_free(call->analysis);
    dataset_free(&call->dataset);
    body_free(&call->body);
    sheet_free(&call->sheet);
    options_free(&call->options);
    fid_host_release(call->scope.host, call);
}
