/* How other threads ask an event loop to do something: a pipe that carries function calls. */
#ifndef MAILBOX_H
#define MAILBOX_H

#include <stdbool.h>
#include <stddef.h>

typedef struct {
    void (*action)(void *subject, size_t detail);
    void *subject;
    size_t detail;
} letter_t;

typedef struct {
    int read_end, write_end;
} mailbox_t;

bool mailbox_open(mailbox_t *mailbox);
void mailbox_close(mailbox_t *mailbox);

/* From any thread but the reader's, since it waits while the pipe is full. */
void mailbox_post(const mailbox_t *mailbox, letter_t letter);

/* Acts on waiting letters, in order. Call it when read_end is readable. */
void mailbox_deliver(const mailbox_t *mailbox);

#endif
