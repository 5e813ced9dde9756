#include "client-vr/floor/sensing/serial.h"

#include "client-vr/floor/firmware/frame.h"
#include "common/base/text.h"

#include <errno.h>
#include <fcntl.h>
#include <glob.h>
#include <libserialport.h>
#include <linux/serial.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/ioctl.h>
#include <termios.h>
#include <unistd.h>

bool serial_list_has(const SerialList *list, const char *path) {
    for (int i = 0; i < list->count; i++) {
        if (strcmp(list->paths[i], path) == 0) {
            return true;
        }
    }
    return false;
}

void serial_list_add(SerialList *list, const char *path) {
    if (list->count < SERIAL_MOST && !serial_list_has(list, path)) {
        snprintf(list->paths[list->count++], SERIAL_PATH_SIZE, "%s", path);
    }
}

static void add_ports(SerialList *list, bool only_usb) {
    struct sp_port **ports;
    if (sp_list_ports(&ports) != SP_OK) {
        return;
    }
    for (struct sp_port **port = ports; *port; port++) {
        if (!only_usb || sp_get_port_transport(*port) == SP_TRANSPORT_USB) {
            serial_list_add(list, sp_get_port_name(*port));
        }
    }
    sp_free_port_list(ports);
}

static void add_matches(SerialList *list, const char *pattern) {
    glob_t matches = {0};
    if (glob(pattern, 0, NULL, &matches) == 0) {
        for (size_t i = 0; i < matches.gl_pathc; i++) {
            char *path = realpath(matches.gl_pathv[i], NULL);
            if (path) {
                serial_list_add(list, path);
            }
            free(path);
        }
    }
    globfree(&matches);
}

void serial_list(const char *devices, SerialList *list) {
    list->count = 0;
    char *items = text_format("%s", devices[0] ? devices : "usb"), *rest;
    for (char *item = strtok_r(items, ",", &rest); item; item = strtok_r(NULL, ",", &rest)) {
        item += strspn(item, " \t");
        for (char *end = item + strlen(item); end > item && strchr(" \t", end[-1]); end--) {
            end[-1] = '\0';
        }
        if (strcasecmp(item, "usb") == 0) {
            add_ports(list, true);
        } else if (strcasecmp(item, "none") != 0) {
            add_matches(list, item);
        }
    }
    free(items);
}

void serial_list_all(SerialList *list) {
    list->count = 0;
    add_ports(list, false);
}

char *serial_describe(const char *path) {
    struct sp_port *port;
    if (sp_get_port_by_name(path, &port) != SP_OK) {
        return text_format("a virtual port");
    }
    const char *description = sp_get_port_description(port), *number = sp_get_port_usb_serial(port);
    char *text = text_format("%s%s%s", description ? description : "a serial port",
                             number ? ", serial number " : "", number ? number : "");
    text_make_printable(text);
    sp_free_port(port);
    return text;
}

// So that two programs do not each get half the bytes.
static bool claim(const Serial *serial) {
    return flock(serial->descriptor, LOCK_EX | LOCK_NB) == 0;
}

// An FTDI adapter otherwise holds bytes back for 16 ms. Other drivers refuse, and have no need.
static void ask_for_low_latency(int descriptor) {
    struct serial_struct details;
    if (ioctl(descriptor, TIOCGSERIAL, &details) == 0) {
        details.flags |= (int)ASYNC_LOW_LATENCY;
        ioctl(descriptor, TIOCSSERIAL, &details);
    }
}

// Leaves the reason in errno, where libserialport puts it only for SP_ERR_FAIL.
static bool went_well(enum sp_return result) {
    if (result != SP_OK && result != SP_ERR_FAIL) {
        errno = EOPNOTSUPP;
    }
    return result == SP_OK;
}

static bool open_port(Serial *serial) {
    struct sp_port *port = serial->port;
    bool is_ready =
        went_well(sp_open(port, SP_MODE_READ)) &&
        went_well(sp_get_port_handle(port, &serial->descriptor)) && claim(serial) &&
        went_well(sp_set_baudrate(port, FRAME_BAUD)) && went_well(sp_set_bits(port, 8)) &&
        went_well(sp_set_parity(port, SP_PARITY_NONE)) && went_well(sp_set_stopbits(port, 1)) &&
        went_well(sp_set_flowcontrol(port, SP_FLOWCONTROL_NONE)) &&
        went_well(sp_flush(port, SP_BUF_INPUT));
    if (is_ready) {
        fcntl(serial->descriptor, F_SETFD, FD_CLOEXEC);
        ask_for_low_latency(serial->descriptor);
    }
    return is_ready;
}

// libserialport takes only ports that the kernel lists. A pseudo-terminal, as a simulated board or
// a bridge from the network makes, is not one of those.
static bool open_terminal(Serial *serial) {
    serial->descriptor = open(serial->path, O_RDONLY | O_NOCTTY | O_NONBLOCK | O_CLOEXEC);
    struct termios modes;
    if (serial->descriptor < 0 || tcgetattr(serial->descriptor, &modes) != 0 || !claim(serial)) {
        return false;
    }
    cfmakeraw(&modes);
    cfsetspeed(&modes, B500000);
    return tcsetattr(serial->descriptor, TCSANOW, &modes) == 0 &&
           tcflush(serial->descriptor, TCIFLUSH) == 0;
}

static const char *explain(int failure) {
    switch (failure) {
    case EACCES:
        return "permission denied; add this user to the group dialout, and log in again";
    case EBUSY:
    case EWOULDBLOCK:
        return "another program is using it; stop that first";
    case EOPNOTSUPP:
        return "its driver cannot run at the sensor boards' speed, or with their settings";
    case ENOTTY:
        return "it is not a serial device";
    default:
        return strerror(failure);
    }
}

bool serial_open(Serial *serial, const char *path, Error *error) {
    *serial = (Serial){.descriptor = -1};
    snprintf(serial->path, sizeof serial->path, "%s", path);
    if (sp_get_port_by_name(path, &serial->port) != SP_OK) {
        serial->port = NULL;
    }
    if (serial->port ? open_port(serial) : open_terminal(serial)) {
        return true;
    }
    error_set(error, ERROR_UNAVAILABLE, "cannot open %s: %s", path, explain(errno));
    serial_close(serial);
    return false;
}

void serial_close(Serial *serial) {
    if (serial->port) {
        sp_close(serial->port);
        sp_free_port(serial->port);
    } else if (serial->descriptor >= 0) {
        close(serial->descriptor);
    }
    serial->port = NULL;
    serial->descriptor = -1;
}

int serial_read(const Serial *serial, void *bytes, int size) {
    if (serial->port) {
        int got = sp_nonblocking_read(serial->port, bytes, size);
        return got < 0 ? -1 : got;
    }
    int got = (int)read(serial->descriptor, bytes, size);
    return got < 0 && (errno == EAGAIN || errno == EINTR) ? 0 : got;
}
