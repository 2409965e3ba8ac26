/* The four-point Gauss-Legendre rule on [0, 1], exact up to degree 7. */
#ifndef FID_GAUSS_H
#define FID_GAUSS_H

enum { FID_GAUSS_POINTS = 4 };

static const double fid_gauss_nodes[FID_GAUSS_POINTS] = {0.06943184420297371, 0.33000947820757187,
                                                         0.6699905217924281, 0.9305681557970262};
static const double fid_gauss_weights[FID_GAUSS_POINTS] = {
    0.17392742256872692, 0.32607257743127305, 0.32607257743127305, 0.17392742256872692};

#endif
