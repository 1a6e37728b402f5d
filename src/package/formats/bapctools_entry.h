/* Reads one test's entry in generators.yaml: its command, its seed and the files that it gives. */
#ifndef LUCKYPIPE_PACKAGE_FORMATS_BAPCTOOLS_ENTRY_H
#define LUCKYPIPE_PACKAGE_FORMATS_BAPCTOOLS_ENTRY_H

#include "package/formats/declarations.h"

/* A mapping with one of these keys is a test, and any other is a folder. */
#define ENTRY_KEYS                                                                                 \
    "copy generate input count match in ans out yaml hint desc interaction in.statement "          \
    "ans.statement in.download ans.download "

/* A test or a folder may have these, and passes them on to what it holds. */
#define INHERITED_KEYS "solution random_salt retries "

/* These have no effect on the tests.  Most are of older versions. */
#define ENTRY_HARMLESS_KEYS "type visualizer "

/* The values of INHERITED_KEYS. */
struct generation_settings {
    const struct program *solution; /* or NULL */
    const char *salt;
    unsigned retries;
};

struct entry_reader {
    struct builder *builder;
    struct declarations *declarations;
    const json_t *sources;  /* the root's "generators": each name's list of files */
    json_t *known;          /* by a program's name in the file: its index in `programs` */
    struct vector programs; /* of pointers */
};

/* Applies the INHERITED_KEYS that `mapping` has. */
void entry_read_inherited(struct entry_reader *self, const json_t *mapping,
                          struct generation_settings *inherited);

/* Returns settings that are written into the file as `value`, with the package's constants filled
 * in.  They last as long as the declarations.  Returns NULL if there are none. */
const json_t *entry_read_settings(struct entry_reader *self, const json_t *value);

/* Fills in all of `test` that does not depend on its count.  `entry` is a command or a mapping. */
void entry_read(struct entry_reader *self, const json_t *entry, struct declared_test *test);

/* Fills in the rest: the generator, its arguments and its seed, for one value of the count. */
void entry_read_command(struct entry_reader *self, const json_t *entry,
                        struct generation_settings inherited, long count,
                        struct declared_test *test);

/* Refuses each key of `mapping` that is not among `known`, which are each followed by a space. */
void entry_refuse_unknown_keys(struct builder *builder, const json_t *mapping, const char *known);

#endif
