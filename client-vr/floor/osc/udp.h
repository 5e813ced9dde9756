// Datagram sockets that never wait. An address is PORT, which is on loopback, or HOST:PORT.
#pragma once

#include "common/base/error.h"

// An empty address gives -1, and success. `purpose` is for the error: "OSC".
bool udp_listen(const char *address, const char *purpose, int *descriptor, Error *error);
bool udp_connect(const char *address, const char *purpose, int *descriptor, Error *error);
