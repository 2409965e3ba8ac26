#include "documents.h"

#include "base/text.h"

/* documents.mk lists the files, with commas. Each becomes its name, a NUL, a 32-bit length and its
 * bytes; an empty name ends the list. */
#ifndef EMBEDDED_FILES
#define EMBEDDED_FILES "openapi.yaml"
#endif

__asm__(".pushsection .rodata\n"
        ".globl embedded_files\n"
        ".hidden embedded_files\n"
        "embedded_files:\n"
        ".irp file," EMBEDDED_FILES "\n"
        ".asciz \"\\file\"\n"
        ".4byte 3f - 2f\n"
        "2: .incbin \"\\file\"\n"
        "3:\n"
        ".endr\n"
        ".byte 0\n"
        ".popsection\n");

extern const char embedded_files[];

enum { MOST_DOCUMENTS = 128 };

static const char version[] = "{\"name\":\"fiducia\",\"version\":\"" FID_VERSION "\"}\n";

static api_document_t documents[MOST_DOCUMENTS] = {
    {"/version", "application/json", {version, sizeof version - 1}}};

static const char *content_type_of(const char *file)
{
    static const char *const types[][2] = {{".html", "text/html; charset=utf-8"},
                                           {".js", "text/javascript; charset=utf-8"},
                                           {".css", "text/css; charset=utf-8"},
                                           {".csv", "text/csv; charset=utf-8"},
                                           {".svg", "image/svg+xml"},
                                           {".json", "application/json"},
                                           {".yaml", "application/yaml"}};
    const char *extension = strrchr(file, '.');
    for (size_t i = 0; extension && i < COUNT_OF(types); i++)
        if (strcmp(extension, types[i][0]) == 0)
            return types[i][1];
    return "application/octet-stream";
}

static const char *path_of(const char *file)
{
    if (strcmp(file, "openapi.yaml") == 0)
        return "/openapi.yaml";
    return strcmp(file, "api/page/index.html") == 0 ? "/" : file + strlen("api");
}

void documents_init(void)
{
    const char *file = embedded_files;
    for (size_t i = 1; *file && i < MOST_DOCUMENTS; i++) {
        const char *length_bytes = file + strlen(file) + 1;
        uint32_t length;
        memcpy(&length, length_bytes, sizeof length);
        text_t body = {length_bytes + sizeof length, length};
        documents[i] = (api_document_t){path_of(file), content_type_of(file), body};
        file = text_end(body);
    }
}

const api_document_t *api_document_find(const char *path)
{
    for (size_t i = 0; i < MOST_DOCUMENTS && documents[i].path; i++)
        if (strcmp(documents[i].path, path) == 0)
            return &documents[i];
    return NULL;
}
