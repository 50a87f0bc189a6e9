// Right for E2: a linked list of each value's cells, and a frontier by rows for each turn. It
// clears with memset.
#include <cstring>

#include "read.h"

int a[1500];
bool seen[2250001];
int head[2250001];
int next[2250001];
int after[1501];
int here[1501];

int main() {
  for (int t = read_number(); t > 0; --t) {
    int l = read_number();
    int n = read_number();
    int m = read_number();
    int cells = n * m;
    memset(seen, 0, (cells + 1) * sizeof *seen);  // reset
    memset(head, 0, (cells + 1) * sizeof *head);  // reset
    memset(after, 0, (n + 1) * sizeof *after);  // reset
    for (int k = 0; k < l; ++k) a[k] = read_number();
    for (int cell = 1; cell <= cells; ++cell) {
      int value = read_number();
      next[cell] = head[value];
      head[value] = cell;
    }

    int turns = 0;
    while (turns < l && !seen[a[turns]]) seen[a[turns++]] = true;
    for (int k = turns - 1; k >= 0; --k) {
      memset(here, 0, (n + 1) * sizeof *here);  // reset
      for (int cell = head[a[k]]; cell > 0; cell = next[cell]) {
        int r = (cell - 1) / m;
        int end = (cell - 1) % m + 1;
        if (end >= after[r + 1]) here[r] = max(here[r], end);
      }
      for (int r = n - 1; r >= 0; --r) after[r] = max(here[r], after[r + 1]);
    }
    puts(after[0] > 0 ? "T" : "N");
  }
}
