#include "cli/banner.h"

#include <qrencode.h>
#include <string.h>
#include <unistd.h>
#include <uv.h>

enum { QUIET_ZONE = 2 };

static bool is_dark(const QRcode *code, int x, int y) {
    return x >= 0 && y >= 0 && x < code->width && y < code->width &&
           (code->data[y * code->width + x] & 1);
}

/* Two rows of modules to a line. The ink is the light modules, as on most terminals; on a real one
 * the colours are set, so that it scans under any theme. */
static void print_qr_code(const char *text) {
    static const char *const blocks[] = {"█", "▄", "▀", " "};
    QRcode *code = QRcode_encodeString8bit(text, 0, QR_ECLEVEL_L);
    if (!code)
        return;
    bool colours = isatty(STDOUT_FILENO);
    for (int y = -QUIET_ZONE; y < code->width + QUIET_ZONE; y += 2) {
        printf("  %s", colours ? "\033[97;40m" : "");
        for (int x = -QUIET_ZONE; x < code->width + QUIET_ZONE; x++)
            printf("%s", blocks[is_dark(code, x, y) + 2 * is_dark(code, x, y + 1)]);
        printf("%s\n", colours ? "\033[0m" : "");
    }
    QRcode_free(code);
}

/* Bridges of containers and virtual machines lead to no friend's phone. */
static bool is_virtual(const char *name) {
    static const char *const prefixes[] = {"docker", "br-", "veth", "virbr"};
    for (size_t i = 0; i < PZ_COUNT(prefixes); i++)
        if (strncmp(name, prefixes[i], strlen(prefixes[i])) == 0)
            return true;
    return false;
}

static bool is_shared(const uv_interface_address_t *interface) {
    return !interface->is_internal && interface->address.address4.sin_family == AF_INET &&
           !is_virtual(interface->name);
}

bool banner_find_shared_host(char *host, size_t size) {
    uv_interface_address_t *interfaces = NULL;
    int count = 0;
    bool found = false;
    if (uv_interface_addresses(&interfaces, &count) != 0)
        return false;
    for (int i = 0; i < count && !found; i++)
        found = is_shared(&interfaces[i]) &&
                uv_ip4_name(&interfaces[i].address.address4, host, size) == 0;
    uv_free_interface_addresses(interfaces, count);
    return found;
}

static void print_shared_addresses(const char *scheme, int port) {
    uv_interface_address_t *interfaces = NULL;
    int count = 0;
    char first[64] = "";
    if (uv_interface_addresses(&interfaces, &count) != 0)
        count = 0;
    for (int i = 0; i < count; i++) {
        const uv_interface_address_t *interface = &interfaces[i];
        if (!is_shared(interface))
            continue;
        char host[INET_ADDRSTRLEN];
        char url[sizeof first];
        uv_ip4_name(&interface->address.address4, host, sizeof host);
        (void)snprintf(url, sizeof url, "%s://%s:%d", scheme, host, port);
        printf("Friends on your network can open %s\n", url);
        if (!first[0])
            memcpy(first, url, sizeof first);
    }
    uv_free_interface_addresses(interfaces, count);
    if (first[0])
        print_qr_code(first);
    else
        printf("This machine is on no network, so there is no address to share.\n");
}

void banner_print(const listen_address *address, bool tls, bool lan) {
    const char *scheme = tls ? "https" : "http";
    const char *host = address->host;
    if (strcmp(host, "0.0.0.0") == 0)
        host = "127.0.0.1";
    else if (strcmp(host, "::") == 0)
        host = "::1";
    printf(strchr(host, ':') ? "paizhuo is serving at %s://[%s]:%d\n"
                             : "paizhuo is serving at %s://%s:%d\n",
           scheme, host, address->port);
    if (lan)
        print_shared_addresses(scheme, address->port);
    (void)fflush(stdout);
}
