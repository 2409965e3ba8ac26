#include "log.h"
#include "unit.h"

#include <fcntl.h>
#include <jansson.h>
#include <pthread.h>
#include <signal.h>
#include <unistd.h>

enum { LINES = 100000 };

static size_t lines_read;

static void *read_lines(void *file)
{
    for (json_t *line; (line = json_loadf(file, JSON_DISABLE_EOF_CHECK, NULL)); json_decref(line))
        lines_read++;
    return NULL;
}

static void a_stalled_reader_costs_whole_lines_which_are_counted(void **state)
{
    int ends[2];
    assert_int_equal(pipe(ends), 0);
    fcntl(ends[1], F_SETFL, O_NONBLOCK);
    log_t *log = log_start(ends[1]);
    for (int i = 0; i < LINES; i++)
        log_event(log, "test", "\"number\":%d", i);
    size_t dropped = log_dropped(log);
    assert_in_range(dropped, 1, LINES - 1);

    FILE *file = fdopen(ends[0], "r");
    pthread_t reader;
    pthread_create(&reader, NULL, read_lines, file);
    log_stop(log);
    close(ends[1]);
    pthread_join(reader, NULL);
    fclose(file);
    assert_int_equal(lines_read + dropped, LINES);
}

static void lines_that_cannot_be_written_are_counted(void **state)
{
    int ends[2];
    assert_int_equal(pipe(ends), 0);
    close(ends[0]);
    signal(SIGPIPE, SIG_IGN);
    const int files[] = {ends[1], open("/dev/full", O_WRONLY)};
    for (size_t i = 0; i < 2; i++) {
        log_t *log = log_start(files[i]);
        for (int line = 0; line < 3; line++)
            log_event(log, "test", "\"number\":%d", line);
        for (int tries = 0; tries < 60000 && log_dropped(log) < 3; tries++)
            usleep(1000);
        assert_int_equal(log_dropped(log), 3);
        log_stop(log);
        close(files[i]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_stalled_reader_costs_whole_lines_which_are_counted),
        cmocka_unit_test(lines_that_cannot_be_written_are_counted),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
