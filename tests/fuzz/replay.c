/* Runs a fuzz target on the files named, without libFuzzer, so that any compiler can. */
#include "fuzz.h"

#include <stdio.h>

int main(int argc, char **argv)
{
    static char bytes[1 << 20];
    LLVMFuzzerInitialize(&argc, &argv);
    REQUIRE(argc > 1);
    for (int i = 1; i < argc; i++) {
        FILE *file = fopen(argv[i], "rb");
        if (!file) {
            perror(argv[i]);
            return 1;
        }
        size_t size = fread(bytes, 1, sizeof bytes, file);
        fclose(file);
        char *input = exact_copy(bytes, size);
        LLVMFuzzerTestOneInput((const uint8_t *)input, size);
        free(input);
    }
    printf("%s\n# pass %d\n", argv[0], argc - 1); /* as TAP counts tests */
    return 0;
}
