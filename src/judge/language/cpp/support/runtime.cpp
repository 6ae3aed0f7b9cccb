// Makes every crash of a solution show as one, and nothing else.

// The exit code is the one that program.rs knows. Visual Studio forgives the rest.
extern "C" const char* __asan_default_options() {
    return "exitcode=86:handle_abort=1:handle_sigill=1:detect_leaks=0:alloc_dealloc_mismatch=0:"
           "new_delete_type_mismatch=0:detect_odr_violation=0:quarantine_size_mb=16:print_legend=0";
}

extern "C" const char* __ubsan_default_options() { return "exitcode=86"; }

#ifdef _WIN32
#include <signal.h>
#include <stdlib.h>

extern "C" __declspec(dllimport) unsigned __stdcall SetErrorMode(unsigned);

// abort() would exit with 3, which a program may also choose, and a crash would open a window.
static void end_as_a_crash(int) { _exit(static_cast<int>(0xC0000409)); }
static const bool is_prepared = (SetErrorMode(3), signal(SIGABRT, end_as_a_crash), true);
#endif
