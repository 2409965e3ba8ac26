#include "reply/input.h"

/* `key` is the role that it turned out to have. */
static void write_role(const dataset_t *dataset, role_t role, role_t key, char *lead, writer_t *out)
{
    if (!dataset->roles.column[role])
        return;
    put_key(out, *lead, role_names[key]);
    put_string(out, sheet_header(dataset->sheet, dataset->roles.column[role]));
    *lead = ',';
}

typedef struct {
    size_t length;
    char bytes[sizeof((fid_input_t){0}.sentence) + 1024];
} sentence_t;

static void append(sentence_t *sentence, text_t text)
{
    size_t room = sizeof sentence->bytes - sentence->length;
    size_t length = text.length < room ? text.length : room;
    memcpy(sentence->bytes + sentence->length, text.bytes, length);
    sentence->length += length;
}

static void append_header(sentence_t *sentence, const dataset_t *dataset, const column_t *column)
{
    text_t header = sheet_header(dataset->sheet, column);
    append(sentence, text_of("\""));
    append(sentence,
           (text_t){header.bytes, header.length < SHOWN_BYTES ? header.length : SHOWN_BYTES});
    append(sentence, text_of("\""));
}

/* The core's sentence, with the table's own headers for the columns that it names. */
static void write_reading(const dataset_t *dataset, const fid_input_t *input, writer_t *out)
{
    column_t *const *columns = dataset->roles.column;
    sentence_t sentence;
    sentence.length = 0;
    const char *at = input->sentence;
    for (const char *open, *close; (open = strchr(at, '`')) && (close = strchr(open + 1, '`'));
         at = close + 1) {
        append(&sentence, text_between(at, open));
        int id = text_find(text_between(open + 1, close), fid_column_names);
        id = id == FID_COLUMN_P && !(input->columns & FID_BIT(id)) &&
                     input->columns & FID_BIT(FID_COLUMN_NEG_LOG10_P)
                 ? FID_COLUMN_NEG_LOG10_P
                 : id;
        if (id == FID_COLUMN_CI_UPPER && columns[id] == columns[FID_COLUMN_CI_LOWER])
            sentence.length -= strlen(" to "); /* one cell holds both */
        else if (id >= 0 && columns[id])
            append_header(&sentence, dataset, columns[id]);
        else
            append(&sentence, text_between(open, close + 1));
    }
    append(&sentence, text_of(at));
    if (dataset->groups.is_stacked) {
        append(&sentence, text_of(" Since ids repeat, the rows of each "));
        append_header(&sentence, dataset, columns[ROLE_GROUP]);
        append(&sentence, text_of(" are analysed apart; an empty `group_column` pools them."));
    }
    put_string(out, (text_t){sentence.bytes, sentence.length});
}

void input_write(const dataset_t *dataset, const fid_input_t *input, writer_t *out)
{
    char lead = '{';
    bool has_arms = input->columns & (FID_BIT(FID_COLUMN_SUCCESSES) | FID_BIT(FID_COLUMN_MEAN));
    for (role_t role = ROLE_ID; role < (has_arms ? ROLES : ROLE_EXPERIMENT); role++)
        write_role(dataset, role, role, &lead, out);
    for (role_t role = 0; role < ROLE_INTERVAL; role++)
        if (input->columns & FID_BIT(role))
            write_role(dataset, role, role == ROLE_STATISTIC ? (role_t)input->statistic_is : role,
                       &lead, out);
    if (input->scale != FID_SCALE_UNSET)
        put_string_member(out, ',', "scale", fid_scale_names[input->scale]);
    if (!isnan(input->n_tests))
        put_number_member(out, ',', "n_tests", input->n_tests);
    put_key(out, ',', "reading");
    write_reading(dataset, input, out);
    put_char(out, '}');
}

void input_write_missing(const dataset_t *dataset, writer_t *out)
{
    if (!dataset->lacking)
        return;
    char lead = '{';
    put_key(out, ',', "input");
    for (role_t role = 0; role < ROLES; role++)
        write_role(dataset, role, role, &lead, out);
    put(out, lead == '{' ? "{}" : "}");
    put_string_member(out, ',', "lacking", dataset->lacking);
}
