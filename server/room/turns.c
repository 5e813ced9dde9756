#include "server/room/turns.h"

#include "common/base/memory.h"

#include <math.h>

typedef struct Ticket {
    void *item;
    STAILQ_ENTRY(Ticket) next;
} Ticket;

// Of a link or of a person. One that is idle is kept while it is ahead of the clock, or else those
// who send one costly item at a time would never pay.
struct Share {
    Digest key;
    double spent;
    int waiting, taken;
    Circle people;                 // of a link
    STAILQ_HEAD(, Ticket) tickets; // of a person
    LIST_ENTRY(Share) next;
};

static Share *share_of(Circle *circle, const Digest *key) {
    Share *share;
    LIST_FOREACH(share, &circle->shares, next) {
        if (digest_equal(&share->key, key)) {
            return share;
        }
    }
    share = memory_new(1, sizeof *share);
    share->key = *key;
    share->spent = circle->clock;
    STAILQ_INIT(&share->tickets);
    LIST_INSERT_HEAD(&circle->shares, share, next);
    return share;
}

void turns_add(Turns *turns, const Author *author, void *item) {
    Share *link = share_of(&turns->links, &author->link);
    Share *person = share_of(&link->people, &author->identity);
    Ticket *ticket = memory_new(1, sizeof *ticket);
    ticket->item = item;
    STAILQ_INSERT_TAIL(&person->tickets, ticket, next);
    link->waiting++;
    person->waiting++;
}

// Of equals it gives the one that came first, which is the later in the list.
static Share *most_deserving(const Circle *circle, int most_at_once) {
    Share *best = NULL;
    Share *share;
    LIST_FOREACH(share, &circle->shares, next) {
        bool is_ready = share->waiting > 0 && (most_at_once == 0 || share->taken < most_at_once);
        if (is_ready && (!best || share->spent <= best->spent)) {
            best = share;
        }
    }
    return best;
}

void *turns_peek(const Turns *turns) {
    const Share *link = most_deserving(&turns->links, turns->most_at_once);
    const Share *person = link ? most_deserving(&link->people, 0) : NULL;
    return person ? STAILQ_FIRST(&person->tickets)->item : NULL;
}

void *turns_take(Turns *turns) {
    Share *link = most_deserving(&turns->links, turns->most_at_once);
    Share *person = link ? most_deserving(&link->people, 0) : NULL;
    if (!person) {
        return NULL;
    }
    link->waiting--;
    link->taken++;
    person->waiting--;
    person->taken++;
    Ticket *ticket = STAILQ_FIRST(&person->tickets);
    STAILQ_REMOVE_HEAD(&person->tickets, next);
    void *item = ticket->item;
    free(ticket);
    return item;
}

static bool is_active(const Share *share) {
    return share->waiting + share->taken > 0;
}

// With nobody left to be fair to, every debt is forgiven, and so an idle queue holds no memory.
static void forget_settled(Circle *circle) {
    double least = INFINITY;
    Share *share;
    LIST_FOREACH(share, &circle->shares, next) {
        least = is_active(share) ? fmin(least, share->spent) : least;
    }
    circle->clock = fmax(circle->clock, least);
    share = LIST_FIRST(&circle->shares);
    for (Share *next; share; share = next) {
        next = LIST_NEXT(share, next);
        if (!is_active(share) && share->spent <= circle->clock) {
            LIST_REMOVE(share, next);
            free(share);
        }
    }
    if (isinf(least)) {
        circle->clock = 0;
    }
}

static void charge(Circle *circle, Share *payer, double cost) {
    int active_count = 1;
    const Share *share;
    LIST_FOREACH(share, &circle->shares, next) {
        active_count += share != payer && is_active(share);
    }
    circle->clock += cost / active_count;
    payer->spent += cost;
    payer->taken--;
    forget_settled(circle);
}

void turns_finish(Turns *turns, const Author *author, double cost) {
    Share *link = share_of(&turns->links, &author->link);
    charge(&link->people, share_of(&link->people, &author->identity), cost);
    charge(&turns->links, link, cost);
}

bool turns_any(const Turns *turns, bool (*fits)(void *item, const void *context),
               const void *context) {
    const Share *link, *person;
    const Ticket *ticket;
    LIST_FOREACH(link, &turns->links.shares, next) {
        LIST_FOREACH(person, &link->people.shares, next) {
            STAILQ_FOREACH(ticket, &person->tickets, next) {
                if (fits(ticket->item, context)) {
                    return true;
                }
            }
        }
    }
    return false;
}
