/* Only BAPCtools says which argument is the seed.  testlib makes its seed from all the arguments,
 * so one more will do.  Other generators mostly take it as their last number. */
#include "run/search/reseeding.h"

#include "base/memory.h"
#include "base/mix.h"
#include "base/path.h"
#include "base/words.h"
#include "run/evaluate/evaluate.h"
#include "run/steps/generation.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum {
    GENERATED_MIB = 16,
    GENERATOR_SECONDS = 10,
    /* A generator may never end if it is given sizes that do not go together. */
    RESIZED_SECONDS = 1,
};

/* Returns the digits that end a word such as 100 or -n=100, or NULL. */
static const char *number_in(const char *word)
{
    const char *digits = strchr(word, '=') ? strchr(word, '=') + 1 : word;
    return *digits && strspn(digits, "0123456789") == strlen(digits) && strlen(digits) < 19 ? digits
                                                                                            : NULL;
}

static void set_number(struct strings *words, size_t index, uint64_t value)
{
    char *old = words->items[index];
    words->items[index] = xformat("%.*s%" PRIu64, (int)(number_in(old) - old), old, value);
    free(old);
}

/* Returns the index of the argument that seems to be the seed, or the number of arguments.  A wrong
 * guess may give an input that breaks the statement, so a bold one needs a validator. */
static size_t find_seed(const struct strings *words, bool may_be_bold)
{
    size_t last = words->count;
    for (size_t i = 0; i < words->count; i++) {
        if (!number_in(words->items[i]))
            continue;
        if (strcasestr(words->items[i], "seed") ||
            (i > 0 && strcasestr(words->items[i - 1], "seed") && !number_in(words->items[i - 1])))
            return i;
        last = i;
    }
    return may_be_bold || words->count == 1 ? last : words->count;
}

/* Small inputs are quick to judge and to shrink, and have more coincidences. */
static void lower_numbers(struct strings *words, size_t seed, uint64_t *random)
{
    uint64_t most = 1 + mix_below(random, UINT64_C(2) << mix_below(random, 5));
    for (size_t i = 0; i < words->count; i++) {
        const char *digits = i == seed ? NULL : number_in(words->items[i]);
        if (digits && strtoull(digits, NULL, 10) > most)
            set_number(words, i, mix_below(random, 2) ? most : 1 + mix_below(random, most));
    }
}

/* Returns whether sizes may have been changed too. */
static bool vary_arguments(struct strings *words, const struct generation *generation,
                           bool has_validators, uint64_t *random)
{
    char seed[16];
    size_t place = words->count;
    snprintf(seed, sizeof seed, "%" PRIu32, generation->seed);
    if (!generation->arguments || !strstr(generation->arguments, SEED_PLACEHOLDER)) {
        if (mix_below(random, 3) > 0)
            place = find_seed(words, has_validators && mix_below(random, 2));
        if (place == words->count)
            strings_add(words, seed);
        else
            set_number(words, place,
                       mix_below(random, 2) ? generation->seed : generation->seed % 1000);
    }
    bool is_resized = has_validators && mix_below(random, 3) > 0;
    if (is_resized)
        lower_numbers(words, place, random);
    return is_resized;
}

bool reseeding_generate(struct trial *trial, const struct generator_call *call, uint64_t *random,
                        struct candidate *candidate)
{
    const struct search *search = trial->search;
    struct generation generation = *call->generation;
    struct strings words = {0};
    struct buffer line = {0}, texts[2] = {candidate->input, candidate->answer};
    generation.seed = (uint32_t)mix_below(random, INT32_MAX);
    words_split(generation.arguments ? generation.arguments : "", &words);
    bool is_resized = vary_arguments(&words, &generation, search->has_validators, random);
    struct bounds bounds = {.seconds = is_resized ? RESIZED_SECONDS : GENERATOR_SECONDS,
                            .output_bytes = (uint64_t)GENERATED_MIB << 20};
    for (size_t i = 0; i < words.count; i++)
        words_quote(&line, words.items[i]);
    buffer_append(&line, "", 1);
    generation.arguments = line.bytes;
    snprintf(candidate->command, sizeof candidate->command, "%.100s%.250s",
             path_base(call->generator->program->name), line.bytes);
    if (strstr(line.bytes, SEED_PLACEHOLDER))
        snprintf(strchr(candidate->command, '\0'), 40, " with the seed %" PRIu32, generation.seed);

    worker_switch(trial->worker, &call->generator->built, trial->deadline);
    bool ok = generation_try(trial->worker, call->generator, &generation, bounds, texts,
                             &candidate->has_answer, trial->error);
    candidate->input = texts[0];
    candidate->answer = texts[1];
    strings_free(&words);
    buffer_free(&line);
    /* Without a validator, only its size can show that the changed argument was no seed. */
    return ok &&
           (search->has_validators || candidate->input.length <= 2 * search->largest_bytes + 64);
}
