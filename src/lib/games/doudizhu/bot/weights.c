/* Puts weights.bin into the library. The assembler does it, so the build needs no other tool. */
#include "lib/games/doudizhu/bot/model.h"

#if __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__
#error "the weights are little-endian"
#endif

#ifndef PAIZHUO_WEIGHTS
#define PAIZHUO_WEIGHTS "src/lib/games/doudizhu/bot/weights.bin"
#endif

#if defined(__APPLE__)
__asm__(".const\n"
        ".globl _pz_ddz_model\n"
        ".private_extern _pz_ddz_model\n"
        ".balign 64\n"
        "_pz_ddz_model: .incbin \"" PAIZHUO_WEIGHTS "\"\n"
        ".text\n");
#else
__asm__(".pushsection .rodata\n"
        ".globl pz_ddz_model\n"
        ".hidden pz_ddz_model\n"
        ".balign 64\n"
        "pz_ddz_model: .incbin \"" PAIZHUO_WEIGHTS "\"\n"
        ".popsection\n");
#endif
