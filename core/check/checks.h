/* The list of checks. */
#ifndef FID_CHECKS_H
#define FID_CHECKS_H

#include "check/check.h"

FID_MUST_USE fid_status_t fid_checks_run(const fid_study_t *study);

#endif
