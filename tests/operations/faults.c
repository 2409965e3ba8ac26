/* Preloaded into the server, this fails one use of a function of the test's choosing, in any
 * library, and counts the blocks that are alive. The test shares `faults` through the file FAULTS.
 */
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <sys/epoll.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <unistd.h>

/* NOLINTBEGIN: these are glibc's names and signatures. */
void *__libc_malloc(size_t size);
void *__libc_calloc(size_t count, size_t size);
void *__libc_realloc(void *block, size_t size);
void __libc_free(void *block);

typedef struct {
    atomic_llong countdown; /* the use that takes this from 1 to 0 fails */
    atomic_llong alive;
    char function[16];
} faults_t;

static faults_t before_start;
static faults_t *faults = &before_start;

__attribute__((constructor)) static void share_faults(void)
{
    int file = open(getenv("FAULTS"), O_RDWR);
    faults = mmap(NULL, sizeof *faults, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
    close(file);
}

static bool must_fail(const char *function, int error)
{
    if (strcmp(function, faults->function) != 0 || atomic_fetch_sub(&faults->countdown, 1) != 1)
        return false;
    errno = error;
    return true;
}

static void *counted(void *block)
{
    faults->alive += block != NULL;
    return block;
}

void *malloc(size_t size)
{
    return must_fail("malloc", ENOMEM) ? NULL : counted(__libc_malloc(size));
}

void *calloc(size_t count, size_t size)
{
    return must_fail("malloc", ENOMEM) ? NULL : counted(__libc_calloc(count, size));
}

void *realloc(void *block, size_t size)
{
    if (!block)
        return malloc(size);
    return must_fail("malloc", ENOMEM) ? NULL : __libc_realloc(block, size);
}

void free(void *block)
{
    faults->alive -= block != NULL;
    __libc_free(block);
}

void *mmap(void *address, size_t length, int protection, int flags, int file, off_t offset)
{
    if (must_fail("malloc", ENOMEM))
        return MAP_FAILED;
    return (void *)syscall(SYS_mmap, address, length, protection, flags, file, offset);
}

int accept4(int socket, __SOCKADDR_ARG address, socklen_t *length, int flags)
{
    if (must_fail("accept", EMFILE))
        return -1;
    return (int)syscall(SYS_accept4, socket, address.__sockaddr__, length, flags);
}

ssize_t recv(int socket, void *bytes, size_t length, int flags)
{
    if (must_fail("recv", ENOMEM))
        return -1;
    return syscall(SYS_recvfrom, socket, bytes, length, flags, NULL, NULL);
}

ssize_t send(int socket, const void *bytes, size_t length, int flags)
{
    if (must_fail("send", ENOBUFS))
        return -1;
    return syscall(SYS_sendto, socket, bytes, length, flags, NULL, 0);
}

ssize_t sendmsg(int socket, const struct msghdr *message, int flags)
{
    return must_fail("send", ENOBUFS) ? -1 : syscall(SYS_sendmsg, socket, message, flags);
}

/* Removing needs no resource, and so cannot fail for want of one. */
int epoll_ctl(int set, int operation, int file, struct epoll_event *event)
{
    if (operation != EPOLL_CTL_DEL && must_fail("epoll_ctl", ENOSPC))
        return -1;
    return (int)syscall(SYS_epoll_ctl, set, operation, file, event);
}

int pthread_create(pthread_t *thread, const pthread_attr_t *attributes, void *(*run)(void *),
                   void *argument)
{
    __typeof__(pthread_create) *real = dlsym(RTLD_NEXT, "pthread_create");
    return must_fail("pthread_create", EAGAIN) ? EAGAIN : real(thread, attributes, run, argument);
}
/* NOLINTEND */
