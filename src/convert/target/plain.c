/* 1.in, 1.out and so on, samples first, with no gap and nothing else. */
#include "convert/target/exporter.h"

static void write_package(struct exporter *exporter, struct draft *draft)
{
    if (draft->samples.count > 0)
        export_note(exporter, NULL, "changed: the samples are the first %zu of the tests",
                    draft->samples.count);
    export_tests(exporter, &draft->samples, "", 0);
    export_tests(exporter, &draft->tests, "", draft->samples.count);
}

const struct target target_plain = {.name = "plain",
                                    .title = "a plain folder",
                                    .arrangement = ARRANGE_NAMED,
                                    .write = write_package};
