/* Every problem.  Nothing else outside a problem's own folder names one. */
#include "pipeline/solve/draw/draw.h"
#include "pipeline/solve/lucky/lucky.h"

const struct problem *const problems[] = {
    &problem_lucky_number,
    &problem_lucky_transform,
    &problem_lucky_draw,
    NULL,
};
