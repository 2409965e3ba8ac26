// Prints the seconds that from_chars needs for every number in the JSON on stdin, then to_chars:
// the least of several runs, with the numbers found beforehand.
#include <algorithm>
#include <charconv>
#include <chrono>
#include <cmath>
#include <cstring>
#include <iostream>
#include <string>
#include <vector>

namespace
{

struct number_t {
    const char *start;
    double value;
};

template <typename work_t> double least_seconds(std::vector<number_t> &numbers, work_t work)
{
    double least = INFINITY;
    for (int run = 0; run < 5; run++) {
        const auto start = std::chrono::steady_clock::now();
        std::for_each(numbers.begin(), numbers.end(), work);
        const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start;
        least = std::min(least, taken.count());
    }
    return least;
}

} // namespace

int main()
{
    std::ios::sync_with_stdio(false);
    std::string text;
    std::getline(std::cin, text, '\0');
    const char *end = text.data() + text.size();
    std::vector<number_t> numbers;
    for (const char *at = text.data() + 1; at < end; at++)
        if (std::strchr("[,:", at[-1]) && std::strchr("-0123456789", *at))
            numbers.push_back({at, 0});

    const auto read = [end](number_t &number) { std::from_chars(number.start, end, number.value); };
    const auto write = [](const number_t &number) {
        char digits[32];
        std::to_chars(digits, digits + sizeof digits, number.value);
    };
    std::cout << least_seconds(numbers, read) << ' ';
    std::cout << least_seconds(numbers, write) << '\n';
}
