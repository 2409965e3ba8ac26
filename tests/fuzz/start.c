#include "fuzz.h"

#include <gsl/gsl_errno.h>

int LLVMFuzzerInitialize(int *argc, char ***argv)
{
    (void)argc, (void)argv;
    gsl_set_error_handler_off();
    api_init();
    return 0;
}
