/* A stand-in for vmcompute.dll. HNSCall hands its arguments, as NUL-ended UTF-16, to the stand-in machine
 * behind the Unix socket $STANDIN_HNS, which answers with a status and a UTF-16 reply. */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

#define SERVER_UNAVAILABLE ((int32_t)0x800706BA)
#define MOST_UNITS (1 << 19)

static void put(int fd, const uint16_t *text) {
    size_t units = 0;
    while (text[units++]) {}
    send(fd, text, units * 2, MSG_NOSIGNAL);
}

int32_t HNSCall(const uint16_t *method, const uint16_t *path, const uint16_t *request, uint16_t **response) {
    struct sockaddr_un address = {.sun_family = AF_UNIX};
    int32_t status = SERVER_UNAVAILABLE;
    int fd = socket(AF_UNIX, SOCK_STREAM, 0);

    *response = NULL;
    snprintf(address.sun_path, sizeof address.sun_path, "%s", getenv("STANDIN_HNS"));
    if (connect(fd, (struct sockaddr *)&address, sizeof address) == 0) {
        put(fd, method);
        put(fd, path);
        put(fd, request);
        shutdown(fd, SHUT_WR);
        recv(fd, &status, sizeof status, MSG_WAITALL);
        *response = calloc(MOST_UNITS + 1, 2);
        recv(fd, *response, MOST_UNITS * 2, MSG_WAITALL);
    }
    close(fd);
    return status;
}
