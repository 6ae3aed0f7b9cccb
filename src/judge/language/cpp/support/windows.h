// Stands in for Visual Studio's header, with which programs pause and colour their output.
#pragma once

typedef void* HANDLE;
enum { STD_OUTPUT_HANDLE = -11 };
enum { FOREGROUND_BLUE = 1, FOREGROUND_GREEN = 2, FOREGROUND_RED = 4, FOREGROUND_INTENSITY = 8 };

inline void Sleep(unsigned long) {}
inline HANDLE GetStdHandle(int) { return nullptr; }
inline bool SetConsoleTextAttribute(HANDLE, int) { return true; }
