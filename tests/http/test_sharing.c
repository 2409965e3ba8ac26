/* How work is shared and stopped. These tests ask what ends before what, never how soon. */
#include "client.h"

#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

enum { CROWD = 16 };

/* Lets post_slow in, whatever it is thought to cost. */
#define UNLIMITED "--max-cost", "86400"

/* One row in each group. With DRAWS, a thousand take far longer than any test waits. */
static const char *grouped_body(int groups)
{
    static char text[1 << 16];
    char *end = stpcpy(text, "[");
    for (int group = 0; group < groups; group++)
        end += sprintf(end, "{\"z\":1,\"set\":%d},", group);
    end[-1] = ']';
    return text;
}

#define DRAWS "/v1/intervals?group_column=set&draws=1000000"

static int post_slow(void)
{
    return wire_post_all(DRAWS, grouped_body(1000));
}

static void cheap_requests_pass_a_crowd_of_costly_ones(void **state)
{
    server_start(LIST("--threads", "1", "--max-queue", "15", UNLIMITED));
    struct pollfd clients[CROWD];
    clients[0] = (struct pollfd){.fd = post_slow(), .events = POLLIN};
    for (int i = 1; i < CROWD; i++) {
        EVENTUALLY(metric("fiducia_requests_in_flight") == i &&
                   metric("fiducia_queue_depth") == i - 1);
        clients[i] = (struct pollfd){.fd = post_slow(), .events = POLLIN};
    }
    assert_int_equal(
        FETCH(.path = "/v1/intervals?group_column=set", .body = grouped_body(8))->status, 200);
    assert_int_equal(FETCH(.path = "/v1/intervals", .body = z_body(6000))->status, 200);
    assert_int_equal(FETCH(.path = "/v1/lfdr", .body = z_body(100000))->status, 200);
    assert_int_equal(poll(clients, CROWD, 0), 0);

    /* Those that leave give up their places, though the one that runs has not ended. */
    for (int i = 1; i < CROWD; i++)
        close(clients[i].fd);
    EVENTUALLY(metric("fiducia_requests_in_flight") == 1);
    assert_int_equal(poll(clients, 1, 0), 0);
    close(clients[0].fd);
    assert_all_is_released();
}

static void a_full_queue_turns_away_only_work_of_its_own_size(void **state)
{
    server_start(LIST("--threads", "1", "--max-queue", "1", UNLIMITED));
    struct pollfd clients[CROWD];
    for (int i = 0; i < CROWD; i++)
        clients[i] = (struct pollfd){.fd = post_slow(), .events = POLLIN};
    EVENTUALLY(poll(clients, CROWD, 0) >= CROWD - 2 && metric("fiducia_queue_depth") <= 1);
    assert_int_equal(FETCH(.path = "/v1/intervals", .body = z_body(6000))->status, 200);
    for (int i = 0; i < CROWD; i++) {
        if (!clients[i].revents) {
            close(clients[i].fd);
            continue;
        }
        const reply_t *reply = wire_finish(clients[i].fd);
        assert_problem(reply, 503, "queue_full");
        assert_string_equal(header_of(reply, "Retry-After"), "1");
    }
    assert_all_is_released();
}

static void what_would_cost_too_much_is_refused_unstarted(void **state)
{
    server_start(LIST("--max-cost", "5"));
    assert_int_equal(FETCH(.path = DRAWS, .body = grouped_body(1))->status, 200);
    const reply_t *reply = FETCH(.path = DRAWS, .body = grouped_body(1000));
    assert_problem(reply, 422, "too_costly");
    assert_contains(reply->body, "--max-cost. The limit is 5 seconds");
    assert_all_is_released();
}

static void the_deadline_cancels_running_and_waiting_work(void **state)
{
    server_start(LIST("--timeout", "3", "--threads", "1", UNLIMITED));
    int clients[] = {post_slow(), post_slow()};
    assert_problem(wire_finish(clients[0]), 503, "deadline_exceeded");
    assert_problem(wire_finish(clients[1]), 503, "deadline_exceeded");
    assert_all_is_released();
}

static void a_hang_up_is_noticed_behind_unread_bytes(void **state)
{
    server_start(LIST("--timeout", "3600", UNLIMITED));
    for (const char *const *rest = LIST("", "\r\n", "GET /livez HTTP/1.1\r\n\r\n"); *rest; rest++) {
        int wire = post_slow();
        EVENTUALLY(metric("fiducia_memory_used_bytes") > 100000);
        wire_send(wire, *rest);
        close(wire);
        assert_all_is_released();
    }
    assert_int_equal(server_logged_status("wire"), 499);
}

static void a_second_signal_cancels_work(void **state)
{
    server_start(LIST("--timeout", "3600", UNLIMITED));
    int wire = post_slow();
    EVENTUALLY(metric("fiducia_requests_in_flight") == 1);
    server_signal(SIGINT);
    assert_int_equal(server_stop(NULL), 0);
    assert_problem(wire_finish(wire), 503, "shutting_down");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SERVER_TEST(cheap_requests_pass_a_crowd_of_costly_ones),
        SERVER_TEST(a_full_queue_turns_away_only_work_of_its_own_size),
        SERVER_TEST(what_would_cost_too_much_is_refused_unstarted),
        SERVER_TEST(the_deadline_cancels_running_and_waiting_work),
        SERVER_TEST(a_hang_up_is_noticed_behind_unread_bytes),
        SERVER_TEST(a_second_signal_cancels_work),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
