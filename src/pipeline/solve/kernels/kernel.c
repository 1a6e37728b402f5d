#include "pipeline/solve/kernels/kernel.h"

#include <string.h>

const struct kernel *const kernels[] = {
#ifdef __x86_64__
    &kernel_avx512, &kernel_avx512vl,
    &kernel_avx2,
#endif
    &kernel_scalar, NULL,
};

const struct kernel *kernel = &kernel_scalar;

bool kernel_select(const char *name, struct error *error)
{
    bool any = !name || !*name;
    for (const struct kernel *const *each = kernels; *each; each++) {
        if ((any || strcmp(name, (*each)->name) == 0) && (*each)->usable()) {
            kernel = *each;
            return true;
        }
    }
    return error_set(
        error, "this processor has no kernel \"%s\" (scalar, avx2, avx512vl or avx512)", name);
}
