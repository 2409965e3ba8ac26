/* What one request may hold, beside the server's limits and the core's. docs/api.md lists them. */
#ifndef BASE_BOUNDS_H
#define BASE_BOUNDS_H

enum {
    MAX_LABEL_BYTES = 1024,    /* an id or a group's name */
    MAX_TABLE_COLUMNS = 16384, /* as many as a spreadsheet has */
    MAX_KEPT_COLUMNS = 1024,   /* JSON keys, or a table's columns that may have a role */
    MAX_LISTED_HEADERS = 32,   /* in `keep`, or in `group_column` */
    MAX_TITLE_LINES = 200,     /* down to a table's header; blank lines and comments are free */
    MAX_QUOTED_BYTES = 65536,  /* between a cell's quotes */
    MAX_ITEM_BYTES = 4 << 20,  /* a table's line, or one JSON value other than a column */
    MAX_NESTING = 32,
    MAX_ITEM_CONTAINERS = 4096, /* these two bound the tree that Jansson builds for a value */
    MAX_ITEM_VALUES = 250000
};

/* The fuzzers lower these two, so that short inputs reach what only long bodies would. */
#ifndef MAX_PREAMBLE_BYTES
#define MAX_PREAMBLE_BYTES (1 << 20) /* a table's header must end within this */
#endif
#ifndef OPENING_BYTES
#define OPENING_BYTES (1 << 16) /* by which a body's format is told */
#endif

#endif
