/* How alike two names in CAPITALS_WITH_UNDERSCORES are. */
#ifndef SPELLING_H
#define SPELLING_H

#include <stddef.h>

/* 0 unless they are a slip of the hand apart, or have a word that is. Higher is more alike. */
size_t spelling_likeness(const char *name, const char *other);

#endif
