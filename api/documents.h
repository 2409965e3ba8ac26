/* The files that are built into the binary. api.h has the way to look one up. */
#ifndef DOCUMENTS_H
#define DOCUMENTS_H

/* Before threads start. */
void documents_init(void);

#endif
