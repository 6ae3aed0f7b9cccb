// What Visual Studio's <iostream> and project headers bring with them, and other compilers' do not.
#include <algorithm>
#include <cctype>
#include <climits>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <limits>
#include <stdexcept>
#include <string>

#ifndef _WIN32
#define _tmain main
typedef char _TCHAR;
typedef int errno_t;
#define __int8 char
#define __int16 short
#define __int32 int
#define __int64 long long
#define _countof(array) (sizeof(array) / sizeof(*(array)))
#define _stricmp strcasecmp
#define printf_s printf
#define fprintf_s fprintf
#define strtok_s strtok_r

inline int strcpy_s(char* to, size_t size, const char* from) { return snprintf(to, size, "%s", from) >= int(size); }
inline int strcat_s(char* to, size_t size, const char* from) { return strcpy_s(to + strlen(to), size - strlen(to), from); }
inline int strncpy_s(char* to, size_t size, const char* from, size_t count) {
    return strcpy_s(to, size, std::string(from, strnlen(from, count)).c_str());
}
inline int memcpy_s(void* to, size_t, const void* from, size_t count) { return !memcpy(to, from, count); }
inline char* gets_s(char* to, size_t size) {
    if (!fgets(to, int(size), stdin)) return nullptr;
    to[strcspn(to, "\n")] = 0;
    return to;
}
template <class... Values> int sprintf_s(char* to, size_t size, const char* format, Values... values) {
    return snprintf(to, size, format, values...);
}

template <size_t N> int strcpy_s(char (&to)[N], const char* from) { return strcpy_s(to, N, from); }
template <size_t N> int strcat_s(char (&to)[N], const char* from) { return strcat_s(to, N, from); }
template <size_t N> int strncpy_s(char (&to)[N], const char* from, size_t count) { return strncpy_s(to, N, from, count); }
template <size_t N> char* gets_s(char (&to)[N]) { return gets_s(to, N); }
template <size_t N, class... Values> int sprintf_s(char (&to)[N], const char* format, Values... values) {
    return snprintf(to, N, format, values...);
}

// The scanf_s functions take a size after each buffer, which the plain ones must not be given.
struct testcase_targets {
    void* at[8] = {};
    int count = 0;
    template <class T> int add(T* target) { return at[count++ % 8] = target, 0; }
    int add(size_t) { return 0; }
    template <class... Values> testcase_targets(Values... values) {
        int in_order[] = {0, add(values)...};
        (void)in_order;
    }
};
template <class... Values> int sscanf_s(const char* from, const char* format, Values... values) {
    testcase_targets t(values...);
    return sscanf(from, format, t.at[0], t.at[1], t.at[2], t.at[3], t.at[4], t.at[5], t.at[6], t.at[7]);
}
template <class... Values> int scanf_s(const char* format, Values... values) {
    testcase_targets t(values...);
    return scanf(format, t.at[0], t.at[1], t.at[2], t.at[3], t.at[4], t.at[5], t.at[6], t.at[7]);
}
#else
#include <tchar.h>
#endif

// visual_studio.rs writes these two names into a program.
namespace std {
class exception_with_text : public exception {
    string text;

public:
    exception_with_text(const char* text = "Unknown exception", int = 0) : text(text) {}
    const char* what() const noexcept override { return text.c_str(); }
};
}
template <class T> T& testcase_mutable(const T& object) { return const_cast<T&>(object); }
