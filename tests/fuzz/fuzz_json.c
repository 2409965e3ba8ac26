/* The JSON reader: it accepts, refuses and reads what Jansson does, however the body is cut. */
#include "fuzz.h"
#include "reading.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (!size || (data[0] != '{' && data[0] != '['))
        return 0;
    text_t body = {(const char *)data, size};
    require_same_as_jansson(body);
    require_same_in_pieces(body, piece_for(size));
    return 0;
}
