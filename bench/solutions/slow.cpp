// Right answers, slowly. `slow NAME` runs the method of that name, which bench/slow.py describes.
#include <algorithm>
#include <bitset>
#include <map>
#include <string>
#include <unordered_map>
#include <vector>
#if __has_include(<ext/pb_ds/assoc_container.hpp>)
#include <ext/pb_ds/assoc_container.hpp>
#endif

#include "read.h"

using Row = std::vector<int>;
struct Cell {
  int r, c;
};

static std::string method;
static Row a;
static std::vector<Row> b;
static int n, m;

static void cut_at_first_repeat() {
  for (auto at = a.begin(); at != a.end(); ++at)
    if (std::find(a.begin(), at, *at) != at) return a.resize(at - a.begin());
}

// The cells of each turn in row-major order. Turns with one value share a list.
static std::vector<std::vector<Cell>*> lists_by_turn() {
  static std::map<int, std::vector<Cell>> cells;
  cells.clear();
  std::vector<std::vector<Cell>*> lists;
  for (int value : a) lists.push_back(&cells[value]);
  for (int r = 0; r < n; ++r)
    for (int c = 0; c < m; ++c)
      if (auto found = cells.find(b[r][c]); found != cells.end()) found->second.push_back({r, c});
  return lists;
}

// Of each turn's cells, those with no other below or right of them, from the top.
static std::vector<std::vector<Cell>*> staircases_by_turn() {
  auto lists = lists_by_turn();
  for (auto* list : lists) {
    std::vector<Cell> steps;
    for (Cell cell : *list) {
      while (!steps.empty() && steps.back().c <= cell.c) steps.pop_back();
      steps.push_back(cell);
    }
    *list = steps;
  }
  return lists;
}

static std::vector<std::vector<Cell>*> moves_by_turn() {
  return method.find("stairs") == 0 ? staircases_by_turn() : lists_by_turn();
}

// A memoised search. After the cut a cell belongs to one turn, so the memo is by cell.
// `any_move(k, last, wins)` tries the moves of turn k in some order.
template <class Order>
static bool search(Order any_move) {
  std::vector<signed char> known(n * m, -1);
  const bool forgets = method.find("no-memo") != method.npos;
  auto mover_wins = [&](auto& self, size_t k, Cell last) -> bool {
    return k < a.size() && any_move(k, last, [&](Cell move) {
      signed char& wins = known[move.r * m + move.c];
      if (wins < 0 || forgets) wins = !self(self, k + 1, move);
      return wins;
    });
  };
  return mover_wins(mover_wins, 0, {-1, -1});
}

static bool by_lists() {
  auto lists = moves_by_turn();
  for (auto* list : lists) {
    if (method.find("columns") != method.npos)
      std::stable_sort(list->begin(), list->end(), [](Cell x, Cell y) { return x.c < y.c; });
    if (method.find("backward") != method.npos) std::reverse(list->begin(), list->end());
    if (method.find("both-ends") != method.npos)
      for (size_t at = 1; at < list->size() / 2; at += 2) std::swap((*list)[at], list->end()[-at]);
  }
  return search([&](int k, Cell last, auto wins) {
    for (Cell move : *lists[k])
      if (move.r > last.r && move.c > last.c && wins(move)) return true;
    return false;
  });
}

static bool by_rectangle(bool backward) {
  return search([&](int k, Cell last, auto wins) {
    for (int i = last.r + 1; i < n; ++i)
      for (int j = last.c + 1; j < m; ++j) {
        Cell move = backward ? Cell{n + last.r - i, m + last.c - j} : Cell{i, j};
        if (b[move.r][move.c] == a[k] && wins(move)) return true;
      }
    return false;
  });
}

static bool by_pairs() {
  auto lists = moves_by_turn();
  std::vector<Cell> replies;
  for (int k = a.size(); k--;) {
    std::vector<Cell> winning;
    for (Cell move : *lists[k])
      if (std::none_of(replies.rbegin(), replies.rend(),
                       [&](Cell reply) { return reply.r > move.r && reply.c > move.c; }))
        winning.push_back(move);
    replies = winning;
  }
  return !replies.empty();
}

// Each cell looks for a winning reply in each row below it.
static bool by_rows_below(bool upward) {
  auto lists = lists_by_turn();
  Row after(n);
  for (int k = a.size(); k--;) {
    Row here(n);
    for (auto [r, c] : *lists[k]) {
      auto has_reply = [c = c](int end) { return end > c + 1; };
      if (upward ? std::none_of(after.rbegin(), after.rend() - r - 1, has_reply)
                 : std::none_of(after.begin() + r + 1, after.end(), has_reply))
        here[r] = c + 1;
    }
    after = here;
  }
  return *std::max_element(after.begin(), after.end());
}

// A turn's cells from the bottom right. Once one wins in the last column, the rest add nothing.
static bool by_cells_until_the_last_column() {
  auto lists = lists_by_turn();
  Row after(n + 1);
  for (int k = a.size(); k--;) {
    Row here(n + 1);
    for (auto at = lists[k]->rbegin(); at != lists[k]->rend(); ++at) {
      if (at->c + 1 < after[at->r + 1]) continue;
      here[at->r] = max(here[at->r], at->c + 1);
      if (at->c == m - 1) break;
    }
    for (int r = n; r--;) here[r] = max(here[r], here[r + 1]);
    after = here;
  }
  return after[0];
}

static bool by_frontier() {
  auto lists = lists_by_turn();
  Row after(n + 1);
  for (int k = a.size(); k--;) {
    Row here(n + 1);
    for (auto [r, c] : *lists[k])
      if (c + 1 >= after[r + 1]) here[r] = max(here[r], c + 1);
    for (int r = n; r--;) here[r] = max(here[r], here[r + 1]);
    after = here;
  }
  return after[0];
}

static bool by_bitsets() {
  using Bits = std::bitset<1501>;
  auto lists = lists_by_turn();
  std::vector<Bits> after(n + 1);
  for (int k = a.size(); k--;) {
    std::vector<Bits> here(n + 1);
    Row end(n);
    for (auto [r, c] : *lists[k])
      if (!after[r + 1][c + 1]) end[r] = c + 1;
    for (int r = n; r--;) here[r] = here[r + 1] | ~(~Bits() << end[r]);
    after = here;
  }
  return after[0][0];
}

static bool by_layers() {
  std::vector<std::vector<char>> after(n + 1, std::vector<char>(m + 1)), here = after;
  for (int k = a.size(); k--; after.swap(here))
    for (int r = n; r--;)
      for (int c = m; c--;)
        here[r][c] = here[r + 1][c] || here[r][c + 1] || (b[r][c] == a[k] && !after[r + 1][c + 1]);
  return after[0][0];
}

// The linear scan, which is slow only if its table is.
template <class Table>
static bool by_scan(Table turn_of) {
  for (size_t k = 0; k < a.size(); ++k) turn_of[a[k]] = k;
  Row least(m + 1, a.size() + 1);
  for (int r = n; r--;) {
    for (int c = 0; c < m; ++c)
      if (auto found = turn_of.find(b[r][c]); found != turn_of.end())
        if (found->second + 2 <= least[c + 1]) least[c] = min(least[c], found->second);
    for (int c = m; c--;) least[c] = min(least[c], least[c + 1]);
  }
  return least[0] == 0;
}

static bool first_player_wins() {
  if (method == "frontier-uncut") return by_frontier();
  if (method == "bitsets-uncut") return by_bitsets();
  if (method == "pairs-uncut") return by_pairs();
  if (method == "last-column-uncut") return by_cells_until_the_last_column();
  if (method.find("rows") == 0) return by_rows_below(method == "rows-upward-uncut");
  cut_at_first_repeat();
  if (method.find("pairs") != method.npos) return by_pairs();
  if (method.find("list") == 0 || method.find("stairs") == 0) return by_lists();
  if (method.find("rectangle") == 0) return by_rectangle(method == "rectangle-backward");
  if (method == "layers") return by_layers();
  if (method == "unordered-map") return by_scan(std::unordered_map<int, int>());
  if (method == "unordered-map-reserved") return by_scan(std::unordered_map<int, int>(1500));
#ifdef PB_DS_ASSOC_CNTNR_HPP
  if (method == "gp-hash-table") return by_scan(__gnu_pbds::gp_hash_table<int, int>());
#endif
  return method == "frontier" ? by_frontier() : by_scan(std::map<int, int>());
}

int main(int, char** arguments) {
  method = arguments[1];
  for (int cases = read_number(); cases--;) {
    a.resize(read_number());
    n = read_number(), m = read_number();
    b.assign(n, Row(m));
    for (int& value : a) value = read_number();
    for (Row& row : b)
      for (int& value : row) value = read_number();
    puts(first_player_wins() ? "T" : "N");
  }
}
