/* The table reader: any body reads the same whole and in pieces. */
#include "fuzz.h"
#include "reading.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    require_same_in_pieces((text_t){(const char *)data, size}, piece_for(size));
    return 0;
}
