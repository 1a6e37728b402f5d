/* Every problem.  Nothing else outside a problem's own folder names one. */
#include "problem/draw/draw.h"
#include "problem/lucky/lucky.h"

const struct problem *const problems[] = {
    &problem_lucky_number,
    &problem_lucky_transform,
    &problem_lucky_draw,
    NULL,
};
