#include "load.h"

#include "lib/base/text.h"

#include <arpa/inet.h>
#include <errno.h>
#include <fcntl.h>
#include <netinet/tcp.h>
#include <openssl/err.h>
#include <openssl/ssl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/epoll.h>
#include <unistd.h>

enum { READ_BYTES = 65536, MAX_SEND_BYTES = 1024, CONNECT_SECONDS = 30 };

bool endpoint_parse(const char *url, endpoint *parsed) {
    char scheme[6];
    char host[16];
    char port[6];
    int path_at = 0;
    int64_t number = 0;
    *parsed = (endpoint){.address.sin_family = AF_INET};
    if (sscanf(url, "%5[a-z]://%15[^:]:%5[0-9]%n", scheme, host, port, &path_at) != 3 ||
        !pz_parse_int(port, 1, UINT16_MAX, &number))
        return false;
    const char *address = strcmp(host, "localhost") == 0 ? "127.0.0.1" : host;
    parsed->tls = strcmp(scheme, "https") == 0;
    parsed->address.sin_port = htons((uint16_t)number);
    pz_text_copy(parsed->path, sizeof parsed->path, url + path_at);
    return inet_pton(AF_INET, address, &parsed->address.sin_addr) == 1 &&
           ntohl(parsed->address.sin_addr.s_addr) >> 24 == IN_LOOPBACKNET;
}

bool find_string(const char *json, const char *key, char *text, size_t size) {
    char pattern[32];
    int length = snprintf(pattern, sizeof pattern, "\"%s\":\"", key);
    const char *found = strstr(json, pattern);
    if (found)
        (void)snprintf(text, size, "%.*s", (int)strcspn(found + length, "\""), found + length);
    return found != NULL;
}

void link_close(member *self) {
    SSL_free(self->tls);
    if (self->fd >= 0)
        close(self->fd);
    self->fd = -1;
    self->tls = NULL;
    self->is_websocket = false;
    pz_buffer_clear(&self->input);
    table_lost_move(self);
}

static void drop(member *self) {
    self->table->run->counts.drops++;
    link_close(self);
}

/* The certificate is not checked: the server is on this machine. */
static bool start_tls(member *self) {
    static SSL_CTX *context;
    if (!context)
        context = SSL_CTX_new(TLS_client_method());
    self->tls = SSL_new(context);
    return self->tls && SSL_set_fd(self->tls, self->fd) == 1 && SSL_connect(self->tls) == 1;
}

/* It blocks, which on loopback takes no longer than the server's accept. */
static bool connect_if_needed(member *self) {
    const load *run = self->table->run;
    if (self->fd >= 0)
        return true;
    self->fd = socket(AF_INET, SOCK_STREAM, 0);
    if (self->fd < 0)
        give_up("cannot open a socket: %s", strerror(errno));
    int on = 1;
    struct timeval patience = {.tv_sec = CONNECT_SECONDS};
    setsockopt(self->fd, IPPROTO_TCP, TCP_NODELAY, &on, sizeof on);
    setsockopt(self->fd, IPPROTO_IP, IP_BIND_ADDRESS_NO_PORT, &on, sizeof on);
    setsockopt(self->fd, SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience);
    setsockopt(self->fd, SOL_SOCKET, SO_SNDTIMEO, &patience, sizeof patience);
    if (run->source.sin_family &&
        bind(self->fd, (const struct sockaddr *)&run->source, sizeof run->source) != 0)
        give_up("cannot use the source address: %s", strerror(errno));
    const struct sockaddr_in *to = &self->at.address;
    struct epoll_event interest = {.events = EPOLLIN, .data.ptr = self};
    if (connect(self->fd, (const struct sockaddr *)to, sizeof *to) == 0 &&
        (!self->at.tls || start_tls(self)) && fcntl(self->fd, F_SETFL, O_NONBLOCK) == 0 &&
        epoll_ctl(run->epoll, EPOLL_CTL_ADD, self->fd, &interest) == 0)
        return true;
    drop(self);
    return false;
}

/* Messages are small and each waits for an answer, so the kernel takes all of one or has failed. */
static void write_all(member *self, const char *bytes, size_t length) {
    if (self->fd < 0)
        return;
    ssize_t count = self->tls ? SSL_write(self->tls, bytes, (int)length)
                              : send(self->fd, bytes, length, MSG_NOSIGNAL);
    if (count != (ssize_t)length)
        drop(self);
}

static void send_request(member *self, const char *method, const char *path, const char *headers,
                         const char *body) {
    if (!connect_if_needed(self))
        return;
    pz_buffer text = {.limit = 4096};
    pz_buffer_printf(&text, "%s %s HTTP/1.1\r\nHost: 127.0.0.1:%d\r\n%s", method, path,
                     ntohs(self->at.address.sin_port), headers);
    if (self->token[0])
        pz_buffer_printf(&text, "Authorization: Bearer %s\r\n", self->token);
    if (body)
        pz_buffer_printf(&text, "Content-Length: %zu\r\n", strlen(body));
    pz_buffer_printf(&text, "\r\n%s", body ? body : "");
    write_all(self, text.data, text.length);
    pz_buffer_free(&text);
}

void link_post(member *self, const char *path, const char *body, answer_handler *on_answer) {
    self->on_answer = on_answer;
    send_request(self, "POST", path, "Content-Type: application/json\r\n", body);
}

static void on_upgraded(member *self, int status, const char *body) {
    if (status != 101) {
        (void)fprintf(stderr, "load: the upgrade was answered with %d %s\n", status, body);
        drop(self);
        return;
    }
    self->is_websocket = true;
    self->table->run->speech->opened(self);
}

void link_upgrade(member *self, const char *path) {
    self->on_answer = on_upgraded;
    send_request(self, "GET", path,
                 "Connection: Upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Version: 13\r\n"
                 "Sec-WebSocket-Key: cGFpemh1byBsb2FkIGtleQ==\r\n",
                 NULL);
}

void link_send(member *self, ws_opcode opcode, const char *bytes, size_t length) {
    uint8_t frame[WS_MAX_HEADER_BYTES + 4 + MAX_SEND_BYTES];
    uint8_t *mask = frame + ws_encode_header(frame, opcode, length);
    uint64_t random = pz_rng_next(&self->table->run->rng);
    frame[1] |= 0x80;
    memcpy(mask, &random, 4);
    for (size_t i = 0; i < length; i++)
        mask[4 + i] = (uint8_t)bytes[i] ^ mask[i % 4];
    write_all(self, (const char *)frame, (size_t)(mask - frame) + 4 + length);
}

void link_send_text(member *self, const char *format, ...) {
    char text[MAX_SEND_BYTES];
    va_list args;
    va_start(args, format);
    (void)vsnprintf(text, sizeof text, format, args);
    va_end(args);
    link_send(self, WS_TEXT, text, strlen(text));
}

/* These two act on one whole answer or frame, and return its size; 0 if more must come. A chunked
 * body is passed on with its chunk sizes, which a search for a key does not mind. */
static size_t take_answer(member *self, char *bytes, size_t length) {
    char *body = strstr(bytes, "\r\n\r\n");
    if (!body)
        return 0;
    const char *declared = strcasestr(bytes, "\nContent-Length:");
    const char *chunked = strcasestr(bytes, "\nTransfer-Encoding:");
    body += 4;
    size_t size = (size_t)(body - bytes);
    if (declared && declared < body)
        size += strtoul(strchr(declared, ':') + 1, NULL, 10);
    else if (chunked && chunked < body)
        size = strstr(body, "0\r\n\r\n") ? length : SIZE_MAX;
    if (size > length)
        return 0;
    self->on_answer(self, (int)strtol(bytes + strlen("HTTP/1.1"), NULL, 10), body);
    return size;
}

static size_t take_frame(member *self, char *bytes, size_t length) {
    const uint8_t *head = (const uint8_t *)bytes;
    if (length < 2)
        return 0;
    size_t header_size = head[1] < 126 ? 2 : (head[1] == 126 ? 4 : 10);
    size_t size = header_size == 2 ? head[1] : 0;
    if (length < header_size)
        return 0;
    for (size_t i = 2; i < header_size; i++)
        size = size << 8 | head[i];
    if (length - header_size < size)
        return 0;

    char *payload = bytes + header_size;
    char following = payload[size];
    payload[size] = '\0';
    unsigned opcode = head[0] & 0x0F;
    if (opcode == WS_PING && size <= WS_MAX_CONTROL_BYTES)
        link_send(self, WS_PONG, payload, size);
    else if (opcode == WS_CLOSE)
        drop(self);
    else if (size > 0)
        self->table->run->speech->received(self, payload, size);
    payload[size] = following;
    return header_size + size;
}

/* 0 if there is nothing yet, and negative if the connection has ended. */
static ssize_t read_some(member *self, char *bytes) {
    if (self->tls) {
        int count = SSL_read(self->tls, bytes, READ_BYTES);
        if (count > 0 || SSL_get_error(self->tls, count) == SSL_ERROR_WANT_READ)
            return count > 0 ? count : 0;
        ERR_clear_error();
        return -1;
    }
    ssize_t count = recv(self->fd, bytes, READ_BYTES, 0);
    if (count < 0 && errno == EAGAIN)
        return 0;
    return count > 0 ? count : -1;
}

void link_read(member *self) {
    static char bytes[4 * READ_BYTES];
    if (self->fd < 0)
        return;
    size_t length = self->input.length;
    ssize_t count = length < sizeof bytes - READ_BYTES ? read_some(self, bytes + length) : -1;
    if (count < 0) {
        drop(self);
        return;
    }
    if (length > 0)
        memcpy(bytes, self->input.data, length);
    pz_buffer_clear(&self->input);
    self->table->run->counts.bytes += (size_t)count;
    length += (size_t)count;
    bytes[length] = '\0';

    size_t used = 0;
    for (size_t taken = 1; taken > 0 && used < length && self->fd >= 0; used += taken)
        taken = (self->is_websocket ? take_frame : take_answer)(self, bytes + used, length - used);
    if (self->fd >= 0 && used < length)
        pz_buffer_append(&self->input, bytes + used, length - used);
}
