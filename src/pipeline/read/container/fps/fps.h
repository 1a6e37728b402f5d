/* HUSTOJ's FPS, an XML file of problems, as a container.  Item 3 is listed as the folder 3/, with
 * NAME.in and NAME.out for each test, sample/1.in and so on, and last FPS_ITEM_NAME: a JSON object
 * of the item's other elements. */
#ifndef LUCKYPIPE_PIPELINE_READ_CONTAINER_FPS_FPS_H
#define LUCKYPIPE_PIPELINE_READ_CONTAINER_FPS_FPS_H

#include "base/sha256.h"
#include "pipeline/read/container/container.h"
#include "pipeline/read/container/fps/xml.h"

#include <jansson.h>
#include <stdbool.h>
#include <stddef.h>

/* Given the first bytes of a file: true if it is FPS, or XML whose root element comes later. */
bool fps_may_start(const char *head, size_t length);

/* Reads the file again, and adds a struct fps_place to `places` for each member. */
bool fps_find_places(struct container *container, struct vector *places, struct error *error);

/* Turns the elements of FPS into a queue of events: the start, the bytes and the end of each
 * member. */

enum fps_event_kind { FPS_OPEN, FPS_TEXT, FPS_CLOSE };

/* In the queue, an event is followed by its bytes: a name with its NUL, or text. */
struct fps_event {
    enum fps_event_kind kind;
    size_t length;
};

/* Where the element that a member came from lies in the XML, in bytes. */
struct fps_place {
    uint64_t start, content, content_end, end; /* in <x/>, the last three are equal */
    bool is_named;
};

struct fps_items {
    struct xml_reader xml;
    struct buffer queue;   /* the reader empties it */
    size_t last_text;      /* the offset of the last event, plus one, if that is text */
    struct vector *places; /* if set, gets the place of each member */
    bool is_other_xml;     /* the root is not <fps> */
    /* For diff: an item's settings get a digest of each element that they do not hold in full. */
    bool adds_digests;
    bool lists_others; /* for convert: they get FPS_OTHERS_KEY */
    /* Of the current element in an item or, between items, of everything else. */
    struct sha256 markup;

    /* The current item. */
    uint64_t number;
    bool in_item;
    json_t *settings;
    uint64_t counts[2][2]; /* indexed by [is a sample][is an answer] */
    char input_name[256];  /* of the last test */

    /* The current element in it. */
    bool in_element;
    const struct fps_element *element; /* NULL if the element is not used */
    struct buffer text;                /* its text, unless it is a test's */
    char language[24];                 /* for source code: a space and the language */
    bool is_too_long;
    bool is_incomplete; /* the settings will lack part of the element */
    char name[40];
    struct fps_place place;
};

/* Prepares `items` for a new file.  Free it with fps_items_free. */
void fps_items_start(struct fps_items *items);

#endif
