#include "terminal/keys.h"

#include "terminal/signals.h"

#include <errno.h>
#include <poll.h>
#include <string.h>
#include <unistd.h>

static const char PASTE_START[] = "\033[200~", PASTE_END[] = "\033[201~";

enum {
    MARKER_LENGTH = sizeof PASTE_START - 1,
    MAX_GATHERED = 16 << 20, // the rest of a longer paste waits in the terminal
    PASTE_GAP_MS = 1000,     // how long a paste may stall before its first lines are given out
    BURST_GAP_MS = 20,       // without markers, only a pause ends a paste
    FOREVER = -1,
};

static size_t queued(const Keys *keys) {
    return keys->queue.length - keys->next;
}

static const char *front(const Keys *keys) {
    return buffer_text(&keys->queue) + keys->next;
}

// KEY_END stands for a time-out too.
static KeyStatus fill(Keys *keys, int milliseconds) {
    if (queued(keys) == 0) {
        buffer_clear(&keys->queue);
        keys->next = 0;
        keys->gathered = false;
    }
    struct pollfd sources[] = {{.fd = signals_descriptor(), .events = POLLIN},
                               {.fd = STDIN_FILENO, .events = POLLIN}};
    int ready = 0;
    do
        ready = poll(sources, COUNT_OF(sources), milliseconds);
    while (ready < 0 && errno == EINTR);
    if (ready <= 0)
        return KEY_END;
    if (sources[0].revents)
        return KEY_SIGNAL;
    char bytes[4096];
    const ssize_t count = read(STDIN_FILENO, bytes, sizeof bytes);
    if (count <= 0)
        return KEY_END;
    buffer_add_bytes(&keys->queue, bytes, (size_t)count);
    return keys->queue.failed ? KEY_END : KEY_READ;
}

// True also while the queue holds only the beginning of the marker.
static bool may_begin_with(const Keys *keys, const char *marker) {
    return memcmp(front(keys), marker, MIN(queued(keys), MARKER_LENGTH)) == 0;
}

static bool is_unwanted_in_paste(unsigned char byte) {
    return (byte < ' ' && byte != '\t' && byte != '\n' && byte != '\r') || byte == 0x7F;
}

// Skips what is not to be handed out. Returns whether a character then begins the queue.
static bool settle(Keys *keys) {
    while (queued(keys) > 0) {
        const bool starts = may_begin_with(keys, PASTE_START);
        if (starts || may_begin_with(keys, PASTE_END)) {
            if (queued(keys) < MARKER_LENGTH)
                return false;
            keys->next += MARKER_LENGTH;
            keys->in_paste = starts;
        } else if (keys->in_paste && is_unwanted_in_paste((unsigned char)*front(keys))) {
            keys->next++;
        } else {
            return true;
        }
    }
    return false;
}

// False if the character's last bytes are still to come.
static bool take_character(Keys *keys, wchar_t *key) {
    const size_t length = mbrtowc(key, front(keys), queued(keys), &(mbstate_t){0});
    if (length == (size_t)-2)
        return false;
    if (length == (size_t)-1)
        *key = 0xFFFD;
    keys->next += length == (size_t)-1 ? 1 : MAX(length, 1);
    if (*key == '\r') {
        *key = '\n';
        if (queued(keys) == 0 && keys->in_paste)
            fill(keys, PASTE_GAP_MS);
        if (*front(keys) == '\n')
            keys->next++;
    }
    return true;
}

static bool paste_end_is_queued(const Keys *keys) {
    return memmem(front(keys), queued(keys), PASTE_END, MARKER_LENGTH) != NULL;
}

// Takes in the rest of a paste that has begun.
static void gather(Keys *keys) {
    if (keys->gathered || !(keys->in_paste || queued(keys) > 0))
        return;
    while (queued(keys) < MAX_GATHERED && !(keys->in_paste && paste_end_is_queued(keys)) &&
           fill(keys, keys->in_paste ? PASTE_GAP_MS : BURST_GAP_MS) == KEY_READ) {
    }
    keys->gathered = true;
}

KeyStatus keys_next(Keys *keys, wchar_t *key) {
    KeyStatus status = KEY_READ;
    while (status == KEY_READ && !(settle(keys) && take_character(keys, key)))
        status = fill(keys, FOREVER);
    if (status == KEY_READ && *key == '\n')
        gather(keys);
    return status;
}

bool keys_pending(Keys *keys, int milliseconds) {
    while (!settle(keys))
        if (fill(keys, milliseconds) != KEY_READ)
            return keys->in_paste;
    return true;
}

void keys_discard(Keys *keys) {
    buffer_free(&keys->queue);
    *keys = (Keys){0};
}
