/* How a table was read, in words. */
#ifndef FID_FORM_SENTENCE_H
#define FID_FORM_SENTENCE_H

#include "form/choice.h"

/* The rest of `input` is filled. */
void fid_sentence_write(const fid_choice_t *choice, bool is_pooled, fid_input_t *input);

#endif
