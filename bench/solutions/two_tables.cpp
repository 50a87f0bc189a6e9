// Right for E2: the editorial's two tables. It counts from 1, clears only the tables' borders, and
// takes the sequence out of `turn_of` after each case.
#include "read.h"

int a[1501];
int b[1501][1501];
int turn_of[2250001];
int least[2][1502][1502];

int main() {
  for (int t = read_number(); t > 0; --t) {
    int l = read_number();
    int n = read_number();
    int m = read_number();
    for (int k = 1; k <= l; ++k) a[k] = read_number();
    for (int r = 1; r <= n; ++r)
      for (int c = 1; c <= m; ++c) b[r][c] = read_number();

    for (int k = 1; k <= l && !turn_of[a[k]]; ++k) turn_of[a[k]] = k;
    int none = l + 3;
    for (int side = 0; side < 2; ++side) {
      for (int r = 1; r <= n + 1; ++r) least[side][r][m + 1] = none;  // reset
      for (int c = 1; c <= m; ++c) least[side][n + 1][c] = none;  // reset
    }

    for (int r = n; r >= 1; --r)
      for (int c = m; c >= 1; --c) {
        for (int side = 0; side < 2; ++side)
          least[side][r][c] = min(least[side][r + 1][c], least[side][r][c + 1]);
        int p = turn_of[b[r][c]];
        if (p > 0 && p + 3 <= least[1 - p % 2][r + 1][c + 1])
          least[p % 2][r][c] = min(least[p % 2][r][c], p);
      }
    puts(least[1][1][1] == 1 ? "T" : "N");
    for (int k = 1; k <= l; ++k) turn_of[a[k]] = 0;  // reset
  }
}
