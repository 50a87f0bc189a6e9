// The reader of the solutions in this folder. It is never mutated.
#include <cstdio>

static inline int read_number() {
  int c = getchar_unlocked(), x = 0;
  while (c != EOF && c < '0') c = getchar_unlocked();
  for (; c >= '0'; c = getchar_unlocked()) x = x * 10 + c - '0';
  return x;
}

static inline int min(int a, int b) { return a < b ? a : b; }
static inline int max(int a, int b) { return a > b ? a : b; }
