/* Comparing rates or means with each other is the reading of last resort. It is refused where the
 * table shows that each row has a comparison of its own. */
#ifndef REQUEST_ONE_ARM_H
#define REQUEST_ONE_ARM_H

#include "request/dataset.h"

/* `read` are the columns that the analysis rests on. */
bool one_arm_check(const dataset_t *dataset, fid_columns_t read);

#endif
