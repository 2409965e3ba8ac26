#include "access.h"

#include <string.h>

/* The time taken depends on the offer's length alone, so it tells nothing of the token. */
static bool is_token(const char token[SETTING_TEXT_SIZE], const char *offer)
{
    size_t length = strlen(offer);
    if (length >= SETTING_TEXT_SIZE)
        return false;
    volatile unsigned char difference = 0;
    for (size_t i = 0; i <= length; i++)
        difference |= (unsigned char)(token[i] ^ offer[i]);
    return difference == 0;
}

bool access_is_granted(const config_t *config, const char *path, const char *authorization)
{
    static const char scheme[] = "Bearer ";
    bool guarded = strncmp(path, "/v1", strlen("/v1")) == 0 || strcmp(path, "/metrics") == 0;
    if (!guarded || !*config->token)
        return true;
    if (!authorization || strncasecmp(authorization, scheme, strlen(scheme)) != 0)
        return false;
    const char *offer = authorization + strlen(scheme);
    return is_token(config->token, offer + strspn(offer, " "));
}

bool access_allows_origin(const config_t *config, const char *origin)
{
    if (!origin || !*origin || strpbrk(origin, "\r\n"))
        return false;
    for (const char *entry = config->cors_origins; *entry;) {
        size_t length = strcspn(entry, ",");
        if (*entry == '*' || (strlen(origin) == length && strncasecmp(entry, origin, length) == 0))
            return true;
        entry += length + 1;
    }
    return false;
}
