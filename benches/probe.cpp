// The least that a chain on a file costs: two threads read it and check its signs, digits and lengths,
// but not its range, and then each step reads a few bytes at a place that depends on the last.
// It keeps no index and converts nothing, so it gives no answer. It needs Linux and AVX2.
//
//   g++ -O3 -mavx2 -mbmi -mpopcnt -pthread -Wl,--as-needed -o probe probe.cpp
//   probe STEPS < input
#include <immintrin.h>
#include <pthread.h>
#include <sched.h>
#include <sys/stat.h>
#include <unistd.h>

#include <atomic>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>

using u64 = uint64_t;

constexpr long BLOCK = 120 << 10;
static long size;
static std::atomic<long> next_block;
static std::atomic<u64> values, faults;

template <class Test>
static u64 mask_of(const char* window, Test test) {
    auto half = [&](int at) { return u64(uint32_t(_mm256_movemask_epi8(test(_mm256_load_si256((const __m256i*)(window + at)))))); };
    return half(0) | half(32) << 32;
}

static void* check(void*) {
    char* text = (char*)aligned_alloc(64, BLOCK + 64);
    for (long at; (at = next_block.fetch_add(BLOCK)) < size;) {
        long length = pread(0, text, BLOCK, at);
        memset(text + length, '\n', 64);
        u64 count = 0, odd = 0;
        // A token that crosses two windows is not checked across them.
        for (const char* window = text; window < text + length; window += 64) {
            u64 digits = mask_of(window, [](__m256i bytes) { return _mm256_cmpgt_epi8(_mm256_add_epi8(bytes, _mm256_set1_epi8(127 - '9')), _mm256_set1_epi8(117)); });
            u64 signs = mask_of(window, [](__m256i bytes) { return _mm256_cmpeq_epi8(bytes, _mm256_set1_epi8('-')); });
            u64 feeds = mask_of(window, [](__m256i bytes) { return _mm256_cmpeq_epi8(bytes, _mm256_set1_epi8('\n')); });
            u64 twos = digits & digits << 1, fours = twos & twos << 2, eights = fours & fours << 4;
            odd |= ~(digits | signs | feeds) | (signs & digits << 1) | (signs << 1 & ~digits) | (eights & eights << 3);
            count += _mm_popcnt_u64(feeds);
        }
        values += count;
        faults |= odd;
    }
    return nullptr;
}

int main(int, char** arguments) {
    struct stat status;
    fstat(0, &status);
    size = status.st_size;

    cpu_set_t elsewhere;
    sched_getaffinity(0, sizeof elsewhere, &elsewhere);
    CPU_CLR(sched_getcpu(), &elsewhere);
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setaffinity_np(&attributes, sizeof elsewhere, &elsewhere);
    pthread_t helper;
    bool has_helper = pthread_create(&helper, &attributes, check, nullptr) == 0;
    check(nullptr);
    if (has_helper) pthread_join(helper, nullptr);

    u64 state = values;
    for (long steps = atol(arguments[1]); steps > 0; steps--) {
        char bytes[16];
        state = state * 6364136223846793005 + 1442695040888963407;
        state += pread(0, bytes, sizeof bytes, (state >> 24) % size) + bytes[0];
    }
    printf("%d %d\n", faults != 0, int(state % 2));
}
