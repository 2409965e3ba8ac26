#include "reply/input.h"

static void write_role(const dataset_t *dataset, role_t role, char *lead, writer_t *out)
{
    if (!dataset->roles.column[role])
        return;
    put_key(out, *lead, role_names[role]);
    put_string(out, sheet_header(dataset->sheet, dataset->roles.column[role]));
    *lead = ',';
}

void input_write(const dataset_t *dataset, const fid_input_t *input, writer_t *out)
{
    char lead = '{';
    write_role(dataset, ROLE_ID, &lead, out);
    write_role(dataset, ROLE_GROUP, &lead, out);
    for (fid_column_id_t id = 0; id < FID_COLUMN_KINDS; id++)
        if (input->columns & FID_BIT(id))
            write_role(dataset, roles_source(&dataset->roles, id), &lead, out);
    put_char(out, '}');
}
