/* Numbers to text and back, for C. */
#ifndef NUMBER_H
#define NUMBER_H

#ifdef __cplusplus
extern "C" {
#endif

enum { NUMBER_SIZE = 24 }; /* the longest is -2.2250738585072014e-308 */

/* Reads the number at `first` and returns its end: `first` if there is none, and NULL if a double
 * cannot hold it. */
const char *number_read(const char *first, const char *last, double *value);

/* Writes the fewest digits that read back exactly, and returns their end. Both writers may use all
 * of NUMBER_SIZE. */
char *number_write(double value, char *out);

/* Rounds to at most so many significant digits, from 1 to 17. */
char *number_write_rounded(double value, int digits, char *out);

#ifdef __cplusplus
}
#endif

#endif
