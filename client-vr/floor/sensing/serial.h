// Serial devices. These calls may wait on USB, so they are kept off the thread that reads.
#pragma once

#include "common/base/error.h"

enum {
    SERIAL_MOST = 64,
    SERIAL_PATH_SIZE = 256
};

typedef struct {
    char paths[SERIAL_MOST][SERIAL_PATH_SIZE]; // with links resolved, and none twice
    int count;
} SerialList;

// Those now present that a `devices` setting names.
void serial_list(const char *devices, SerialList *list);

// Every serial port of this machine.
void serial_list_all(SerialList *list);

bool serial_list_has(const SerialList *list, const char *path);
void serial_list_add(SerialList *list, const char *path);

// Its maker's words for it, and its serial number. The caller frees the text.
char *serial_describe(const char *path);

typedef struct {
    char path[SERIAL_PATH_SIZE];
    struct sp_port *port; // NULL for a pseudo-terminal
    int descriptor;       // to poll
} Serial;

// Opens it for this program alone, set up for a sensor board.
bool serial_open(Serial *serial, const char *path, Error *error);
void serial_close(Serial *serial);

// Never waits. Returns how many bytes there were, or -1 if the device has failed.
int serial_read(const Serial *serial, void *bytes, int size);
