/* The ways in which a program can be kept from the rest of the machine. */
#ifndef LUCKYPIPE_RUN_SANDBOX_ISOLATION_H
#define LUCKYPIPE_RUN_SANDBOX_ISOLATION_H

enum isolation {
    ISOLATION_NONE,       /* --no-sandbox */
    ISOLATION_BUBBLEWRAP, /* namespaces; see bubblewrap.h */
    ISOLATION_LANDLOCK,   /* Landlock and seccomp, which need no namespace; see confinement.h */
    ISOLATIONS
};

/* Returns the word for a kind of isolation in reports. */
static inline const char *isolation_name(enum isolation isolation)
{
    static const char *const names[ISOLATIONS] = {"none", "bubblewrap", "landlock"};
    return names[isolation];
}

#endif
