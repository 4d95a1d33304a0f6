#include <paizhuo/version.h>

const char *pz_version(void) {
    return PZ_VERSION;
}
