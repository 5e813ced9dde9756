#include "client-vr/floor/sound/outputs.h"

#include "client-vr/floor/sound/player.h"
#include "common/base/memory.h"
#include "common/base/text.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <pthread.h>
#include <signal.h>
#include <spawn.h>
#include <string.h>
#include <sys/eventfd.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

// The wait between tries doubles from the one to the other.
enum {
    FIRST_RETRY_MILLISECONDS = 500,
    LAST_RETRY_MILLISECONDS = 4000,
    STOP_MILLISECONDS = 3000,
};

typedef struct {
    Wiring wiring;
    pid_t pid;
    int socket;    // -1 while it has no player
    Error trouble; // ERROR_NONE while it plays
} Output;

struct Outputs {
    SoundSetup setup;
    int desk;
    Output *items;
    int count;
    int stopping; // readable once it is time to
    pthread_t keeper;
    pthread_mutex_t lock; // over each `trouble`, which only the keeper changes
};

static int spawn(const Outputs *outputs, int socket, pid_t *pid) {
    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    posix_spawn_file_actions_adddup2(&files, socket, PLAYER_SOCKET);
    posix_spawn_file_actions_adddup2(&files, outputs->desk, PLAYER_DESK);
    if (!outputs->setup.settings.verbose) {
        posix_spawn_file_actions_addopen(&files, STDERR_FILENO, "/dev/null", O_WRONLY, 0);
    }
    posix_spawn_file_actions_adddup2(&files, STDERR_FILENO, STDOUT_FILENO);
    posix_spawnattr_t attributes;
    sigset_t none;
    sigemptyset(&none);
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigmask(&attributes, &none);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK);
    char *words[] = {program_invocation_name, PLAYER_ARGUMENT, NULL};
    int status = posix_spawn(pid, "/proc/self/exe", &files, &attributes, words, environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&files);
    return status;
}

static void end_player(Output *output) {
    kill(output->pid, SIGKILL);
    while (waitpid(output->pid, NULL, 0) < 0 && errno == EINTR) {
    }
    close(output->socket);
    output->socket = -1;
}

static const char *name_of(const Output *output) {
    return *output->wiring.device ? output->wiring.device : "default";
}

static bool hear_answer(const Outputs *outputs, const Output *output, Error *error) {
    struct pollfd either[] = {{output->socket, POLLIN, 0}, {outputs->stopping, POLLIN, 0}};
    while (poll(either, COUNT_OF(either), -1) < 0 && errno == EINTR) {
    }
    if (!either[0].revents) {
        return fail(error, ERROR_CANCELLED, "the sound was closed");
    }
    if (recv(output->socket, error, sizeof *error, 0) != sizeof *error) {
        return fail(error, ERROR_UNAVAILABLE,
                    "the audio device \"%s\" does not answer; the setting verbose may show why",
                    name_of(output));
    }
    return error->code == ERROR_NONE;
}

static bool start_player(const Outputs *outputs, Output *output, Error *error) {
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends) != 0) {
        return fail(error, ERROR_UNAVAILABLE, "cannot start the audio: %s", strerror(errno));
    }
    int status = spawn(outputs, ends[1], &output->pid);
    close(ends[1]);
    if (status != 0) {
        close(ends[0]);
        return fail(error, ERROR_UNAVAILABLE, "cannot start the audio: %s", strerror(status));
    }
    output->socket = ends[0];
    send(output->socket, &output->wiring, sizeof output->wiring, MSG_NOSIGNAL);
    bool plays = hear_answer(outputs, output, error);
    // One that is still starting is left to end in good order, with the rest.
    if (!plays && error->code != ERROR_CANCELLED) {
        end_player(output);
    }
    return plays;
}

// Tells of a change, and of nothing twice.
static void note(Outputs *outputs, Output *output, const Error *trouble) {
    if (trouble->code == ERROR_CANCELLED || !strcmp(trouble->message, output->trouble.message)) {
        return;
    }
    pthread_mutex_lock(&outputs->lock);
    output->trouble = *trouble;
    pthread_mutex_unlock(&outputs->lock);
    if (outputs->setup.tell) {
        char *news = trouble->code == ERROR_NONE
                         ? text_format("the audio device \"%s\" is playing", name_of(output))
                         : text_format("no sound for now: %s", trouble->message);
        outputs->setup.tell(outputs->setup.context, news);
        free(news);
    }
}

// One at a time: PortAudio opens each device as it looks, and would find the others' busy.
static bool start_missing(Outputs *outputs) {
    bool all_play = true;
    for (Output *output = outputs->items; output < outputs->items + outputs->count; output++) {
        if (output->socket < 0) {
            Error trouble = {0};
            all_play &= start_player(outputs, output, &trouble);
            note(outputs, output, &trouble);
        }
    }
    return all_play;
}

// Waits for a player to end or the time to pass, in milliseconds or -1. False once stopping.
static bool watch_players(Outputs *outputs, int milliseconds) {
    struct pollfd *watched = memory_new(outputs->count + 1, sizeof *watched);
    for (int index = 0; index < outputs->count; index++) {
        watched[index] = (struct pollfd){outputs->items[index].socket, POLLIN, 0};
    }
    watched[outputs->count] = (struct pollfd){outputs->stopping, POLLIN, 0};
    poll(watched, outputs->count + 1, milliseconds);
    for (int index = 0; index < outputs->count; index++) {
        if (watched[index].revents) {
            Output *output = &outputs->items[index];
            Error trouble;
            error_set(&trouble, ERROR_UNAVAILABLE, "the audio device \"%s\" has stopped",
                      name_of(output));
            end_player(output);
            note(outputs, output, &trouble);
        }
    }
    bool goes_on = !watched[outputs->count].revents;
    free(watched);
    return goes_on;
}

static void *keep(void *context) {
    Outputs *outputs = context;
    int retry = FIRST_RETRY_MILLISECONDS;
    for (;;) {
        bool all_play = outputs_are_playing(outputs, &(Error){0});
        if (!watch_players(outputs, all_play ? -1 : retry)) {
            return NULL;
        }
        if (all_play) {
            retry = FIRST_RETRY_MILLISECONDS;
        } else if (!start_missing(outputs) && retry < LAST_RETRY_MILLISECONDS) {
            retry *= 2;
        }
    }
}

static void free_outputs(Outputs *outputs) {
    for (int index = 0; index < outputs->count; index++) {
        if (outputs->items[index].socket >= 0) {
            shutdown(outputs->items[index].socket, SHUT_WR);
        }
    }
    for (Output *output = outputs->items; output < outputs->items + outputs->count; output++) {
        if (output->socket >= 0) {
            struct pollfd ended = {output->socket, POLLRDHUP, 0};
            while (poll(&ended, 1, STOP_MILLISECONDS) < 0 && errno == EINTR) {
            }
            end_player(output);
        }
    }
    close(outputs->stopping);
    pthread_mutex_destroy(&outputs->lock);
    free(outputs->items);
    free(outputs);
}

Outputs *outputs_start(const SoundSetup *setup, const Wiring *wirings, int count, int desk,
                       Error *error) {
    Outputs *outputs = memory_new(1, sizeof *outputs);
    *outputs = (Outputs){
        .setup = *setup,
        .desk = desk,
        .items = memory_new(count, sizeof(Output)),
        .count = count,
        .stopping = eventfd(0, EFD_CLOEXEC),
    };
    int status = outputs->stopping < 0 ? errno : 0;
    pthread_mutex_init(&outputs->lock, NULL);
    for (int index = 0; index < count; index++) {
        outputs->items[index] = (Output){.wiring = wirings[index], .socket = -1};
    }
    if (status == 0) {
        start_missing(outputs);
        status = pthread_create(&outputs->keeper, NULL, keep, outputs);
    }
    if (status != 0) {
        error_set(error, ERROR_UNAVAILABLE, "cannot start the audio: %s", strerror(status));
        free_outputs(outputs);
        return NULL;
    }
    return outputs;
}

void outputs_stop(Outputs *outputs) {
    if (outputs) {
        eventfd_write(outputs->stopping, 1);
        pthread_join(outputs->keeper, NULL);
        free_outputs(outputs);
    }
}

bool outputs_are_playing(Outputs *outputs, Error *error) {
    bool all_play = true;
    pthread_mutex_lock(&outputs->lock);
    for (int index = 0; all_play && index < outputs->count; index++) {
        if (outputs->items[index].trouble.code != ERROR_NONE) {
            *error = outputs->items[index].trouble;
            all_play = false;
        }
    }
    pthread_mutex_unlock(&outputs->lock);
    return all_play;
}
