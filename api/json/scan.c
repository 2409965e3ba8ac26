#include "json/scan.h"

#include "base/bounds.h"
#include "base/writer.h"

static bool scan_simple_string(scanner_t *scanner, text_t *content)
{
    const char *first = scanner->at + 1, *at = first;
    bool ascii = true;
    for (; at < scanner->end; at++)
        if (!is_plain(*at)) {
            if ((unsigned char)*at < 0x80)
                break;
            ascii = false;
        }
    *content = text_between(first, at);
    if (at == scanner->end || *at != '"' || content->length + 2 > MAX_ITEM_BYTES ||
        !(ascii || text_is_utf8(*content)))
        return false;
    scanner->at = at + 1;
    return true;
}

bool scan_sees_string(scanner_t scanner)
{
    text_t content;
    if (!scan_mark(&scanner, '['))
        return *scanner.at == '"' || *scanner.at == 'n';
    return scan_blanks(&scanner) && *scanner.at == '"' && scan_simple_string(&scanner, &content) &&
           scan_mark(&scanner, ']');
}

/* The length of the list, or 0 if it is not one of up to FID_MAX_DIMENSION numbers. */
static size_t scan_numbers(scanner_t *scanner, double *numbers)
{
    size_t count = 0;
    if (!scan_mark(scanner, '['))
        return 0;
    do {
        if (count == FID_MAX_DIMENSION || !scan_blanks(scanner) ||
            !scan_number_or_null(scanner, &numbers[count++]))
            return 0;
    } while (scan_mark(scanner, ','));
    return scan_mark(scanner, ']') ? count : 0;
}

/* The count of its numbers, or 0 if it is not a square matrix. */
static size_t scan_matrix(scanner_t *scanner, double *numbers)
{
    size_t side = scan_mark(scanner, '[') ? scan_numbers(scanner, numbers) : 0;
    for (size_t row = 1; row < side; row++)
        if (!scan_mark(scanner, ',') || scan_numbers(scanner, numbers + row * side) != side)
            return 0;
    return scan_mark(scanner, ']') ? side * side : 0;
}

static bool scan_vector(scanner_t *scanner, value_t *value)
{
    const char *first = scanner->at;
    if (!buffer_reserve(&scanner->numbers, scanner->scope,
                        sizeof(double[FID_MAX_DIMENSION][FID_MAX_DIMENSION])))
        return false;
    double *numbers = scanner->numbers.data;
    value->vector = numbers;
    value->shape = (cell_shape_t){scan_numbers(scanner, numbers), false};
    if (!value->shape.width) {
        scanner->at = first;
        value->shape = (cell_shape_t){scan_matrix(scanner, numbers), true};
    }
    return value->shape.width != 0;
}

static step_t scan_unusual(scanner_t *scanner, value_t *value)
{
    const char *first = scanner->at;
    const json_t *tree;
    step_t step = scan_tree(scanner, &scanner->scratch, &tree);
    if (step != STEP_DONE)
        return step;
    value->text = json_is_string(tree) ? json_text(tree) : text_between(first, scanner->at);
    value->number = json_number_value(tree);
    value->kind = json_is_string(tree)    ? VALUE_STRING
                  : json_is_number(tree)  ? VALUE_NUMBER
                  : json_is_boolean(tree) ? VALUE_BOOLEAN
                  : json_is_null(tree)    ? VALUE_NULL
                                          : VALUE_NESTED;
    return STEP_DONE;
}

step_t scan_value(scanner_t *scanner, value_t *value)
{
    if (!scan_blanks(scanner))
        return scan_refuse(scanner, "");
    const char *first = scanner->at;
    if (*first == '"') {
        value->kind = VALUE_STRING;
        return scan_simple_string(scanner, &value->text) ? STEP_DONE : scan_unusual(scanner, value);
    }
    if (*first == '[' ? scan_vector(scanner, value)
                      : scan_number_or_null(scanner, &value->number)) {
        value->kind = *first == '[' ? VALUE_VECTOR : *first == 'n' ? VALUE_NULL : VALUE_NUMBER;
        value->text = text_between(first, scanner->at);
        return STEP_DONE;
    }
    scanner->at = first;
    return scan_unusual(scanner, value);
}

step_t scan_key(scanner_t *scanner, text_t *key)
{
    if (!scan_blanks(scanner) || *scanner->at != '"')
        return scan_refuse(scanner, "{\"\":0,");
    if (!scan_simple_string(scanner, key)) {
        value_t value;
        step_t step = scan_unusual(scanner, &value);
        if (step != STEP_DONE)
            return step;
        *key = value.text;
    }
    if (!scan_mark(scanner, ':'))
        return scan_refuse(scanner, "{\"\" ");
    return scan_blanks(scanner) ? STEP_DONE : scan_refuse(scanner, "");
}
