#include "spelling.h"

#include <ctype.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>
#include <sys/param.h>

enum { NAME_SIZE = 128, SHORTEST_WORD = 3 };

/* Equal but for one letter added, lost, changed or swapped with the next, or for an ending. */
static bool is_slip(const char *a, const char *b)
{
    if (MIN(strlen(a), strlen(b)) < SHORTEST_WORD)
        return false;
    while (*a && *a == *b)
        a++, b++;
    return !*a || !*b || strcmp(a + 1, b) == 0 || strcmp(a, b + 1) == 0 ||
           strcmp(a + 1, b + 1) == 0 || (a[0] == b[1] && a[1] == b[0] && strcmp(a + 2, b + 2) == 0);
}

/* Copies the letters up to `end`, in capitals, and returns what follows it: NULL if nothing does.
 */
static const char *take_letters(const char *name, char end, char letters[NAME_SIZE])
{
    size_t length = 0;
    for (; *name && *name != end; name++)
        if (isalpha((unsigned char)*name) && length + 1 < NAME_SIZE)
            letters[length++] = (char)toupper((unsigned char)*name);
    letters[length] = '\0';
    return *name ? name + 1 : NULL;
}

static size_t letters_in_like_words(const char *name, const char *other, char separator)
{
    char word[NAME_SIZE];
    char other_word[NAME_SIZE];
    size_t letters = 0;
    while (name) {
        name = take_letters(name, separator, word);
        for (const char *rest = other; rest;) {
            rest = take_letters(rest, separator, other_word);
            letters += is_slip(word, other_word) ? strlen(other_word) : 0;
        }
    }
    return letters;
}

size_t spelling_likeness(const char *name, const char *other)
{
    return letters_in_like_words(name, other, '_') + letters_in_like_words(name, other, '\0');
}
