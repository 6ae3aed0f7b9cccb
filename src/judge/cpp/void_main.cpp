// Runs a program whose main returns void, which only Visual Studio allows.
#define main void_main
#include TESTCASE_PROGRAM
#undef main

inline void call_main(void (*function)(), int, char**) { function(); }
inline void call_main(void (*function)(int, char**), int count, char** words) { function(count, words); }

int main(int count, char** words) { call_main(void_main, count, words); }
