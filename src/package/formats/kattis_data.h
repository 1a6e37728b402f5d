/* Shared by the walk over a Kattis package's data/ and the readers of its ways of scoring. */
#ifndef LUCKYPIPE_PACKAGE_FORMATS_KATTIS_DATA_H
#define LUCKYPIPE_PACKAGE_FORMATS_KATTIS_DATA_H

#include "package/formats/kattis.h"

/* The keys that say how a group is scored, in the legacy format and in the later one. */
#define LEGACY_KEYS "on_reject grading grader_flags accept_score reject_score range "
#define NEW_KEYS "max_score score_aggregation require_pass scoring "

/* A folder, with the settings that the folders in it inherit. */
struct data_folder {
    struct place place;
    struct node node;             /* how it is scored, if it is a group */
    struct group_grading grading; /* the rest of that */
    const json_t *grader_flags;
    bool has_own_grader;
    bool ignores_sample;
    bool is_bounded_above;  /* the group above it has a max_score */
    bool is_outside_groups; /* for DOMjudge: it or a folder above it has no settings */
    unsigned depth;         /* 0 for data/ */
};

struct data_reader {
    struct builder *builder;
    const struct kattis_problem *problem;
    const struct folder_scoring *way;
    json_t *groups;        /* their nodes, by path under data/ */
    char path[NAME_BYTES]; /* of the current folder, with a final slash */
};

/* How one judge or version scores the folders. */
struct folder_scoring {
    struct keys keys; /* of a folder's settings */
    /* Reads the settings of the current folder, which may be NULL, into `folder`.  Returns false if
     * the folder is no group, so that its tests belong to the group above. */
    bool (*read)(struct data_reader *self, const json_t *config, struct data_folder *folder);
    /* Is called for a group once all that it holds has been added. */
    void (*finish)(struct data_reader *self, const json_t *config,
                   const struct data_folder *folder);
};

/* Chooses the way for a package, by Kattis's own rules. */
const struct folder_scoring *kattis_choose_scoring(struct builder *builder,
                                                   const struct kattis_problem *problem);

/* DOMjudge reads the legacy keys, but scores by rules of its own. */
extern const struct folder_scoring scoring_of_domjudge;

/* Reads the legacy keys on_reject, range and grader_flags into `folder`. */
void kattis_read_grading(struct data_reader *self, const json_t *config,
                         struct data_folder *folder);

/* The keys of a folder's or a test's settings that are not about scores. */
#define FLAG_KEYS                                                                                  \
    "output_validator_flags output_validator_args input_validator_flags input_validator_args "     \
    "answer_validator_args args "
#define HARMLESS_KEYS                                                                              \
    "static_validator_args input_visualizer_args output_visualizer_args visualizer_args "          \
    "full_feedback "

/* Whether the current folder is data/sample/ or lies in it. */
static inline bool is_in_samples(const struct data_reader *self)
{
    return strncmp(self->path, "data/sample/", strlen("data/sample/")) == 0;
}

#endif
