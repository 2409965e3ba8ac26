#include "mailbox.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

bool mailbox_open(mailbox_t *mailbox)
{
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0)
        return false;
    *mailbox = (mailbox_t){.read_end = ends[0], .write_end = ends[1]};
    return true;
}

void mailbox_close(mailbox_t *mailbox)
{
    close(mailbox->read_end);
    close(mailbox->write_end);
}

void mailbox_post(const mailbox_t *mailbox, letter_t letter)
{
    /* A write this short is all or nothing, and fails only while the kernel lacks a page. */
    while (write(mailbox->write_end, &letter, sizeof letter) < 0 &&
           (errno == EINTR || errno == ENOMEM))
        continue;
}

void mailbox_deliver(const mailbox_t *mailbox)
{
    letter_t letters[32];
    ssize_t bytes = read(mailbox->read_end, letters, sizeof letters);
    for (ssize_t i = 0; i < bytes / (ssize_t)sizeof *letters; i++)
        letters[i].action(letters[i].subject, letters[i].detail);
}
