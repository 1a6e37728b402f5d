/* Decides how a target calls one program: as it is, through an adapter, or not at all. */
#ifndef LUCKYPIPE_CONVERT_TARGET_CALLING_H
#define LUCKYPIPE_CONVERT_TARGET_CALLING_H

#include "convert/target/exporter.h"

/* Returns why the target cannot build and run the program, or NULL if it can. */
const char *why_target_cannot_build(const struct exporter *exporter,
                                    const struct draft_program *resolved);

/* Sets the type of a checker or an interactor, and whether it needs an adapter or scripts.  Returns
 * why the target cannot call it, or NULL. */
const char *calling_choose(const struct exporter *exporter, struct exported_program *exported);

/* The same for a validator, if the target has a `program_support`. */
const char *calling_choose_for_validator(const struct exporter *exporter,
                                         struct exported_program *exported);

#endif
