/* Prints the seconds that from_chars needs for every number in the JSON on stdin, then to_chars:
 * the least of several runs, with the numbers found beforehand. */
#include "number.h"

#include <ctype.h>
#include <err.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { RUNS = 5 };

typedef struct {
    const char *start;
    double value;
} number_t;

static double now(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + 1e-9 * (double)time.tv_nsec;
}

static size_t find_numbers(const char *text, const char *end, number_t *numbers)
{
    size_t count = 0;
    for (const char *at = text + 1; at < end; at++)
        if (strchr("[,:", at[-1]) && (*at == '-' || isdigit((unsigned char)*at)))
            numbers[count++].start = at;
    return count;
}

static double time_reading(number_t *numbers, size_t count, const char *end)
{
    const double start = now();
    for (size_t i = 0; i < count; i++)
        number_read(numbers[i].start, end, &numbers[i].value);
    return now() - start;
}

static double time_writing(const number_t *numbers, size_t count)
{
    char text[NUMBER_SIZE];
    const double start = now();
    for (size_t i = 0; i < count; i++)
        number_write(numbers[i].value, text);
    return now() - start;
}

int main(void)
{
    char *text = NULL;
    size_t capacity = 0;
    const ssize_t length = getdelim(&text, &capacity, '\0', stdin);
    number_t *numbers = length > 0 ? calloc((size_t)length / 2 + 1, sizeof *numbers) : NULL;
    if (!numbers)
        err(EXIT_FAILURE, "cannot read the standard input");

    const size_t count = find_numbers(text, text + length, numbers);
    double reading = INFINITY, writing = INFINITY;
    for (int run = 0; run < RUNS; run++) {
        reading = fmin(reading, time_reading(numbers, count, text + length));
        writing = fmin(writing, time_writing(numbers, count));
    }
    printf("%g %g\n", reading, writing);
    free(numbers);
    free(text);
    return EXIT_SUCCESS;
}
