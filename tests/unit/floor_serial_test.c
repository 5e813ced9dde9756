// The way that real ports are opened and read: through libserialport itself. It takes only ports
// that the kernel lists and that have modem lines, so this program lends those two things to a
// pseudo-terminal, by standing in for the C library's functions.
#include "client-vr/floor/sensing/serial.h"
#include "tests/rigs/floor/plug.h"
#include "tests/rigs/floor/watch.h"
#include "tests/unit/support/expect.h"

#include <asm/termbits.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

static bool is_terminal_entry(const char *path) {
    const char *prefix = "/sys/class/tty/pts/";
    return strncmp(path, prefix, strlen(prefix)) == 0 && !strchr(path + strlen(prefix), '/');
}

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): the C library's are reserved.
ssize_t readlink(const char *path, char *target, size_t size) {
    return is_terminal_entry(path) ? snprintf(target, size, "../../devices/platform/serial")
                                   : readlinkat(AT_FDCWD, path, target, size);
}

int lstat(const char *path, struct stat *status) {
    return fstatat(AT_FDCWD, is_terminal_entry(path) ? "/proc/self" : path, status,
                   AT_SYMLINK_NOFOLLOW);
}

// What lstat() was, to a library that was built before glibc 2.33.
// NOLINTBEGIN(bugprone-reserved-identifier)
int __lxstat(int version, const char *path, struct stat *status);
int __lxstat(int version, const char *path, struct stat *status) {
    (void)version;
    return lstat(path, status);
}
// NOLINTEND(bugprone-reserved-identifier)

int ioctl(int descriptor, unsigned long request, ...) {
    va_list arguments;
    va_start(arguments, request);
    void *argument = va_arg(arguments, void *);
    va_end(arguments);
    if (request == TIOCMGET) {
        *(int *)argument = TIOCM_DTR | TIOCM_RTS;
    }
    bool is_modem = request == TIOCMGET || request == TIOCMBIS || request == TIOCMBIC;
    return is_modem ? 0 : (int)syscall(SYS_ioctl, descriptor, request, argument);
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)

static Watch watch;

TEST(a_port_is_set_up_for_a_board_and_claimed) {
    watch_prepare(&watch);
    Plug plug;
    plug_in(&plug, watch.folder, "tty", 0);
    Serial serial, second;
    Error error = {0};
    serial_open(&serial, ptsname(plug.terminal), &error);
    assert_string_equal(error.message, "");
    assert_non_null(serial.port);
    struct termios2 modes;
    assert_int_equal(ioctl(serial.descriptor, TCGETS2, &modes), 0);
    assert_int_equal(modes.c_ospeed, 500000);
    assert_int_equal(modes.c_cflag & (CSIZE | PARENB | CSTOPB | CRTSCTS), CS8);
    assert_false(serial_open(&second, serial.path, &error));
    assert_contains(error.message, "another program is using it");
    serial_close(&serial);
    plug_out(&plug);
    watch_close(&watch);
}

// Among them are the bytes that a terminal would take for XON, XOFF, a return or an interrupt.
TEST(every_reading_arrives_and_unplugging_is_noticed) {
    watch_prepare(&watch);
    Plug plug;
    plug_in(&plug, watch.folder, "tty", 0);
    watch_open(&watch);
    WATCH_UNTIL(&watch, (plug_send_frame(&plug), watch.sensed->live));
    for (int reading = 256; reading < 512; reading++) {
        for (int corner = 0; corner < CORNER_COUNT; corner++) {
            plug.readings[corner] = (uint16_t)reading;
        }
        WATCH_UNTIL(&watch, (plug_send_frame(&plug),
                             reading_for(watch.sensed->forces.corners[0][0]) == reading));
    }
    plug_out(&plug);
    WATCH_UNTIL(&watch, !watch.sensed->live);
    assert_contains(watch.notices, "board 0 is lost");
    watch_close(&watch);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_port_is_set_up_for_a_board_and_claimed),
        cmocka_unit_test(every_reading_arrives_and_unplugging_is_noticed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
