// Asks for a size, and shows a board of that size with its queens.
#include "stdafx.h"
#include <string>
#include "chessboard.hpp"

int main() {
    int size = 0;
    std::string reply;
    while (size < 4 || size > 12) {
        std::cout << "Board size, 4 to 12: ";
        if (!(std::cin >> reply)) return 1;
        size = atoi(reply.c_str());
    }
    Chessboard board(size);
    board.doEightQueens();
    board.display();
}
