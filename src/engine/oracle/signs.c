#include "engine/oracle/signs.h"

enum {
    CERTAIN_QUERIES = 4,  /* right in one test, with both a word and a number among them */
    TELLING_SILENCE = 20, /* this many yeses are due, and not one is said */
};

void signs_add_agreement(struct signs *signs, struct agreement agreement, uint64_t queries)
{
    uint64_t right = agreement.words + agreement.numbers;
    signs->right.words += agreement.words;
    signs->right.numbers += agreement.numbers;
    signs->mostly_right += 2 * right > queries;
    signs->is_certain |= agreement.words > 0 && agreement.numbers > 0 && right >= CERTAIN_QUERIES &&
                         2 * right > queries;
}

/* A damaged input leaves its answer as it was, so an answer like ours does not count against. */
static void add_unanswerable(struct signs *signs, struct shape shape, const struct problem *problem)
{
    if (shape_strangers(shape, problem) == 0 && shape.numbers < shape.tokens) {
        signs->resembling += shape.numbers > 0;
        return;
    }
    signs->alien++;
    signs->alien_tokens += shape.tokens;
}

static bool add_answered(struct signs *signs, const struct problem *problem,
                         const struct reduced *input, struct shape shape, bool is_right)
{
    bool has_strangers = shape_strangers(shape, problem) > 0,
         is_as_long = shape.tokens == input->right_shape.tokens;
    bool is_alike = !has_strangers && (is_as_long || shape.numbers < shape.tokens);
    ++*(is_alike ? &signs->alike : &signs->alien);
    signs->wrong += !is_right;
    signs->has_strangers |= has_strangers;

    if (problem->is_distinctive && is_alike && is_as_long &&
        shape.numbers == input->right_shape.numbers)
        signs->is_certain = is_right = true;
    if (!problem->answer) {
        signs->queries++;
        signs->right.words += is_right;
        signs->mostly_right += is_right;
        return false;
    }
    signs->queries += input->items > shape.tokens ? input->items : shape.tokens;
    signs->due_yeses += input->right_shape.yeses;
    if (is_right)
        signs_add_agreement(signs, (struct agreement){input->hits, input->items - input->hits},
                            input->items);
    return !is_right && (is_as_long || shape.yeses > 0);
}

bool signs_add_test(struct signs *signs, const struct task *task, const struct test *test,
                    const struct problem *problem)
{
    const struct reading *input = task_reading(task, test->input),
                         *answer = task_reading(task, test->answer);
    if (!input || !(input->uses & USE_PARSE) || (input->fault && input->disguise))
        return false;
    const struct problem *parsed_as = reading_problem(input);
    bool fits = !input->fault && parsed_as && (!problem || problem_behind(parsed_as) == problem);
    signs->inputs++;
    signs->fitting += fits;
    if (!answer || !(answer->uses & USE_ARCHIVED))
        return false;

    struct shape shape = reduced_of(answer)->shape;
    bool is_answered = fits && has_right_form(input);
    bool is_right = is_answered && comparison_accepts(&compare_tokens, &reduced_of(input)->right,
                                                      &reduced_of(answer)->archived, true);
    if (shape.tokens == 0 || shape.has_nul || answer->disguise) {
        signs->blank += !is_right;
        signs->resembling += shape.yeses + shape.noes > 0 && shape_strangers(shape, NULL) == 0;
    } else if (is_answered) {
        /* A form knows its first letter however late that comes. */
        signs->says_yes |= shape.yeses > 0 || (reduced_of(answer)->archived.spelling.first_letter |
                                               0x20) == *parsed_as->yes;
        return add_answered(signs, parsed_as, reduced_of(input), shape, is_right);
    } else {
        add_unanswerable(signs, shape, fits ? parsed_as : NULL);
    }
    return false;
}

void signs_merge(struct signs *signs, const struct signs *other)
{
    signs->inputs += other->inputs;
    signs->fitting += other->fitting;
    signs->alike += other->alike;
    signs->alien += other->alien;
    signs->blank += other->blank;
    signs->resembling += other->resembling;
    signs->wrong += other->wrong;
    signs->mostly_right += other->mostly_right;
    signs->due_yeses += other->due_yeses;
    signs->queries += other->queries;
    signs->alien_tokens += other->alien_tokens;
    signs->right.words += other->right.words;
    signs->right.numbers += other->right.numbers;
    signs->says_yes |= other->says_yes;
    signs->has_strangers |= other->has_strangers;
    signs->is_certain |= other->is_certain;
}

static enum standing decide_by_inputs(const struct signs *signs, const struct package *package)
{
    if (package->is_self_checking)
        return STANDING_FOREIGN;
    if (2 * signs->fitting < signs->inputs)
        return signs->resembling > 0 ? STANDING_DOUBTFUL : STANDING_FOREIGN;
    /* An interactive problem's answers are often empty. */
    if (signs->blank > 0 &&
        !(package->own_checker && strcmp(package->own_checker, "interactor") == 0))
        return STANDING_DOUBTFUL;
    if (package->own_checker)
        return STANDING_FOREIGN;
    return package->has_solution && signs->inputs > 0 ? STANDING_DOUBTFUL : STANDING_OURS;
}

static bool is_mostly_right(const struct signs *signs)
{
    uint64_t words = signs->right.words, numbers = signs->right.numbers, right = words + numbers;
    uint64_t queries = signs->queries + (signs->is_certain ? 0 : signs->alien_tokens);
    /* One long answer that is ruined does not outweigh the tests beside it. */
    if (signs->is_certain && 2 * signs->mostly_right >= signs->alike + signs->alien)
        return true;
    if (2 * right + (words > 0 && numbers > 0) <= queries)
        return false;
    /* Where ours has numbers, a problem that answers yes or no has a word. */
    bool lacks_numbers = signs->has_strangers && numbers == 0;
    return signs->is_certain || (!lacks_numbers && right + (words > 0) >= 3);
}

enum standing signs_decide(const struct signs *signs, const struct package *package)
{
    if (signs->alike + signs->alien == 0)
        return decide_by_inputs(signs, package);
    if (signs->wrong + signs->alien == 0 || is_mostly_right(signs))
        return STANDING_OURS;
    bool never_says_yes = signs->due_yeses >= TELLING_SILENCE && !signs->says_yes;
    bool is_plainly_other = signs->alien >= signs->alike + signs->resembling || never_says_yes;
    return is_plainly_other && !signs->is_certain ? STANDING_FOREIGN : STANDING_DOUBTFUL;
}
