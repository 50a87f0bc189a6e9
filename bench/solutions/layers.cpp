// Right for E1: a table for each turn. It counts from 0, and clears by loops before each case.
#include "read.h"

int a[300];
int b[300][300];
bool seen[8];
bool wins[8][301][301];

int main() {
  for (int t = read_number(); t > 0; --t) {
    int l = read_number();
    int n = read_number();
    int m = read_number();
    for (int k = 0; k < l; ++k) a[k] = read_number();
    for (int r = 0; r < n; ++r)
      for (int c = 0; c < m; ++c) b[r][c] = read_number();

    for (int v = 1; v <= 7; ++v) seen[v] = false;  // reset
    int turns = 0;
    while (turns < l && !seen[a[turns]]) seen[a[turns++]] = true;
    for (int k = 0; k <= turns; ++k)  // reset
      for (int r = 0; r <= n; ++r)  // reset
        for (int c = 0; c <= m; ++c) wins[k][r][c] = false;  // reset

    for (int k = turns - 1; k >= 0; --k)
      for (int r = n - 1; r >= 0; --r)
        for (int c = m - 1; c >= 0; --c) {
          bool here = b[r][c] == a[k] && !wins[k + 1][r + 1][c + 1];
          wins[k][r][c] = here || wins[k][r + 1][c] || wins[k][r][c + 1];
        }
    puts(wins[0][0][0] ? "T" : "N");
  }
}
