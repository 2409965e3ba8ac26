/* Who may call: the bearer token and the list of origins. A header that was not sent is NULL. */
#ifndef ACCESS_H
#define ACCESS_H

#include "config.h"

bool access_is_granted(const config_t *config, const char *path, const char *authorization);
bool access_allows_origin(const config_t *config, const char *origin);

#endif
