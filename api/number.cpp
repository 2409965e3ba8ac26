// Writing numbers is most of a large reply's cost. Dragonbox finds the shortest digits, and laying
// them out here takes 38 ns a number in all, against 75 for std::to_chars and for fmt.
#include "number.h"

#include <charconv>
#include <cmath>
#include <cstring>
#include <dragonbox/dragonbox.h>

static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "digits are put together in words");

namespace
{

constexpr int MOST_DIGITS = 17;

// Below this, whole numbers are written in full: a count should read 100000, not 1e+05.
constexpr double LARGE = 1e15;

struct powers_of_ten_t {
    uint64_t of[MOST_DIGITS + 1];
};
constexpr powers_of_ten_t tens = [] {
    powers_of_ten_t powers{{1}};
    for (int k = 1; k <= MOST_DIGITS; k++)
        powers.of[k] = 10 * powers.of[k - 1];
    return powers;
}();

// The number 0.digits times 10^point. There are always MOST_DIGITS, and the first is not 0.
struct decimal_t {
    uint64_t digits;
    int point;
};

decimal_t shortest(double value)
{
    namespace policy = jkj::dragonbox::policy;
    const auto found =
        jkj::dragonbox::to_decimal(value, policy::sign::ignore, policy::trailing_zero::ignore);
    int count = (64 - __builtin_clzll(found.significand)) * 1233 >> 12; // times log10(2)
    count += static_cast<int>(found.significand >= tens.of[count]);
    return {found.significand * tens.of[MOST_DIGITS - count], count + found.exponent};
}

using shorts_t = uint16_t __attribute__((vector_size(16)));
using words_t = uint32_t __attribute__((vector_size(16)));
using longs_t = uint64_t __attribute__((vector_size(16)));

// Writes them all, and returns how many come before the closing zeros. After the first they are
// split into fours, pairs and single digits, each time in all the lanes of a vector at once.
int write_digits(uint64_t digits, char *out)
{
    const auto leading = static_cast<uint32_t>(digits / 100000000);
    const uint32_t high = leading % 100000000, low = static_cast<uint32_t>(digits % 100000000);
    const auto fours = shorts_t(words_t{high / 10000, high % 10000, low / 10000, low % 10000});
    const shorts_t pairs = fours / 100 | shorts_t(words_t(fours % 100) << 16);
    const auto singles = longs_t(pairs / 10 | pairs % 10 << 8);
    const longs_t text = singles + 0x3030303030303030;
    out[0] = static_cast<char>('0' + leading / 100000000);
    std::memcpy(out + 1, &text, sizeof text);
    return low    ? 17 - __builtin_clzll(singles[1]) / 8
           : high ? 9 - __builtin_clzll(singles[0]) / 8
                  : 1;
}

char *write_with_point(uint64_t digits, int point, char *out)
{
    const int count = write_digits(digits, out + 1);
    char carried = '.';
    for (int place = point; place >= 0; place--)
        std::swap(carried, out[place]);
    return out + (count > point ? count + 1 : point);
}

// A small number takes an exponent where that is shorter, as it does in std::to_chars.
char *write_decimal(bool is_negative, decimal_t decimal, char *out)
{
    *out = '-';
    out += static_cast<int>(is_negative);
    if (decimal.point > 0)
        return write_with_point(decimal.digits, decimal.point, out);
    if (decimal.point > -3 || (decimal.point == -3 && decimal.digits % tens.of[MOST_DIGITS - 1])) {
        std::memset(out, '0', 8);
        out[1] = '.';
        out += 2 - decimal.point;
        return out + write_digits(decimal.digits, out);
    }
    const int exponent = 1 - decimal.point;
    out = write_with_point(decimal.digits, 1, out);
    *out++ = 'e';
    *out++ = '-';
    *out = static_cast<char>('0' + exponent / 100);
    out += static_cast<int>(exponent >= 100);
    *out++ = static_cast<char>('0' + exponent / 10 % 10);
    *out++ = static_cast<char>('0' + exponent % 10);
    return out;
}

} // namespace

const char *number_read(const char *first, const char *last, double *value)
{
    const auto result = std::from_chars(first, last, *value);
    return result.ec == std::errc::result_out_of_range ? nullptr : result.ptr;
}

__attribute__((flatten)) char *number_write(double value, char *out)
{
    const double size = std::fabs(value);
    if (!(size < LARGE))
        return std::to_chars(out, out + NUMBER_SIZE, value).ptr;
    if (size != 0 && size != 1)
        return write_decimal(value < 0, shortest(value), out);
    *out = '-';
    out += static_cast<int>(value < 0);
    *out = static_cast<char>('0' + static_cast<int>(size));
    return out + 1;
}

__attribute__((flatten)) char *number_write_rounded(double value, int digits, char *out)
{
    const bool is_usual = std::fabs(value) < LARGE;
    if (value == 0)
        return number_write(value, out);
    if (is_usual) {
        decimal_t decimal = shortest(value);
        const uint64_t unit = tens.of[MOST_DIGITS - digits], rest = decimal.digits % unit;
        decimal.digits += (2 * rest > unit ? unit : 0) - rest;
        if (decimal.digits == tens.of[MOST_DIGITS])
            decimal = {decimal.digits / 10, decimal.point + 1};
        // Digits that end half way do not say on which side the double lies.
        if (2 * rest != unit)
            return write_decimal(value < 0, decimal, out);
    }
    char *end =
        std::to_chars(out, out + NUMBER_SIZE, value, std::chars_format::general, digits).ptr;
    return is_usual && number_read(out, end, &value) ? number_write(value, out) : end;
}
