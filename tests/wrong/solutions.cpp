// Wrong solutions. `solutions NAME` is a right solution but for the mistake of that name, which
// catalogue.py describes. Any other name gives a right one. Several names from pruning.h give a
// letter each on every line, so that a large input is read only once.
#include <algorithm>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <map>
#include <string>
#include <vector>

#include "pruning.h"

using Row = std::vector<int>;
using Matrix = std::vector<Row>;

static std::string mistake;
// Compares once, because some stand in inner loops.
#define MISTAKE(name) ([] { static const bool chosen = mistake == name; return chosen; }())

static int read_byte() {
  static int bytes_read;
  if (MISTAKE("16-MiB-buffer") && ++bytes_read > 1 << 24) abort();
  return getchar();
}

static int read_number() {
  int c = read_byte(), x = 0;
  while (c != EOF && c < '0') c = read_byte();
  for (; c >= '0'; c = read_byte()) x = x * 10 + c - '0';
  return x;
}

static int read_value() {
  int value = read_number();
  if (MISTAKE("8-bit-values")) return uint8_t(value);
  if (MISTAKE("16-bit-values")) return uint16_t(value);
  if (MISTAKE("hash-without-keys")) return value % 100003;
  return value;
}

// Both players follow a rule of thumb: the legal cell with the highest score.
template <class Score>
static bool greedy(const Row& a, const Matrix& b, Score score) {
  int top = 0, left = 0, moves = 0;
  for (int value : a) {
    int row = -1, column = -1;
    for (int r = top; r < int(b.size()); ++r)
      for (int c = left; c < int(b[r].size()); ++c)
        if (b[r][c] == value && (row < 0 || score(r, c) > score(row, column))) row = r, column = c;
    if (row < 0) break;
    top = row + 1, left = column + 1, ++moves;
  }
  return moves % 2;
}

// For each turn, last first, the staircase of corners from which the mover wins.
static bool staircases(const Row& a, const Matrix& b) {
  int n = b.size(), m = b[0].size();
  if (MISTAKE("n-for-m")) m = std::min(m, n);
  static std::map<int, Row> ends;  // of a value: for each row, one past its last column
  if (!MISTAKE("stale-positions")) ends.clear();
  std::map<int, int> seen;
  for (int value : a) ends[value].resize(std::max<int>(n, ends[value].size()));
  for (int r = 0; r < n - MISTAKE("skips-last-row"); ++r)
    for (int c = MISTAKE("skips-first-column"); c < m; ++c) {
      auto found = ends.find(b[r][c]);
      if (found == ends.end()) continue;
      if (MISTAKE("ten-cells-a-value") && ++seen[b[r][c]] > 10) continue;
      if (MISTAKE("packed-cells") && c >= 1000) {  // r * 1000 + c, unpacked
        if (r + 1 < n) found->second[r + 1] = c - 999;
        continue;
      }
      int& end = found->second[r];
      if (MISTAKE("leftmost-in-row") && end) continue;
      end = MISTAKE("8-bit-columns") ? uint8_t(c + 1) : c + 1;
    }
  Row next(n + 1, MISTAKE("empty-sequence-wins") ? m + 1 : 0);
  for (int k = int(a.size()) - 1; k >= 0; --k) {
    Row here(n + 1);
    static Matrix earlier(1500, Row(1501));
    if (MISTAKE("stale-border")) here[n] = earlier[k][n];
    for (int r = n - 1; r >= 0; --r) {
      int end = ends[a[k]][r];
      bool wins = end >= next[r + !MISTAKE("same-row-allowed")] + MISTAKE("same-column-allowed");
      here[r] = std::max(here[r + 1], wins ? end : 0);
    }
    next = here;
    if (MISTAKE("stale-border")) std::copy(here.begin(), here.end(), earlier[k].begin());
  }
  return next[0] > 0;
}

// The published scan, with the least marked even and odd index of each suffix rectangle.
static bool scan(const Row& a, const Matrix& b) {
  const int none = 1 << 30, m = b[0].size();
  static Row index_of(MISTAKE("table-of-a-million") ? 1000001 : 2250001, -1);
  for (int k = 0; k < int(a.size()); ++k) {
    int from = MISTAKE("adjacent-repeats-only") ? std::max(0, k - 1) : 0;
    if (std::count(&a[from], &a[k], a[k]) && !MISTAKE("last-index")) break;
    index_of.at(a[k]) = MISTAKE("8-bit-turns") ? uint8_t(k) : k;
  }
  Matrix below(2, Row(m + 1, none)), here = below;
  for (int r = int(b.size()) - 1; r >= 0; --r, below.swap(here))
    for (int c = m - 1; c >= 0; --c) {
      for (int side : {0, 1}) here[side][c] = std::min(below[side][c], here[side][c + 1]);
      int p = index_of.at(b[r][c]);
      if (p >= 0 && p + (MISTAKE("scan-gap-of-5") ? 5 : 3) <= below[~p & 1][c + 1])
        here[p & 1][c] = std::min(here[p & 1][c], p);
    }
  if (!MISTAKE("stale-index"))
    for (int value : a) index_of.at(value) = -1;
  return below[0][0] == 0;
}

// The length of the longest game, as if the players helped each other.
static int longest_game(const Row& a, const Matrix& b) {
  Row above(b[0].size() + 1), here = above;
  for (const Row& row : b) {
    for (size_t c = 0; c < row.size(); ++c) {
      bool extends = above[c] < int(a.size()) && a[above[c]] == row[c];
      here[c + 1] = std::max({here[c], above[c + 1], above[c] + extends});
    }
    above = here;
  }
  return above.back();
}

static bool holds(const Matrix& b, int value) {
  auto in_row = [&](const Row& row) { return std::count(row.begin(), row.end(), value); };
  return std::any_of(b.begin(), b.end(), in_row);
}

static void keep_first(Row& a, size_t turns) { a.resize(std::min(a.size(), turns)); }

// The game is the same on its side. The buffer has room for E1's cells, and the others are lost.
static Matrix turned(const Matrix& b) {
  const size_t n = b.size(), m = b[0].size();
  Matrix result(m, Row(n));
  for (size_t at = 0; at < std::min<size_t>(n * m, 100000); ++at)
    result[at % m][at / m] = b[at / m][at % m];
  return result;
}

static bool first_player_wins(Row a, const Matrix& b) {
  if (MISTAKE("turns-tall-boards") && b.size() > 2 * b[0].size()) return staircases(a, turned(b));
  if (MISTAKE("turns-wide-boards") && b[0].size() > 2 * b.size()) return staircases(a, turned(b));
  if (MISTAKE("first-match")) return greedy(a, b, [](int, int) { return 0; });
  if (MISTAKE("last-match")) return greedy(a, b, [](int r, int c) { return r * 2000 + c; });
  if (MISTAKE("nearest-corner")) return greedy(a, b, [](int r, int c) { return r + c; });
  if (MISTAKE("longest-game")) return longest_game(a, b) % 2;
  if (MISTAKE("absent-value-loses") && !holds(b, a.back())) return false;
  if (MISTAKE("1499-entries") && a.size() > 1499) abort();
  if (MISTAKE("depth-3")) keep_first(a, 3);
  if (MISTAKE("depth-7")) keep_first(a, 7);
  if (MISTAKE("depth-100")) keep_first(a, 100);
  if (MISTAKE("drops-repeats")) {
    Row distinct;
    for (int value : a)
      if (!std::count(distinct.begin(), distinct.end(), value)) distinct.push_back(value);
    a = distinct;
  }
  bool in_scan = MISTAKE("last-index") || MISTAKE("stale-index") || MISTAKE("8-bit-turns") ||
                 MISTAKE("table-of-a-million") || MISTAKE("scan-gap-of-5") ||
                 MISTAKE("adjacent-repeats-only");
  return in_scan ? scan(a, b) : staircases(a, b);
}

static std::string answers_of_pruning(char** names, const Row& a, const Matrix& b) {
  std::string letters;
  for (auto stairs = pruning::staircases(a, b); *names; ++names)
    letters += "NT"[pruning::Search(*names, stairs, b.size(), b[0].size()).first_player_wins()];
  return letters;
}

int main(int, char** arguments) {
  mistake = arguments[1];
  for (int cases = read_number(); cases--;) {
    int l = read_number(), n = read_number(), m = read_number();
    Row a(l);
    Matrix b(MISTAKE("1000-rows") ? std::min(n, 1000) : n, Row(m));
    for (int& value : a) value = read_value();
    for (int r = 0; r < n; ++r)
      for (int& value : b.at(r)) value = read_value();
    if (mistake.rfind("keeps-", 0) == 0) puts(answers_of_pruning(arguments + 1, a, b).c_str());
    else puts(first_player_wins(a, b) ? "T" : "N");
  }
}
