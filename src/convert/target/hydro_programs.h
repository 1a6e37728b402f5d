/* A draft's programs, as Hydro takes them. */
#ifndef LUCKYPIPE_CONVERT_TARGET_HYDRO_PROGRAMS_H
#define LUCKYPIPE_CONVERT_TARGET_HYDRO_PROGRAMS_H

#include "convert/target/exporter.h"

/* Which programs Hydro supports. */
extern const struct program_support hydro_program_support;

/* Writes the programs into testdata/, and names them in `config`. */
void hydro_write_programs(struct exporter *exporter, const struct draft *draft, json_t *config);

#endif
