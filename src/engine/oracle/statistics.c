#include "engine/oracle/statistics.h"

enum {
    CERTAIN_QUERIES = 4,  /* right in one test, with both a word and a number among them */
    TELLING_SILENCE = 20, /* this many yeses are expected, and the answers have none */
};

void statistics_add_agreement(struct answer_statistics *statistics, struct agreement agreement,
                              uint64_t queries)
{
    uint64_t right = agreement.words + agreement.numbers;
    statistics->right.words += agreement.words;
    statistics->right.numbers += agreement.numbers;
    statistics->mostly_right += 2 * right > queries;
    statistics->is_certain |= agreement.words > 0 && agreement.numbers > 0 &&
                              right >= CERTAIN_QUERIES && 2 * right > queries;
}

/* A damaged input leaves its answer as it was, so an answer like a built-in problem's does not
 * count against. */
static void add_unanswerable(struct answer_statistics *statistics, struct shape shape,
                             const struct problem *problem)
{
    if (shape_unknown_words(shape, problem) == 0 && shape.numbers < shape.tokens) {
        statistics->resembling += shape.numbers > 0;
        return;
    }
    statistics->unrelated++;
    statistics->unrelated_tokens += shape.tokens;
}

static bool add_answered(struct answer_statistics *statistics, const struct problem *problem,
                         const struct reduced *input, struct shape shape, bool is_right)
{
    bool has_unknown_words = shape_unknown_words(shape, problem) > 0,
         is_as_long = shape.tokens == input->right_shape.tokens;
    bool is_alike = !has_unknown_words && (is_as_long || shape.numbers < shape.tokens);
    ++*(is_alike ? &statistics->alike : &statistics->unrelated);
    statistics->wrong += !is_right;
    statistics->has_unknown_words |= has_unknown_words;

    if (problem->is_distinctive && is_alike && is_as_long &&
        shape.numbers == input->right_shape.numbers)
        statistics->is_certain = is_right = true;
    if (!problem->answer) {
        statistics->queries++;
        statistics->right.words += is_right;
        statistics->mostly_right += is_right;
        return false;
    }
    statistics->queries += input->items > shape.tokens ? input->items : shape.tokens;
    statistics->due_yeses += input->right_shape.yeses;
    if (is_right)
        statistics_add_agreement(
            statistics, (struct agreement){input->hits, input->items - input->hits}, input->items);
    return !is_right && (is_as_long || shape.yeses > 0);
}

bool statistics_add_test(struct answer_statistics *statistics, const struct task *task,
                         const struct test *test, const struct problem *problem)
{
    const struct reading *input = task_reading(task, test->input),
                         *answer = task_reading(task, test->answer);
    if (!input || !(input->uses & USE_PARSE) || (input->fault && input->placeholder))
        return false;
    const struct problem *parsed_as = reading_problem(input);
    bool fits = !input->fault && parsed_as && (!problem || problem_behind(parsed_as) == problem);
    statistics->inputs++;
    statistics->fitting += fits;
    if (!answer || !(answer->uses & USE_ARCHIVED))
        return false;

    struct shape shape = reduced_of(answer)->shape;
    bool is_answered = fits && has_right_form(input);
    bool is_right = is_answered && comparison_accepts(&compare_tokens, &reduced_of(input)->right,
                                                      &reduced_of(answer)->archived, true);
    if (shape.tokens == 0 || shape.has_nul || answer->placeholder) {
        statistics->blank += !is_right;
        statistics->resembling +=
            shape.yeses + shape.noes > 0 && shape_unknown_words(shape, NULL) == 0;
    } else if (is_answered) {
        /* A form knows its first letter however late that comes. */
        statistics->says_yes |=
            shape.yeses > 0 ||
            (reduced_of(answer)->archived.spelling.first_letter | 0x20) == *parsed_as->yes;
        return add_answered(statistics, parsed_as, reduced_of(input), shape, is_right);
    } else {
        add_unanswerable(statistics, shape, fits ? parsed_as : NULL);
    }
    return false;
}

void statistics_merge(struct answer_statistics *statistics, const struct answer_statistics *other)
{
    statistics->inputs += other->inputs;
    statistics->fitting += other->fitting;
    statistics->alike += other->alike;
    statistics->unrelated += other->unrelated;
    statistics->blank += other->blank;
    statistics->resembling += other->resembling;
    statistics->wrong += other->wrong;
    statistics->mostly_right += other->mostly_right;
    statistics->due_yeses += other->due_yeses;
    statistics->queries += other->queries;
    statistics->unrelated_tokens += other->unrelated_tokens;
    statistics->right.words += other->right.words;
    statistics->right.numbers += other->right.numbers;
    statistics->says_yes |= other->says_yes;
    statistics->has_unknown_words |= other->has_unknown_words;
    statistics->is_certain |= other->is_certain;
}

static enum problem_match decide_by_inputs(const struct answer_statistics *statistics,
                                           const struct package *package)
{
    if (package->is_self_checking)
        return MATCH_FOREIGN;
    if (2 * statistics->fitting < statistics->inputs)
        return statistics->resembling > 0 ? MATCH_DOUBTFUL : MATCH_FOREIGN;
    /* An interactive problem's answers are often empty. */
    if (statistics->blank > 0 &&
        !(package->own_checker && strcmp(package->own_checker, "interactor") == 0))
        return MATCH_DOUBTFUL;
    if (package->own_checker)
        return MATCH_FOREIGN;
    return package->has_solution && statistics->inputs > 0 ? MATCH_DOUBTFUL : MATCH_BUILT_IN;
}

static bool is_mostly_right(const struct answer_statistics *statistics)
{
    uint64_t words = statistics->right.words, numbers = statistics->right.numbers,
             right = words + numbers;
    uint64_t queries =
        statistics->queries + (statistics->is_certain ? 0 : statistics->unrelated_tokens);
    /* One long ruined answer does not outweigh the tests beside it. */
    if (statistics->is_certain &&
        2 * statistics->mostly_right >= statistics->alike + statistics->unrelated)
        return true;
    if (2 * right + (words > 0 && numbers > 0) <= queries)
        return false;
    /* Where the built-in problem has numbers, a problem that answers yes or no has a word. */
    bool lacks_numbers = statistics->has_unknown_words && numbers == 0;
    return statistics->is_certain || (!lacks_numbers && right + (words > 0) >= 3);
}

enum problem_match statistics_decide(const struct answer_statistics *statistics,
                                     const struct package *package)
{
    if (statistics->alike + statistics->unrelated == 0)
        return decide_by_inputs(statistics, package);
    if (statistics->wrong + statistics->unrelated == 0 || is_mostly_right(statistics))
        return MATCH_BUILT_IN;
    bool never_says_yes = statistics->due_yeses >= TELLING_SILENCE && !statistics->says_yes;
    bool is_plainly_other =
        statistics->unrelated >= statistics->alike + statistics->resembling || never_says_yes;
    return is_plainly_other && !statistics->is_certain ? MATCH_FOREIGN : MATCH_DOUBTFUL;
}
