/* The evidence is a sample of ids, with all the rows of each. A set of columns tells the repeats
 * apart if, together with the id, it gives nearly every row of the sample a key of its own. */
#include "request/stack.h"

#include "request/ids.h"

#include <stdlib.h>

enum {
    MOST_SAMPLED_ROWS = 8192,
    ROWS_PER_REPEAT = 4,   /* fewer repeats are accidents, such as variants with three alleles */
    REPEATS_PER_CLASH = 10 /* and a stacked table may have those too */
};

typedef struct {
    size_t row;
    uint64_t id; /* with the arm, or whatever else has a role and is a label */
} sampled_row_t;

typedef struct {
    const sheet_t *sheet;
    const sampled_row_t *rows;
    size_t count, repeats;
    uint64_t *keys; /* room for one for each row */
} stack_sample_t;

typedef struct {
    size_t count;
    column_t *columns[MOST_SPARE_COLUMNS];
} column_set_t;

static uint64_t extend_key(uint64_t key, const column_t *column, size_t row)
{
    if (column->keep == KEEP_LABELS)
        return text_hash(labels_get(&column->labels, row).text, key + 1);
    const char *number = (const char *)column->numbers.data + row * sizeof(double);
    return text_hash((text_t){number, sizeof(double)}, key + 1);
}

static int compare_keys(const void *a, const void *b)
{
    uint64_t first = *(const uint64_t *)a, second = *(const uint64_t *)b;
    return (first > second) - (first < second);
}

static size_t count_distinct(const stack_sample_t *sample, bool with_id, column_t *const *columns,
                             size_t column_count)
{
    for (size_t i = 0; i < sample->count; i++) {
        sample->keys[i] = with_id ? sample->rows[i].id : 0;
        for (size_t c = 0; c < column_count; c++)
            sample->keys[i] = extend_key(sample->keys[i], columns[c], sample->rows[i].row);
    }
    qsort(sample->keys, sample->count, sizeof *sample->keys, compare_keys);
    size_t distinct = 1;
    for (size_t i = 1; i < sample->count; i++)
        distinct += sample->keys[i] != sample->keys[i - 1];
    return distinct;
}

static bool tells_apart(const stack_sample_t *sample, column_t *const *columns, size_t count)
{
    size_t clashes = sample->count - count_distinct(sample, true, columns, count);
    return clashes * REPEATS_PER_CLASH <= sample->repeats;
}

static bool have_same_parts(const stack_sample_t *sample, column_t *a, column_t *b)
{
    size_t both = count_distinct(sample, false, (column_t *[]){a, b}, 2);
    return both == count_distinct(sample, false, &a, 1) &&
           both == count_distinct(sample, false, &b, 1);
}

/* ---- The choice ---- */

static bool refuse_stacks(const sheet_t *sheet, const column_set_t *set, bool together)
{
    enum { MOST_NAMED = 6 };
    size_t count = set->count < MOST_NAMED ? set->count : MOST_NAMED;
    refuse(sheet->scope, 422, "ambiguous_column", "The ids repeat, and ");
    for (size_t i = 0; i < count; i++)
        refusal_add(sheet->scope, "%s\"%.*s\"",
                    i == 0          ? ""
                    : i + 1 < count ? ", "
                                    : " and ",
                    SHOWN(sheet_header(sheet, set->columns[i])));
    refusal_add(sheet->scope,
                " %s the repeats apart, so the table seems to stack several kinds of test. Name "
                "the columns to analyse it by in `group_column`, or leave that empty to pool them.",
                together ? "together tell" : "each tell");
    sheet_list_headers(sheet);
    return sheet_locate(sheet, NULL, FID_NOWHERE);
}

/* Two columns that divide the rows alike, such as a test's code and its name, count as one. */
static void add_if_new(const stack_sample_t *sample, column_set_t *set, column_t *column)
{
    size_t i = 0;
    while (i < set->count && !have_same_parts(sample, set->columns[i], column))
        i++;
    if (i == set->count)
        set->columns[set->count++] = column;
    else if (sheet_comes_first(sample->sheet, column, set->columns[i]))
        set->columns[i] = column;
}

/* Drops each column that the others can do without. */
static void reduce(const stack_sample_t *sample, column_set_t *set)
{
    for (size_t i = set->count; i--;) {
        column_set_t others = *set;
        others.count--;
        memmove(&others.columns[i], &others.columns[i + 1],
                (others.count - i) * sizeof(column_t *));
        if (tells_apart(sample, others.columns, others.count))
            *set = others;
    }
}

/* A column of numbers, such as a sample size, may tell repeats apart by chance. So it counts only
 * if each id has a good share of its values, and only where no words will do. */
static bool choose(const stack_sample_t *sample, const column_set_t *candidates, column_t **stack)
{
    column_set_t words = {0}, numbers = {0}, crossed = {0};
    size_t ids = sample->count - sample->repeats;
    for (size_t i = 0; i < candidates->count; i++) {
        column_t *column = candidates->columns[i];
        size_t values = count_distinct(sample, false, &column, 1);
        if (values < 2 || values > FEW_LABELS || 2 * values > sample->count)
            continue;
        bool is_crossed = values * ids <= 2 * sample->count;
        bool has_words = labels_are_words(&column->labels);
        if (is_crossed)
            crossed.columns[crossed.count++] = column;
        if ((has_words || is_crossed) && tells_apart(sample, &column, 1))
            add_if_new(sample, has_words ? &words : &numbers, column);
    }
    const column_set_t *alone = words.count ? &words : &numbers;
    *stack = alone->columns[0];
    if (alone->count)
        return alone->count == 1 || refuse_stacks(sample->sheet, alone, false);
    if (!tells_apart(sample, crossed.columns, crossed.count))
        return true;
    reduce(sample, &crossed);
    return refuse_stacks(sample->sheet, &crossed, true);
}

/* ---- The sample ---- */

static bool is_beside(const column_t *column, const column_t *id)
{
    return column && column->rows == id->rows && column->origin != FROM_CONSTANT &&
           column->keep != KEEP_NOTHING && !column->shape.width;
}

static void list_candidates(const sheet_t *sheet, const roles_t *roles, column_set_t *candidates)
{
    for (size_t i = 0; i < sheet_width(sheet) && candidates->count < MOST_SPARE_COLUMNS; i++) {
        column_t *column = sheet_column(sheet, i);
        bool is_free = column->keep != KEEP_NUMBERS && is_beside(column, roles->column[ROLE_ID]) &&
                       labels_variety(&column->labels) != 1 && !column->labels.has_many;
        for (role_t role = 0; is_free && role < ROLES; role++)
            is_free = roles->column[role] != column;
        if (is_free && !naming_wants_numbers(sheet->naming, sheet_header(sheet, column)))
            candidates->columns[candidates->count++] = column;
    }
}

static uint64_t key_of(const roles_t *roles, size_t row)
{
    uint64_t key = 0;
    for (role_t role = 0; role < ROLES; role++)
        if (role_takes_labels(role) && is_beside(roles->column[role], roles->column[ROLE_ID]))
            key = extend_key(key, roles->column[role], row);
    return key;
}

static bool draw_sample(scope_t *scope, const roles_t *roles, buffer_t *rows)
{
    const column_t *id = roles->column[ROLE_ID];
    labels_t chosen = {0};
    bool drawn = true, may_be_chosen[1 << 14] = {false}; /* by hash, which spares most look-ups */
    for (size_t row = 0; drawn && row < id->rows; row += id->rows / FEW_LABELS + 1) {
        label_t label = labels_get(&id->labels, row);
        double number;
        if (cell_read(label.text, &number) == CELL_MISSING || text_is(label.text, "-"))
            continue;
        drawn = labels_add(&chosen, scope, label);
        may_be_chosen[text_hash(label.text, 0) % COUNT_OF(may_be_chosen)] = true;
    }
    const size_t most = MOST_SAMPLED_ROWS * sizeof(sampled_row_t);
    for (size_t row = 0; drawn && row < id->rows && rows->length < most; row++) {
        label_t label = labels_get(&id->labels, row);
        if (may_be_chosen[text_hash(label.text, 0) % COUNT_OF(may_be_chosen)] &&
            labels_code(&chosen, label.text) >= 0)
            drawn = buffer_append(rows, scope, &(sampled_row_t){row, key_of(roles, row)},
                                  sizeof(sampled_row_t));
    }
    labels_free(&chosen, scope);
    return drawn;
}

static bool judge_sample(const sheet_t *sheet, const buffer_t *rows, const column_set_t *candidates,
                         column_t **stack)
{
    stack_sample_t sample = {sheet, rows->data, rows->length / sizeof(sampled_row_t), 0, NULL};
    sample.keys = scope_allocate(sheet->scope, sample.count, sizeof *sample.keys);
    if (!sample.keys)
        return false;
    sample.repeats = sample.count - count_distinct(&sample, true, NULL, 0);
    bool is_clear = sample.repeats < 2 || sample.repeats * ROWS_PER_REPEAT < sample.count ||
                    choose(&sample, candidates, stack);
    fid_host_release(sheet->scope->host, sample.keys);
    return is_clear;
}

bool stack_find(const sheet_t *sheet, const roles_t *roles, column_t **stack)
{
    column_t *id = roles->column[ROLE_ID];
    *stack = id && ids_are_terms(sheet, id) ? id : NULL;
    if (*stack || !id || id->keep != KEEP_LABELS)
        return true;
    column_set_t candidates = {0};
    list_candidates(sheet, roles, &candidates);
    buffer_t rows = {0};
    bool is_clear =
        !candidates.count || (draw_sample(sheet->scope, roles, &rows) &&
                              (!rows.length || judge_sample(sheet, &rows, &candidates, stack)));
    buffer_free(&rows, sheet->scope);
    return is_clear;
}
