/* The eight schools through the installed library, with no server:
 *
 *     cc in_process.c $(pkg-config --cflags --libs fiducia) -o in_process */
#include <fiducia.h>
#include <stdio.h>
#include <stdlib.h>

enum { ROWS = 8 };
static const double estimate[ROWS] = {28, 8, -3, 7, -1, 1, 18, 12};
static const double se[ROWS] = {15, 10, 16, 11, 9, 11, 10, 18};

static void print_results(const fid_analysis_t *analysis)
{
    double lower[ROWS], upper[ROWS], lfdr[ROWS];
    double *const results[FID_FIELD_COUNT] = {
        [FID_FIELD_LOWER] = lower, [FID_FIELD_UPPER] = upper, [FID_FIELD_LFDR] = lfdr};
    fid_analysis_rows(analysis, 0, ROWS, results);

    puts("id,lower,upper,lfdr");
    for (int row = 0; row < ROWS; row++) {
        printf("%c,%.10g,%.10g,%.10g\n", 'A' + row, lower[row], upper[row], lfdr[row]);
    }
    const fid_summary_t *summary = fid_analysis_summary(analysis);
    for (size_t index = 0; index < summary->warning_count; index++) {
        fprintf(stderr, "%s\n", summary->warnings[index].detail);
    }
}

int main(void)
{
    fid_data_t data = {.rows = ROWS};
    data.columns[FID_COLUMN_ESTIMATE].values = estimate;
    data.columns[FID_COLUMN_SE].values = se;

    fid_options_t options = fid_options_default();
    options.fields = FID_BIT(FID_FIELD_LOWER) | FID_BIT(FID_FIELD_UPPER) | FID_BIT(FID_FIELD_LFDR);

    fid_analysis_t *analysis = NULL;
    fid_error_t error;
    if (fid_analyse(&data, &options, NULL, &analysis, &error) != FID_OK) {
        fprintf(stderr, "%s\n", error.detail);
        return EXIT_FAILURE;
    }
    print_results(analysis);
    fid_analysis_free(analysis);
    return EXIT_SUCCESS;
}
