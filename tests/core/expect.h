/* Assertions that say which case failed, and memory that lasts for one test. */
#ifndef TEST_EXPECT_H
#define TEST_EXPECT_H

#include "support/work.h"

#include <float.h>
#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <string.h>

#include <cmocka.h>

/* cmocka hands every test a state, which few of them need. */
#pragma GCC diagnostic ignored "-Wunused-parameter"

#define COUNT(array) (sizeof(array) / sizeof *(array))
#define EACH(index, count) for (size_t index = 0; (index) < (count); (index)++)
#define LIST(...) ((fid_list_t){(const double[]){__VA_ARGS__}, COUNT(((double[]){__VA_ARGS__}))})
#define TEST(name) cmocka_unit_test_teardown(name, tidy)

/* Names the case in hand, for the message of a failure. */
void about(const char *format, ...) __attribute__((format(printf, 1, 2)));
const char *current_case(void);

/* Two NaNs are near each other, and so are two equal infinities. */
bool is_near(double actual, double expected, double tolerance);
void check_near(const char *what, double actual, double expected, double tolerance,
                const char *file, int line);
void check_between(const char *what, double actual, double low, double high, const char *file,
                   int line);

#define expect_near(actual, expected, tolerance)                                                   \
    check_near(#actual, actual, expected, tolerance, __FILE__, __LINE__)
#define expect_between(actual, low, high)                                                          \
    check_between(#actual, actual, low, high, __FILE__, __LINE__)
#define expect_that(condition) check_near(#condition, (condition) ? 1 : 0, 1, 0, __FILE__, __LINE__)

/* All of this memory is given back by tidy(). */
extern const fid_work_t test_work;
#define NEW(type, count) FID_ZEROED(test_work.kept, type, count)
#define COPY(type, source, count) FID_COPY(test_work.kept, type, source, count)
void free_later(fid_analysis_t *analysis);
int tidy(void **state);

#endif
