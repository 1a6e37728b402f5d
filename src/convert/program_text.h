/* Finds out from a program's text what it may do.  convert runs no checker, so it goes by words
 * without which a program cannot do these things.  A word that is found in vain costs an adapter
 * or a warning. */
#ifndef LUCKYPIPE_CONVERT_PROGRAM_TEXT_H
#define LUCKYPIPE_CONVERT_PROGRAM_TEXT_H

#include "convert/target/exporter.h"

/* Adds what one of the program's files shows to the program's `traits`. */
void program_text_search(struct draft_program *program, const struct source_file *file,
                         struct error *error);

#endif
