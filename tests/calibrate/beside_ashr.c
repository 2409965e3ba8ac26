/* beside_ashr ask | Rscript ashr.R | beside_ashr judge
 *
 * Compares the two methods with ashr on the same tables, which are few because ashr is slow. */
#include "report.h"

#include <err.h>
#include <stdlib.h>
#include <string.h>

enum { COUNT = 8 };

static const population_id_t ids[COUNT] = {SHIFTED,   SPARSE_NORMAL, HEAVY_TAILED, ALL_LARGE,
                                           ALL_SMALL, LAPLACE,       UNEQUAL_SE,   POWERED};
static const table_size_t sizes[SIZE_COUNT] = {{8, 60}, {20, 40}, {50, 30}, {200, 12}, {1000, 6}};

static void simulate(design_t design, series_t series[COUNT])
{
    design.seed = DEFAULT_SEED;
    for (size_t k = 0; k < COUNT; k++) {
        design.population = ids[k];
        series[k] = series_simulate(design, sizes);
    }
}

int main(int argc, char **argv)
{
    static series_t ours[COUNT], papers[COUNT], ashr[COUNT];
    if (argc != 2 || (strcmp(argv[1], "ask") != 0 && strcmp(argv[1], "judge") != 0))
        errx(EXIT_FAILURE, "the only argument is `ask` or `judge`");
    if (strcmp(argv[1], "ask") == 0) {
        simulate((design_t){.questions = stdout}, ashr);
        return EXIT_SUCCESS;
    }
    simulate((design_t){.answers = stdin}, ashr);
    simulate((design_t){.request = DEFAULTS}, ours);
    simulate((design_t){.request = PROPAGATED}, papers);
    printf("## Rows: posterior / propagated / ashr\n\n");
    report_rows((const series_t *[]){ours, papers, ashr, NULL}, COUNT);
    return EXIT_SUCCESS;
}
