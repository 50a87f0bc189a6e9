// Right. The board is on the stack, and the table of turns is never freed.
#include <algorithm>
#include <cstdio>
#include <vector>

int main() {
  int b[1502][1502], cases, l, n, m;
  int* turn_of = new int[2250001]();
  if (scanf("%d", &cases) != 1) return 1;
  while (cases-- && scanf("%d %d %d", &l, &n, &m) == 3) {
    std::vector<int> a(l), least(m + 1, l + 2);
    for (int& value : a) scanf("%d", &value);
    for (int r = 0; r < n; ++r)
      for (int c = 0; c < m; ++c) scanf("%d", &b[r][c]);
    for (int k = 0; k < l && !turn_of[a[k]]; ++k) turn_of[a[k]] = k + 1;
    for (int r = n - 1; r >= 0; --r) {
      for (int c = 0; c < m; ++c) {
        int turn = turn_of[b[r][c]];
        if (turn && turn + 2 <= least[c + 1]) least[c] = std::min(least[c], turn);
      }
      for (int c = m - 1; c >= 0; --c) least[c] = std::min(least[c], least[c + 1]);
    }
    puts(least[0] == 1 ? "T" : "N");
    for (int value : a) turn_of[value] = 0;
  }
}
