/* The address in the links that the operator hands out. */
#include "cli/admin/admin.h"
#include "cli/banner.h"
#include "lib/base/text.h"

#include <stdio.h>
#include <string.h>

/* A server that listens on every interface is reached at one of this machine's. */
static void name_a_host(store_site *site) {
    const char *host = strstr(site->url, "://0.0.0.0:");
    host = host ? host : strstr(site->url, "://[::]:");
    if (!host)
        return;
    char shared[64];
    char url[sizeof site->url];
    (void)snprintf(url, sizeof url, "%.*s://%s%s", (int)(host - site->url), site->url,
                   banner_find_shared_host(shared, sizeof shared) ? shared : "127.0.0.1",
                   strrchr(host, ':'));
    memcpy(site->url, url, sizeof url);
}

/* Never what a request has called the server: anyone could then have the keys sent to them. */
static store_site find_site(const admin_run *run) {
    store_site site = {.guessed = true};
    if (run->config.url[0]) {
        pz_text_copy(site.url, sizeof site.url, run->config.url);
        site.guessed = false;
    } else if (store_find_site(run->db, &site) != STORE_OK) {
        (void)snprintf(site.url, sizeof site.url, "http://%.200s", run->config.listen);
    }
    name_a_host(&site);
    return site;
}

void admin_print_link(const admin_run *run, const char *route, const store_key *key) {
    store_site site = find_site(run);
    size_t length = strlen(site.url);
    while (length > 0 && site.url[length - 1] == '/')
        site.url[--length] = '\0';
    char hex[2 * STORE_KEY_BYTES_MAX + 1];
    pz_hex_format(hex, key->bytes, key->length);
    printf("%s/%s%s\n", site.url, route, hex);
    if (site.guessed)
        cli_note("%s is a guess at the address that players open; set server.url to say which",
                 site.url);
}
