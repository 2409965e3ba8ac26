#include "fixture.h"

#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MOST_ARGUMENTS = 16, MOST_TRIES = 12000, TRY_MICROSECONDS = 5000 };

static struct {
    pid_t process;
    int log;
    char url[256];
} server;

void wait_a_little(int tries, const char *condition)
{
    if (tries == MOST_TRIES)
        fail_msg("never came true: %s", condition);
    usleep(TRY_MICROSECONDS);
}

/* `streams` become standard input, output and error. */
static pid_t spawn(const char *const *first, const char *const *rest, const int streams[3])
{
    const char *binary = getenv("FIDUCIA_BINARY");
    const char *arguments[MOST_ARGUMENTS] = {binary ? binary : "build/fiducia"};
    size_t count = 1;
    while (*first)
        arguments[count++] = *first++;
    while (rest && *rest)
        arguments[count++] = *rest++;
    pid_t process = fork();
    assert_true(process >= 0);
    if (process > 0)
        return process;
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    for (int i = 0; i < 3; i++)
        dup2(streams[i], i);
    execv(arguments[0], (char *const *)arguments);
    _exit(127);
}

static int exit_status(pid_t process)
{
    int status;
    EVENTUALLY(waitpid(process, &status, WNOHANG) == process);
    assert_true(WIFEXITED(status));
    return WEXITSTATUS(status);
}

/* Replaces `*text` with all that the file holds. */
static const char *read_text(int file, char **text)
{
    struct stat status;
    assert_int_equal(fstat(file, &status), 0);
    free(*text);
    *text = calloc((size_t)status.st_size + 1, 1);
    assert_int_equal(pread(file, *text, (size_t)status.st_size, 0), status.st_size);
    return *text;
}

const run_t *run_binary(const char *const *arguments, const char *input, const char *output_path)
{
    static run_t run;
    int streams[] = {memfd_create("input", MFD_CLOEXEC),
                     output_path ? open(output_path, O_RDWR | O_CLOEXEC)
                                 : memfd_create("output", MFD_CLOEXEC),
                     memfd_create("errors", MFD_CLOEXEC)};
    assert_int_equal(pwrite(streams[0], input, strlen(input), 0), strlen(input));
    run.status = exit_status(spawn(arguments, NULL, streams));
    read_text(streams[1], &run.output);
    read_text(streams[2], &run.errors);
    for (int i = 0; i < 3; i++)
        close(streams[i]);
    return &run;
}

const char *server_log(void)
{
    static char *text;
    return read_text(server.log, &text);
}

static json_t *await_line_with(const char *words)
{
    const char *log;
    const char *found;
    EVENTUALLY((found = strstr(log = server_log(), words)) && strchr(found, '\n'));
    while (found > log && found[-1] != '\n')
        found--;
    json_t *line = json_loadb(found, strcspn(found, "\n"), JSON_REJECT_DUPLICATES, NULL);
    assert_non_null(line);
    return line;
}

json_t *server_log_line(const char *request_id)
{
    char member[256];
    snprintf(member, sizeof member, "\"request_id\":\"%s\"", request_id);
    return await_line_with(member);
}

int server_logged_status(const char *request_id)
{
    json_t *line = server_log_line(request_id);
    int status = (int)json_integer_value(json_object_get(line, "status"));
    json_decref(line);
    return status;
}

void server_start(const char *const *flags)
{
    server.log = memfd_create("log", MFD_CLOEXEC);
    server.process =
        spawn(LIST("--port", "0"), flags, (int[]){STDIN_FILENO, server.log, STDERR_FILENO});
    json_t *line = await_line_with("\"url\"");
    snprintf(server.url, sizeof server.url, "%s", json_string_value(json_object_get(line, "url")));
    json_decref(line);
}

void server_signal(int number)
{
    assert_true(server.process > 0);
    assert_int_equal(kill(server.process, number), 0);
}

const char *server_url(void)
{
    return server.url;
}

int server_find(void **state)
{
    const char *url = getenv("FIDUCIA_URL");
    if (url)
        snprintf(server.url, sizeof server.url, "%s", url);
    else
        server_start(NULL);
    return 0;
}

int server_stop(void **state)
{
    pid_t process = server.process;
    if (!process)
        return 0;
    server_signal(SIGTERM);
    server.process = 0;
    close(server.log);
    return exit_status(process);
}
