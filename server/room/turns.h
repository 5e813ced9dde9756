// A queue that shares out time fairly: first among links (tokens), and then among the people who
// use one link, so that posing as many people gains nothing. Each person's items keep their order.
// A zeroed Turns is empty. It takes no lock.
#pragma once

#include "server/store/log.h"

#include <sys/queue.h>

typedef struct Share Share;

typedef struct {
    LIST_HEAD(, Share) shares;
    double clock; // what one who had always been waiting would have spent by now
} Circle;

typedef struct {
    Circle links;
    int most_at_once; // items of one link that may be taken and not finished; 0 for any number
} Turns;

void turns_add(Turns *turns, const Author *author, void *item);

// The item of whoever has spent least; NULL if none may be taken. Only the second removes it.
void *turns_peek(const Turns *turns);
void *turns_take(Turns *turns);

// Owed for each item taken. The cost is above 0, in any one unit.
void turns_finish(Turns *turns, const Author *author, double cost);

// Whether `fits` is true of any item that is waiting. It is asked of no more after that one.
bool turns_any(const Turns *turns, bool (*fits)(void *item, const void *context),
               const void *context);
