// A wrong solution, for the guide: both players take the first cell that they may.
#include <iostream>
#include <vector>

int main() {
  int cases, l, n, m;
  for (std::cin >> cases; cases--;) {
    std::cin >> l >> n >> m;
    std::vector<int> a(l);
    for (int& value : a) std::cin >> value;
    int moves = 0, top = 0, left = 0;
    for (int r = 0; r < n; ++r)
      for (int c = 0, value; c < m && std::cin >> value; ++c)
        if (moves < l && value == a[moves] && r >= top && c >= left)
          ++moves, top = r + 1, left = c + 1;
    std::cout << (moves % 2 ? "T\n" : "N\n");
  }
}
