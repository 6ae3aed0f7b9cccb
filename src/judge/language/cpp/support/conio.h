// Stands in for Visual Studio's header, with which programs wait for a key.
#pragma once
#include <cstdio>

inline int _getch() { return std::getchar(); }
inline int _getche() { return std::getchar(); }
inline int getch() { return std::getchar(); }
