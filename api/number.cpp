#include "number.h"

#include <charconv>

const char *number_read(const char *first, const char *last, double *value)
{
    const auto result = std::from_chars(first, last, *value);
    return result.ec == std::errc::result_out_of_range ? nullptr : result.ptr;
}

char *number_write(double value, char *out)
{
    // A count should read 100000, although 1e+05 is shorter.
    if (value > -1e15 && value < 1e15 &&
        value == static_cast<double>(static_cast<long long>(value)))
        return std::to_chars(out, out + NUMBER_SIZE, static_cast<long long>(value)).ptr;
    return std::to_chars(out, out + NUMBER_SIZE, value).ptr;
}

char *number_write_rounded(double value, int digits, char *out)
{
    return std::to_chars(out, out + NUMBER_SIZE, value, std::chars_format::general, digits).ptr;
}
