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

#define _tmain main
typedef char _TCHAR;
