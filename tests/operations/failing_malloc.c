/* Preloaded into the server, this fails one allocation of the test's choosing, in any library, and
 * counts the blocks that are alive. The test shares the counters through the file FAILING_MALLOC.
 */
#include <errno.h>
#include <fcntl.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

/* NOLINTBEGIN: these are glibc's names and signatures. */
void *__libc_malloc(size_t size);
void *__libc_calloc(size_t count, size_t size);
void *__libc_realloc(void *block, size_t size);
void __libc_free(void *block);

typedef struct {
    atomic_llong countdown; /* the allocation that takes this from 1 to 0 fails */
    atomic_llong alive;
} counters_t;

static counters_t before_start;
static counters_t *counters = &before_start;

__attribute__((constructor)) static void share_counters(void)
{
    int file = open(getenv("FAILING_MALLOC"), O_RDWR);
    counters = mmap(NULL, sizeof *counters, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
    close(file);
}

static bool must_fail(void)
{
    if (atomic_fetch_sub(&counters->countdown, 1) != 1)
        return false;
    errno = ENOMEM;
    return true;
}

static void *counted(void *block)
{
    counters->alive += block != NULL;
    return block;
}

void *malloc(size_t size)
{
    return must_fail() ? NULL : counted(__libc_malloc(size));
}

void *calloc(size_t count, size_t size)
{
    return must_fail() ? NULL : counted(__libc_calloc(count, size));
}

void *realloc(void *block, size_t size)
{
    if (!block)
        return malloc(size);
    return must_fail() ? NULL : __libc_realloc(block, size);
}

void free(void *block)
{
    counters->alive -= block != NULL;
    __libc_free(block);
}

void *mmap(void *address, size_t length, int protection, int flags, int file, off_t offset)
{
    if (must_fail())
        return MAP_FAILED;
    return (void *)syscall(SYS_mmap, address, length, protection, flags, file, offset);
}
/* NOLINTEND */
