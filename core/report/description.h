/* A fit, set out for people and plots. */
#ifndef FID_DESCRIPTION_H
#define FID_DESCRIPTION_H

#include "fit/confidence.h"
#include "fit/mixture.h"

/* What these point to is in kept memory. */

FID_MUST_USE fid_status_t fid_describe(const fid_plan_t *plan, const fid_sample_t *sample,
                                       const fid_mixture_t *mixture, const fid_work_t *work,
                                       const fid_description_t **description);

FID_MUST_USE fid_status_t fid_describe_plot(const fid_plan_t *plan, const fid_sample_t *sample,
                                            const fid_mixture_t *mixture, const fid_work_t *work,
                                            const fid_plot_t **plot);

FID_MUST_USE fid_status_t fid_describe_real_effects(const fid_mixture_t *mixture, double level,
                                                    const fid_work_t *work, fid_estimate_t *count);

FID_MUST_USE fid_status_t fid_describe_log_likelihood(const fid_sample_t *sample,
                                                      const fid_mixture_t *mixture,
                                                      const fid_work_t *work, double *sum);

#endif
