#include "run/sandbox/messages.h"

#include <string.h>
#include <sys/socket.h>

union control {
    struct cmsghdr header;
    char bytes[CMSG_SPACE(ORDER_FILES * sizeof(int))];
};

bool order_send(int socket, struct order *order, const int files[ORDER_FILES])
{
    union control control = {.bytes = {0}};
    size_t bytes = 0, length = offsetof(struct order, command) + order->command_bytes;
    order->sent = 0;
    for (unsigned i = 0; i < ORDER_FILES; i++) {
        if (files[i] < 0)
            continue;
        memcpy(control.bytes + CMSG_LEN(0) + bytes, &files[i], sizeof(int));
        bytes += sizeof(int);
        order->sent |= 1U << i;
    }
    control.header.cmsg_len = (socklen_t)CMSG_LEN(bytes);
    control.header.cmsg_level = SOL_SOCKET;
    control.header.cmsg_type = SCM_RIGHTS;
    struct msghdr message = {.msg_iov = &(struct iovec){order, length},
                             .msg_iovlen = 1,
                             .msg_control = &control,
                             .msg_controllen = (socklen_t)CMSG_SPACE(bytes)};
    return sendmsg(socket, &message, MSG_NOSIGNAL) == (ssize_t)length;
}

bool order_receive(int socket, struct order *order, int files[ORDER_FILES])
{
    union control control = {.bytes = {0}};
    struct msghdr message;
    ssize_t got;
    do { /* a stop may come after its command has ended */
        message = (struct msghdr){.msg_iov = &(struct iovec){order, sizeof *order},
                                  .msg_iovlen = 1,
                                  .msg_control = &control,
                                  .msg_controllen = sizeof control};
        got = recvmsg(socket, &message, MSG_CMSG_CLOEXEC);
    } while (got == 1);
    if (got < (ssize_t)offsetof(struct order, command) ||
        control.header.cmsg_len != CMSG_LEN((size_t)__builtin_popcount(order->sent) * sizeof(int)))
        return false;
    const char *next = control.bytes + CMSG_LEN(0);
    for (unsigned i = 0; i < ORDER_FILES; i++) {
        files[i] = -1;
        if (order->sent >> i & 1) {
            memcpy(&files[i], next, sizeof(int));
            next += sizeof(int);
        }
    }
    return true;
}
