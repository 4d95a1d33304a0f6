#include "lib/games/doudizhu/bot/network.h"

#if defined(__x86_64__)
#include <immintrin.h>
#endif

static void add_rows_portable(ddz_row *sum, const ddz_row *start, const ddz_row *rows,
                              const ddz_inputs *inputs) {
    ddz_row total = start ? *start : (ddz_row){0};
    for (int i = 0; i < inputs->count; i++)
        for (int unit = 0; unit < DDZ_WIDTH; unit++)
            total.units[unit] = (int16_t)(total.units[unit] + rows[inputs->rows[i]].units[unit]);
    *sum = total;
}

static float finish_portable(const ddz_head *head, ddz_layers *layers) {
    float sums[DDZ_HIDDEN] = {0};
    for (int unit = 0; unit < DDZ_WIDTH; unit++)
        if (layers->sum.units[unit] > 0)
            for (int i = 0; i < DDZ_HIDDEN; i++)
                sums[i] += (float)layers->sum.units[unit] * head->hidden[unit][i];
    float output = 0;
    for (int i = 0; i < DDZ_HIDDEN; i++) {
        layers->hidden[i] = sums[i] / DDZ_ROW_SCALE + head->bias[i];
        output += layers->hidden[i] > 0 ? layers->hidden[i] * head->output[i] : 0;
    }
    return output;
}

const ddz_kernels pz_ddz_portable_kernels = {add_rows_portable, finish_portable};

#if defined(__x86_64__)

#define AVX2 __attribute__((target("avx2,fma")))

enum { SHORTS = 16, FLOATS = 8, REGISTERS = 8, HIDDEN_VECTORS = DDZ_HIDDEN / FLOATS };

AVX2 static __m256i load_units(const ddz_row *row, int vector) {
    return _mm256_load_si256((const __m256i *)row->units + vector);
}

/* Half a row at a time, so that the sums stay in registers. */
AVX2 static void add_rows_avx2(ddz_row *sum, const ddz_row *start, const ddz_row *rows,
                               const ddz_inputs *inputs) {
    for (int first = 0; first < DDZ_WIDTH / SHORTS; first += REGISTERS) {
        __m256i sums[REGISTERS];
        for (int v = 0; v < REGISTERS; v++)
            sums[v] = start ? load_units(start, first + v) : _mm256_setzero_si256();
        for (int i = 0; i < inputs->count; i++)
            for (int v = 0; v < REGISTERS; v++)
                sums[v] = _mm256_add_epi16(sums[v], load_units(&rows[inputs->rows[i]], first + v));
        for (int v = 0; v < REGISTERS; v++)
            _mm256_store_si256((__m256i *)sum->units + first + v, sums[v]);
    }
}

/* A bit for each of 32 units, set if it is above 0. Few are, and only those need multiplying. */
AVX2 static uint64_t positive_units(const ddz_row *sum, int first) {
    __m256i bytes =
        _mm256_packs_epi16(load_units(sum, first / SHORTS), load_units(sum, first / SHORTS + 1));
    __m256i in_order = _mm256_permute4x64_epi64(bytes, 0xD8);
    return (uint32_t)_mm256_movemask_epi8(_mm256_cmpgt_epi8(in_order, _mm256_setzero_si256()));
}

AVX2 static float finish_avx2(const ddz_head *head, ddz_layers *layers) {
    __m256 sums[HIDDEN_VECTORS];
    for (int v = 0; v < HIDDEN_VECTORS; v++)
        sums[v] = _mm256_setzero_ps();
    for (int first = 0; first < DDZ_WIDTH; first += 64) {
        uint64_t units =
            positive_units(&layers->sum, first) | positive_units(&layers->sum, first + 32) << 32;
        for (; units; units &= units - 1) {
            int unit = first + __builtin_ctzll(units);
            __m256 value = _mm256_set1_ps(layers->sum.units[unit]);
            for (int v = 0; v < HIDDEN_VECTORS; v++)
                sums[v] = _mm256_fmadd_ps(value, _mm256_load_ps(&head->hidden[unit][v * FLOATS]),
                                          sums[v]);
        }
    }
    __m256 outputs = _mm256_setzero_ps();
    for (int v = 0; v < HIDDEN_VECTORS; v++) {
        __m256 hidden = _mm256_fmadd_ps(sums[v], _mm256_set1_ps(1.0F / DDZ_ROW_SCALE),
                                        _mm256_load_ps(&head->bias[v * FLOATS]));
        _mm256_storeu_ps(&layers->hidden[v * FLOATS], hidden);
        outputs = _mm256_fmadd_ps(_mm256_max_ps(hidden, _mm256_setzero_ps()),
                                  _mm256_load_ps(&head->output[v * FLOATS]), outputs);
    }
    __m128 four = _mm_add_ps(_mm256_castps256_ps128(outputs), _mm256_extractf128_ps(outputs, 1));
    __m128 two = _mm_add_ps(four, _mm_movehl_ps(four, four));
    return _mm_cvtss_f32(_mm_add_ss(two, _mm_movehdup_ps(two)));
}

#endif

const ddz_kernels *pz_ddz_kernels(void) {
#if defined(__x86_64__)
    static const ddz_kernels avx2 = {add_rows_avx2, finish_avx2};
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma"))
        return &avx2;
#endif
    return &pz_ddz_portable_kernels;
}
