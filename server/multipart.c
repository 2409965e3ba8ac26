#include "multipart.h"

#include <errno.h>
#include <string.h>

/* Enough for a part's longest header. The parser shifts all of it at every step. */
enum { PARSER_BUFFER_SIZE = 2048 };

bool multipart_is_declared(const connection_t *connection)
{
    static const char form[] = MHD_HTTP_POST_ENCODING_MULTIPART_FORMDATA;
    const char *type = connection_header(connection, "Content-Type");
    return type && strncasecmp(type, form, strlen(form)) == 0;
}

static refusal_t add_to_file(multipart_t *form, const char *type, api_text_t data, bool at_start)
{
    if (at_start && form->has_file && (form->file->received > 0 || !form->is_in_file))
        return REFUSAL_NOT_ONE_FILE;
    if (at_start)
        snprintf(form->file_type, sizeof form->file_type, "%s", type ? type : "");
    form->has_file = form->is_in_file = true;
    while (data.length > 0) {
        size_t added = upload_add(form->file, data);
        if (added == 0)
            return REFUSAL_MEMORY_BUSY;
        data = (api_text_t){data.bytes + added, data.length - added};
    }
    return REFUSAL_NONE;
}

/* Lengthens `text`, which must be empty or the last that was kept. */
static bool keep(multipart_t *form, api_text_t *text, api_text_t more)
{
    if (more.length > MULTIPART_MAX_TEXT - form->text_length)
        return false;
    char *end = memcpy(form->text + form->text_length, more.bytes, more.length);
    form->text_length += more.length;
    *text = (api_text_t){end - text->length, text->length + more.length};
    return true;
}

/* The parser may announce a part with no data, and then start it again at offset 0. */
static bool is_announced(const multipart_t *form, api_text_t name)
{
    if (form->field_count == 0 || form->is_in_file)
        return false;
    const api_parameter_t *latest = &form->fields[form->field_count - 1];
    return latest->value.length == 0 && latest->name.length == name.length &&
           memcmp(latest->name.bytes, name.bytes, name.length) == 0;
}

static refusal_t add_to_field(multipart_t *form, api_text_t name, api_text_t data, bool at_start)
{
    if (!form->text)
        form->text = fid_host_allocate(form->file->host, MULTIPART_MAX_TEXT, 1);
    if (!form->text)
        return REFUSAL_MEMORY_BUSY;
    if (at_start && !is_announced(form, name) &&
        (form->field_count == MULTIPART_MAX_FIELDS ||
         !keep(form, &form->fields[form->field_count++].name, name)))
        return REFUSAL_FIELDS_TOO_LARGE;
    form->is_in_file = false;
    return keep(form, &form->fields[form->field_count - 1].value, data) ? REFUSAL_NONE
                                                                        : REFUSAL_FIELDS_TOO_LARGE;
}

/* The parser gives no name for a part whose name is not in quotes. */
static enum MHD_Result on_part(void *context, enum MHD_ValueKind kind, const char *name,
                               const char *filename, const char *type, const char *coding,
                               const char *bytes, uint64_t offset, size_t length)
{
    (void)kind;
    multipart_t *form = context;
    api_text_t data = {bytes, length};
    if (coding && strcasecmp(coding, "binary") != 0 && !strcasestr(coding, "bit"))
        form->refusal = REFUSAL_BAD_FORM;
    else if (filename || !name || strcmp(name, "file") == 0)
        form->refusal = add_to_file(form, type, data, offset == 0);
    else
        form->refusal = add_to_field(form, (api_text_t){name, strlen(name)}, data, offset == 0);
    return form->refusal ? MHD_NO : MHD_YES;
}

multipart_t *multipart_open(const connection_t *connection, upload_t *file)
{
    multipart_t *form = fid_host_allocate(file->host, 1, sizeof *form);
    if (!form)
        return NULL;
    *form = (multipart_t){.file = file};
    errno = 0;
    form->parser = MHD_create_post_processor(connection->http, PARSER_BUFFER_SIZE, on_part, form);
    if (!form->parser)
        form->refusal = errno == ENOMEM ? REFUSAL_MEMORY_BUSY : REFUSAL_BAD_FORM;
    return form;
}

refusal_t multipart_add(multipart_t *form, api_text_t data)
{
    errno = 0;
    bool parsed = MHD_post_process(form->parser, data.bytes, data.length) == MHD_YES;
    /* Short of memory, the parser goes on without a part's name or type. */
    if (errno == ENOMEM)
        return REFUSAL_MEMORY_BUSY;
    return form->refusal || parsed ? form->refusal : REFUSAL_BAD_FORM;
}

refusal_t multipart_end(multipart_t *form)
{
    bool is_whole = form->parser && MHD_destroy_post_processor(form->parser) == MHD_YES;
    form->parser = NULL;
    if (!is_whole)
        return form->refusal ? form->refusal : REFUSAL_BAD_FORM;
    return form->has_file ? REFUSAL_NONE : REFUSAL_NOT_ONE_FILE;
}

void multipart_free(multipart_t *form)
{
    if (!form)
        return;
    (void)multipart_end(form);
    fid_host_release(form->file->host, form->text);
    fid_host_release(form->file->host, form);
}
