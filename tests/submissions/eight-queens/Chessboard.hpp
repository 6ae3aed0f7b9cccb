// A chessboard that places its own queens.
#pragma once
#include <iostream>

class Chessboard {
    int n;
    char* squares;

    bool isSafe(int row, int column) const {
        for (int r = 0; r < row; r++)
            for (int c = 0; c < n; c++)
                if (get(r, c) == 'Q' && (c == column || c - column == row - r || column - c == row - r)) return false;
        return true;
    }

    // Row by row, so its boards are not those of the project's own program.
    bool placeQueens(int row) {
        for (int column = 0; row < n && column < n; column++) {
            if (!isSafe(row, column)) continue;
            set(row, column, 'Q');
            if (placeQueens(row + 1)) return true;
            set(row, column, ' ');
        }
        return row == n;
    }

public:
    Chessboard(int size = 8) : n(size), squares(new char[size * size]) {
        for (int at = 0; at < n * n; at++) squares[at] = ' ';
    }
    ~Chessboard() { delete[] squares; }
    void set(int row, int column, char piece) { squares[row * n + column] = piece; }
    char get(int row, int column) const { return squares[row * n + column]; }
    int size() const { return n; }
    void doEightQueens() { placeQueens(0); }

    void display() const {
        for (int at = 0; at < n * n; at++) std::cout << (squares[at] == 'Q' ? "Q" : "X") << (at % n == n - 1 ? "\n" : " ");
    }
};
