// The filter behind a script, tried from C, as a fault in Lua might.
#include "server/script/jail.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include "tests/unit/support/expect.h"

static char outcome_of(long result) {
    return result >= 0 ? '+' : errno == EPERM ? '-' : '?';
}

static _Noreturn void try_calls(int output, int other) {
    if (!jail_enter(output, &(Error){0})) {
        _exit(1);
    }
    const char outcomes[] = {
        outcome_of(open("/dev/null", O_RDONLY)),
        outcome_of(socket(AF_INET, SOCK_STREAM, 0)),
        outcome_of(syscall(SYS_clone, SIGCHLD, 0, 0, 0, 0)),
        outcome_of(execl("/bin/true", "true", NULL)),
        outcome_of(kill(getpid(), 0)),
        outcome_of(write(other, "", 0)),
        outcome_of(write(output, "", 0)),
    };
    _exit(write(output, outcomes, sizeof outcomes) == sizeof outcomes ? 0 : 1);
}

TEST(a_jailed_process_can_only_write_its_result) {
    int ends[2];
    assert_int_equal(pipe(ends), 0);
    int other = dup(ends[1]);
    pid_t child = fork();
    if (child == 0) {
        try_calls(ends[1], other);
    }
    close(ends[1]);
    close(other);
    char outcomes[16] = {0};
    assert_true(read(ends[0], outcomes, sizeof outcomes - 1) >= 0);
    assert_string_equal(outcomes, "------+");
    int status;
    assert_int_equal(waitpid(child, &status, 0), child);
    assert_int_equal(status, 0);
    close(ends[0]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_jailed_process_can_only_write_its_result)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
