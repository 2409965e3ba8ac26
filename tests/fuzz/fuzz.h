/* Each fuzz_*.c defines this, for libFuzzer or for replay.c to call. */
#ifndef TESTS_FUZZ_FUZZ_H
#define TESTS_FUZZ_FUZZ_H

#include "base/text.h"
#include "exchange.h"

#include <stdlib.h>

int LLVMFuzzerInitialize(int *argc, char ***argv);
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* A size of piece that varies with the input, so that a corpus file is just a body. */
static inline size_t piece_for(size_t size)
{
    return size % 2 ? 1 + size % 13 : 1 + size / (1 + size % 5);
}

#endif
