/* One call, from the body to the reply: body -> sheet -> dataset -> analysis -> reply. */
#include "documents.h"
#include "format/formats.h"
#include "reply/reply.h"
#include "request/body.h"
#include "request/fits.h"
#include "request/one_arm.h"

#define SECONDS_TO_WRITE_A_NUMBER 6e-8

enum { USUAL_FIELDS = 8 };

struct api_call {
    scope_t scope;
    api_route_t route;
    option_parser_t parser;
    sheet_t sheet;
    body_t body;
    dataset_t dataset;
    buffer_t fits;
    fid_analysis_t *analysis;
    reply_t reply;
};

void api_init(void)
{
    tree_adopt_jansson();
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
    options_init(&call->parser, &call->scope);
    call->route = request->route;
    call->sheet.scope = &call->scope;
    call->sheet.naming = &call->parser.settings.naming;
    call->sheet.max_rows = request->max_rows;
    call->reply.dataset = &call->dataset;
    call->reply.settings = &call->parser.settings;
    call->reply.problem = &call->scope.problem;
    call->reply.format = format_of_reply(request->accept);
    if (body_open(&call->body, request, &call->sheet, &call->parser))
        (void)options_read_query(&call->parser, request->query, request->query_count);
    return call;
}

/* A route is a question to the core: which fields, or a description in their place. */
static void ask(api_route_t route, settings_t *settings)
{
    fid_options_t *core = &settings->core;
    core->describe = route == API_ROUTE_FIT;
    if (core->describe)
        return;
    core->preset = route == API_ROUTE_LFDR ? FID_PRESET_LFDR : FID_PRESET_INTERVALS;
    core->optional_fields = settings->fields.all ? FID_ALL_FIELDS : 0;
    for (size_t i = 0; i < settings->fields.count; i++)
        core->fields |= FID_BIT(settings->fields.order[i]);
}

/* A table has only rows, and would drop in silence what was asked for beside them. */
static bool has_room_for_summaries(api_call_t *call)
{
    const fid_options_t *options = &call->parser.settings.core;
    const char *name = options->total != FID_TOTAL_UNSET ? "total"
                       : options->plan_se.count > 0      ? "plan_se"
                                                         : NULL;
    return !name || !call->reply.format->write_line ||
           refuse(&call->scope, 422, "conflicting_options",
                  "A CSV or TSV reply has no place for `%s`. Ask for JSON, as `fit` gives it.",
                  name);
}

static bool prepare_data(api_call_t *call)
{
    settings_t *settings = &call->parser.settings;
    body_free(&call->body);
    if (!dataset_open(&call->dataset, &call->sheet, settings))
        return false;
    ask(call->route, settings);
    if (!has_room_for_summaries(call) || !dataset_complete(&call->dataset, &settings->core))
        return false;
    if (!settings->fits || settings->core.describe)
        return true;
    bool is_matched = fits_match(settings->fits, &call->dataset, &call->fits);
    settings->core.fits = call->fits.data;
    return is_matched;
}

bool api_call_feed(api_call_t *call, api_text_t piece, bool last)
{
    return !scope_has_failed(&call->scope) && body_feed(&call->body, piece, last) &&
           (!last || prepare_data(call));
}

double api_call_cost(const api_call_t *call)
{
    if (scope_has_failed(&call->scope))
        return 0;
    const fid_options_t *options = &call->parser.settings.core;
    fid_fields_t named = options->fields | options->optional_fields;
    int fields = options->describe ? 0 : named ? __builtin_popcountll(named) : USUAL_FIELDS;
    return fid_cost(&call->dataset.data, options) +
           SECONDS_TO_WRITE_A_NUMBER * fields * (double)call->dataset.data.rows;
}

static bool analyse(api_call_t *call)
{
    fid_error_t error;
    fid_status_t status = fid_analyse(&call->dataset.data, &call->parser.settings.core,
                                      call->scope.host, &call->analysis, &error);
    call->reply.analysis = call->analysis;
    if (status == FID_OK)
        return one_arm_check(&call->dataset, fid_analysis_choices(call->analysis)->input.columns);
    if (status == FID_NO_MEMORY || status == FID_CANCELLED) {
        call->scope.stopped = status;
        return false;
    }
    dataset_refuse(&call->dataset, &error);
    bool in_fits = error.status == FID_INVALID_FIT && error.group != FID_NOWHERE;
    const option_t *option =
        error.subject ? option_find(text_of(in_fits ? "fits" : error.subject)) : NULL;
    if (option && (error.member || options_in_body(&call->parser, option)))
        refusal_at_key(&call->scope, text_of(option->name));
    if (in_fits)
        refusal_at_key(&call->scope, dataset_group_label(&call->dataset, error.group).text);
    if (error.member)
        refusal_at_key(&call->scope, text_of(error.member));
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
    reply_free(&call->reply);
    if (call->analysis)
        fid_analysis_free(call->analysis);
    buffer_free(&call->fits, &call->scope);
    dataset_free(&call->dataset);
    body_free(&call->body);
    sheet_free(&call->sheet);
    options_free(&call->parser);
    fid_host_release(call->scope.host, call);
}
