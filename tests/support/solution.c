/* Solutions as contestants write them, sharing no code with the program: solution [KIND] < test.
 * With no KIND it is right, and is the benchmark's oracle and baseline.  "brute" follows the
 * definition, for any size of number.  The other kinds each have one typical mistake. */
#include <ctype.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LIMIT = 1002001, WORD = 1 << 20 };

static const char *kind = "";
static char first[WORD], word[WORD];
static int answers[LIMIT + 2];

static bool is(const char *name)
{
    return strcmp(kind, name) == 0;
}

static long long number(void)
{
    long long value;
    if (scanf("%lld", &value) != 1) /* NOLINT(cert-err34-c): the usual way is the point */
        exit(EXIT_FAILURE);
    return value;
}

static void sieve(long long a)
{
    int limit = is("short-table") ? 1000001 : LIMIT, root = 1;
    bool squares_only = is("squares-only");
    while ((long long)root * root < a)
        root++;
    if (is("root-down") && (long long)root * root > a)
        root--;
    for (; root * root <= limit; root++)
        for (int multiple = root * root; multiple <= limit;
             multiple += squares_only ? limit : root * root)
            answers[multiple] = multiple;
    for (int x = limit; x > 0; x--)
        if (answers[x] == 0)
            answers[x] = answers[x + 1];
}

static long long brute(long long a, long long x)
{
    long long best = -1;
    for (long long root = 1; best < 0 || root * root < best; root++) {
        long long square = root * root,
                  multiple = square < a ? -1 : x + (square - x % square) % square;
        if (multiple > 0 && (best < 0 || multiple < best))
            best = multiple;
    }
    return best;
}

static void lucky(long long a)
{
    bool by_brute = is("brute");
    if (!by_brute)
        sieve(a);
    for (long long queries = number(); queries > 0; queries--) {
        long long x = number(), next = by_brute ? brute(a, x) : answers[x];
        if (next == x)
            puts("lucky");
        else
            printf("%lld\n", next);
    }
}

static void draw(void)
{
    long long k = number(), wins = 0;
    for (long long rounds = number(); rounds > 0 && scanf("%1048575s", word) == 1; rounds--) {
        size_t matched = 0;
        for (size_t i = 0; first[i] && word[matched]; i++)
            matched += first[i] == word[matched];
        wins += is("substring") ? strstr(first, word) != NULL : word[matched] == '\0';
    }
    printf("%lld %s\n", wins, (is("greater") ? wins > k : wins >= k) ? "LUCKY" : "UNLUCKY");
}

int main(int argc, char **argv)
{
    if (argc > 1)
        kind = argv[1];
    if (scanf("%1048575s", first) != 1)
        return EXIT_FAILURE;
    if (isdigit((unsigned char)first[0]))
        lucky(strtoll(first, NULL, 10));
    else
        draw();
    return EXIT_SUCCESS;
}
