#include "fixture.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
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

static pid_t spawn(const char *const *flags, int output, int errors)
{
    const char *binary = getenv("FIDUCIA_BINARY");
    const char *arguments[MOST_ARGUMENTS] = {binary ? binary : "build/fiducia", "--port", "0"};
    for (size_t i = 0; flags && flags[i]; i++)
        arguments[3 + i] = flags[i];
    pid_t process = fork();
    assert_true(process >= 0);
    if (process > 0)
        return process;
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    dup2(output, STDOUT_FILENO);
    dup2(errors, STDERR_FILENO);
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

static const char *read_text(int file, char *text, size_t size)
{
    ssize_t length = pread(file, text, size - 1, 0);
    assert_true(length >= 0);
    text[length] = '\0';
    return text;
}

int run_binary(const char *const *flags, char *output, size_t size)
{
    int file = memfd_create("output", MFD_CLOEXEC);
    int status = exit_status(spawn(flags, file, file));
    read_text(file, output, size);
    close(file);
    return status;
}

const char *server_log(void)
{
    static char text[1 << 22];
    return read_text(server.log, text, sizeof text);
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

void server_start(const char *const *flags)
{
    server.log = memfd_create("log", MFD_CLOEXEC);
    server.process = spawn(flags, server.log, STDERR_FILENO);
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
