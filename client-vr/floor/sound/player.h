// A process that plays on one device. When a device or a JACK server goes away, PortAudio may hang
// or abort, and it can look for devices again only by closing them all. A process for each keeps
// that from the other devices and from the rest of the floor.
//
// It is this same program, so main() begins:
//
//     if (player_is_wanted(count, words)) {
//         return player_main();
//     }
#pragma once

#include "common/base/error.h"

#define PLAYER_ARGUMENT "--internal-player"

enum {
    // A socket. The player is sent a Wiring, and answers with an Error, which is ERROR_NONE once it
    // plays. It ends when the device stops, or the other end is shut.
    PLAYER_SOCKET = 0,
    PLAYER_DESK = 3,
};

bool player_is_wanted(int count, char *const words[]);
int player_main(void);
