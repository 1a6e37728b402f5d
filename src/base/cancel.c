#include "base/cancel.h"

#include <stdatomic.h>

static atomic_bool requested;

void cancel_request(void)
{
    atomic_store(&requested, true);
}

bool cancel_requested(void)
{
    return atomic_load(&requested);
}

bool cancel_check(struct error *error)
{
    return !cancel_requested() || error_set(error, "interrupted");
}
