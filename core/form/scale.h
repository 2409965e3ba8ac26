/* The units of results. Ratios are analysed as their logs, and rates as their log odds. */
#ifndef FID_FORM_SCALE_H
#define FID_FORM_SCALE_H

#include <fiducia.h>

/* From the units of results to the scale of the analysis, and back. Both rise. */
double fid_scale_in(fid_scale_t scale, double value);
double fid_scale_out(fid_scale_t scale, double value);

#endif
