#include "setting_kinds.h"

#include <ctype.h>
#include <regex.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_THREADS = 1024, LONGEST_SECONDS = 86400 };

bool setting_matches(const char *pattern, const char *text)
{
    regex_t compiled;
    if (regcomp(&compiled, pattern, REG_EXTENDED | REG_NOSUB | REG_ICASE) != 0)
        return false;
    bool found = regexec(&compiled, text, 0, NULL, 0) == 0;
    regfree(&compiled);
    return found;
}

static bool parse_address(const char *text, void *value)
{
    return *text && snprintf(value, SETTING_TEXT_SIZE, "%s", text) < SETTING_TEXT_SIZE;
}

static bool parse_whole(const char *text, size_t least, size_t most, size_t *value)
{
    char *end;
    *value = strtoull(text, &end, 10);
    return isdigit((unsigned char)*text) && !*end && *value >= least && *value <= most;
}

static bool parse_port(const char *text, void *value)
{
    return parse_whole(text, 0, UINT16_MAX, value);
}

static bool parse_threads(const char *text, void *value)
{
    return parse_whole(text, 1, MOST_THREADS, value);
}

static bool parse_count(const char *text, void *value)
{
    return parse_whole(text, 1, INT32_MAX, value);
}

static bool parse_size(const char *text, void *value)
{
    static const char units[] = "KMG";
    if (!setting_matches("^[0-9]+(\\.[0-9]+)?([KMG](i|iB|B)?)?$", text))
        return false;
    char *unit;
    double bytes = strtod(text, &unit);
    if (*unit)
        bytes *= 1024 << 10 * (strchr(units, toupper(*unit)) - units);
    if (bytes < 1 || bytes > 0x1p60)
        return false;
    *(size_t *)value = (size_t)bytes;
    return true;
}

static bool parse_delay(const char *text, void *value)
{
    double *seconds = value;
    *seconds = strtod(text, NULL);
    return setting_matches("^[0-9]*\\.?[0-9]+s?$", text) && *seconds <= LONGEST_SECONDS;
}

static bool parse_timeout(const char *text, void *value)
{
    return parse_delay(text, value) && *(double *)value > 0;
}

/* Adds to the list. An origin with a path, even "/", would never equal what a browser sends. */
static bool parse_origins(const char *text, void *value)
{
    char *list = value;
    for (text += strspn(text, ", "); *text; text += strspn(text, ", ")) {
        size_t length = strcspn(text, ", ");
        size_t used = strlen(list);
        if (used + length + 2 > SETTING_ORIGINS_SIZE)
            return false;
        snprintf(list + used, length + 2, "%.*s,", (int)length, text);
        if (!setting_matches("^(\\*|[a-z][a-z0-9+.-]*://[][a-z0-9._:-]+),$", list + used))
            return false;
        text += length;
    }
    return true;
}

static bool parse_token_file(const char *path, void *value)
{
    char text[SETTING_TEXT_SIZE] = "";
    FILE *file = fopen(path, "re");
    if (!file)
        return false;
    size_t length = fread(text, 1, sizeof text - 1, file);
    bool whole = feof(file) && strlen(text) == length;
    fclose(file);
    return whole && setting_matches("^[[:space:]]*[[:graph:]]+[[:space:]]*$", text) &&
           sscanf(text, "%1023s", (char *)value) == 1;
}

const setting_kind_t KIND_ADDRESS = {"ADDRESS", "an IP address or a host name", parse_address};
const setting_kind_t KIND_PORT = {"PORT", "a whole number from 0 to 65535", parse_port};
const setting_kind_t KIND_THREADS = {"N", "a whole number from 1 to 1024", parse_threads};
const setting_kind_t KIND_COUNT = {"N", "a whole number from 1 to 2147483647", parse_count};
const setting_kind_t KIND_SIZE = {"SIZE", "a positive number of bytes, or of K, M or G, as in 512M",
                                  parse_size};
const setting_kind_t KIND_TIMEOUT = {"SECONDS", "a number of seconds above 0, up to 86400",
                                     parse_timeout};
const setting_kind_t KIND_DELAY = {"SECONDS", "a number of seconds from 0 to 86400", parse_delay};
const setting_kind_t KIND_ORIGINS = {
    "ORIGINS", "* or origins such as https://app.example.com, with no path or final slash",
    parse_origins};
const setting_kind_t KIND_TOKEN_FILE = {
    "PATH", "a readable file that holds one token of up to 1000 ASCII characters and no spaces",
    parse_token_file};
