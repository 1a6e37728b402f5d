/* The part of scheme.h that takes a scheme from a dataset. */
#include "base/array.h"
#include "base/path.h"
#include "base/system.h"
#include "package/builder.h"
#include "package/scheme.h"

#include <stdlib.h>
#include <strings.h>

struct schemer {
    struct scheme *scheme;
    const struct dataset *dataset;
    const struct package *package;
    uint32_t *groups; /* the scheme's, plus one, by the package's */
    uint32_t last;    /* of the last case that was no sample, plus one */
    bool finds_samples_by_name;
};

/* Group 0 holds the samples. */
enum { SAMPLES = 0 };

static bool is_named_as_sample(const char *name)
{
    static const char *const words[] = {"sample", "example"};
    const char *file = path_base(name), *folder = file > name ? file - 1 : file;
    while (folder > name && folder[-1] != '/')
        folder--;
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        size_t length = strlen(words[i]);
        if (strncasecmp(file, words[i], length) == 0 &&
            file[length + strspn(file + length, "0123456789_-")] == '.')
            return true;
        if (strncasecmp(folder, words[i], length) == 0 &&
            folder[length + (folder[length] == 's')] == '/')
            return true;
    }
    return false;
}

static const char *name_of(const struct dataset *dataset, const struct listing *listing)
{
    return dataset_test(dataset, listing->test)->input->name;
}

static bool is_sample(const struct schemer *self, const struct listing *listing)
{
    const struct group *group =
        listing->group == NO_GROUP ? NULL : dataset_group(self->dataset, listing->group);
    if (group && group->is_sample)
        return true;
    bool is_worthless = listing->points == 0 && (!group || group->points == 0);
    return self->finds_samples_by_name && is_worthless &&
           is_named_as_sample(name_of(self->dataset, listing));
}

/* Kattis gives all the tests of a folder the same points, so a sum of unequal ones is written as
 * folders part1, part2 and so on.  Gives the name of the group that such a folder is part of. */
static const char *whole_of(const struct group *group, char whole[NAME_BYTES])
{
    const char *last = path_base(group->name);
    bool is_part = group->scoring == SCORING_SUM && strncmp(last, "part", 4) == 0 && last[4] &&
                   !last[4 + strspn(last + 4, "0123456789")];
    if (!is_part)
        return group->name;
    name_tidy(name_folder(group->name, whole));
    return *whole ? whole : NULL;
}

static bool continues_last(const struct schemer *self, const char *name)
{
    const struct scheme_group *last =
        self->last > 0 ? scheme_group(self->scheme, self->last - 1) : NULL;
    if (!last || last->scoring != SCORING_SUM)
        return false;
    return name && last->name ? strcmp(name, last->name) == 0 : name == last->name;
}

/* Sets self->last. */
static bool find_group(struct schemer *self, uint32_t index)
{
    struct scheme_group group = {.scoring = SCORING_SUM};
    char whole[NAME_BYTES];
    uint32_t unlisted = 0, *known = index == NO_GROUP
                                        ? &unlisted
                                        : &self->groups[index - self->package->groups.first];
    if (index != NO_GROUP) {
        const struct group *own = dataset_group(self->dataset, index);
        group = (struct scheme_group){.name = whole_of(own, whole),
                                      .needs = own->needs,
                                      .points = own->points,
                                      .scoring = own->scoring};
    }
    if (*known == 0 && group.scoring == SCORING_SUM && continues_last(self, group.name))
        *known = self->last;
    if (*known == 0 && !scheme_add_group(self->scheme, group))
        return false;
    self->last = *known = *known > 0 ? *known : (uint32_t)self->scheme->groups.count;
    return true;
}

static bool add_listing(struct schemer *self, const struct listing *listing)
{
    struct scheme_case item = {listing->test, SAMPLES, 0, listing->limits};
    if (!is_sample(self, listing)) {
        if (!find_group(self, listing->group))
            return false;
        item.group = self->last - 1;
        item.points = listing->points;
    }
    return scheme_add_case(self->scheme, item);
}

struct named_listing {
    const char *name;
    struct listing listing;
};

static int naturally(const void *left, const void *right)
{
    const struct named_listing *a = left, *b = right;
    int order = system_compare_naturally(a->name, b->name);
    return order != 0 ? order
                      : (a->listing.test > b->listing.test) - (a->listing.test < b->listing.test);
}

static bool gather(const struct dataset *dataset, const struct package *package,
                   struct test_filter filter, struct vector *all)
{
    struct span span = package->format ? package->listings : package->tests;
    for (size_t i = span.first; i < span.end; i++) {
        struct listing listing = package->format
                                     ? *dataset_listing(dataset, i)
                                     : (struct listing){.test = (uint32_t)i, .group = NO_GROUP};
        if (!dataset_test(dataset, listing.test)->input ||
            (filter.takes && !filter.takes(filter.context, listing.test)))
            continue;
        if (!vector_add(all, &(struct named_listing){name_of(dataset, &listing), listing},
                        sizeof(struct named_listing)))
            return false;
    }
    if (!package->format && all->count > 0)
        qsort(all->items, all->count, sizeof(struct named_listing), naturally);
    return true;
}

/* One subtask that is summed says no more than its tests do. */
static void drop_lone_name(struct scheme *scheme)
{
    size_t first = scheme->groups.count > 0 && scheme_group(scheme, 0)->is_sample;
    if (scheme->groups.count == first + 1 && scheme_group(scheme, first)->scoring == SCORING_SUM)
        scheme_group(scheme, first)->name = NULL;
}

bool scheme_of_package(struct scheme *scheme, const struct dataset *dataset,
                       const struct package *package, struct test_filter filter)
{
    struct schemer self = {
        .scheme = scheme,
        .dataset = dataset,
        .package = package,
        .groups = calloc(package->groups.end - package->groups.first + 1, sizeof(uint32_t))};
    struct vector all = {0};
    bool ok = self.groups && gather(dataset, package, filter, &all) &&
              scheme_add_group(scheme, (struct scheme_group){.name = "sample", .is_sample = true});
    const struct named_listing *listings = all.items;
    for (size_t i = 0; i < all.count; i++)
        self.finds_samples_by_name |= !is_named_as_sample(listings[i].name);
    self.finds_samples_by_name &= !package->format || !package->format->marks_samples;
    for (size_t i = 0; ok && i < all.count; i++)
        ok = add_listing(&self, &listings[i].listing);
    free(self.groups);
    vector_free(&all);
    ok = ok && scheme_settle(scheme);
    if (ok)
        drop_lone_name(scheme);
    return ok;
}
