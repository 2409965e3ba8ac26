/* The chi-square distribution as a map to and from the normal score z with the same tail. */
#ifndef FID_CHI_SQUARE_H
#define FID_CHI_SQUARE_H

/* The series below need about sqrt(df) terms. */
#define FID_MAX_CHI_SQUARE_DF 1e4

double fid_chi_square_to_z(double statistic, double df);

/* The square root of the statistic whose score is z. */
double fid_chi_from_z(double z, double df);

#endif
