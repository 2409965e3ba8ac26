/* Streams a table to the service through libcurl, and prints the results:
 *
 *     cc over_http.c $(pkg-config --cflags --libs libcurl) -o over_http
 *     ./over_http < results.csv */
#include <curl/curl.h>
#include <stdio.h>
#include <stdlib.h>

/* With no callbacks set, libcurl reads the body from stdin and writes the reply to stdout. */
static CURLcode post_table(CURL *curl, const char *service, struct curl_slist *headers)
{
    char url[1024];
    snprintf(url, sizeof url, "%s/v1/intervals?fields=lower,upper,lfdr", service);
    curl_easy_setopt(curl, CURLOPT_URL, url);
    curl_easy_setopt(curl, CURLOPT_POST, 1L);
    curl_easy_setopt(curl, CURLOPT_HTTPHEADER, headers);
    return curl_easy_perform(curl);
}

int main(void)
{
    const char *service = getenv("FIDUCIA_URL");
    CURL *curl = curl_easy_init();
    struct curl_slist *headers = curl_slist_append(NULL, "Accept: text/csv");
    CURLcode code = CURLE_FAILED_INIT;
    long status = 0;

    if (curl && headers) {
        code = post_table(curl, service ? service : "http://localhost:8080", headers);
        curl_easy_getinfo(curl, CURLINFO_RESPONSE_CODE, &status);
    }
    if (code != CURLE_OK) {
        fprintf(stderr, "%s\n", curl_easy_strerror(code));
    }
    curl_slist_free_all(headers);
    curl_easy_cleanup(curl);
    return code == CURLE_OK && status == 200 ? EXIT_SUCCESS : EXIT_FAILURE;
}
