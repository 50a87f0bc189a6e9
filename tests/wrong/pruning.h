// Solutions that try only some of the moves, "to be safe on time". catalogue.py lists them.
// The name `keeps-6-ends-of-value-from-2` is the one that keeps six steps of each value's
// staircase, chosen by the rule `ends`, on every turn from 2 on. With `position` for `value`, it
// chooses anew among the legal moves of each position. With `winners`, it tests every step, last
// turn first, but remembers only some of those that win.
#include <algorithm>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <map>
#include <string>
#include <vector>

namespace pruning {

struct Cell { int r, c; };
using Cells = std::vector<Cell>;
// A move as a rule sees it: number `at` of `count` from the top, of which `kept` will stay.
struct Move { int64_t at, count, kept, r, c, n, m; Cell last; };

inline int64_t scrambled(uint64_t x) {
  for (int round = 0; round < 3; ++round) x = (x ^ x >> 31) * 0x9E3779B97F4A7C15;
  return x >> 1;
}

// Each rule keeps the moves with the lowest scores. Ties go to the upper one.
#define RULE(name, score) {name, [](const Move& x) -> int64_t { return score; }}
const std::map<std::string, int64_t (*)(const Move&)> rules = {
    RULE("first", x.at),
    RULE("last", -x.at),
    RULE("middle", std::abs(2 * x.at - x.count)),
    RULE("upper", std::abs(3 * x.at - x.count)),
    RULE("lower", std::abs(3 * x.at - 2 * x.count)),
    RULE("ends", std::min(x.at, x.count - 1 - x.at)),
    RULE("lopsided", std::min(x.at, 3 * (x.count - 1 - x.at))),
    RULE("three", std::min({x.at, std::abs(2 * x.at - x.count), x.count - 1 - x.at})),
    RULE("spread", x.at * x.kept % x.count),
    RULE("thirds", x.at % 3),
    RULE("diagonal", std::abs(x.r - x.c)),
    RULE("corner", -x.r - x.c),
    RULE("area", (x.n - x.r) * (x.m - x.c)),
    RULE("edge", std::min(x.n - x.r, x.m - x.c)),
    RULE("near", std::max(x.r - x.last.r, x.c - x.last.c)),
    RULE("shuffled", scrambled(x.r * 2000 + x.c)),
    RULE("random", scrambled(((x.r * 2000 + x.c) * 2000 + x.last.r) * 2000 + x.last.c)),
};

// For each turn before the first repeat, the cells with no copy below or right of them, from the
// top. No other cell is ever the better move.
inline std::vector<Cells> staircases(const std::vector<int>& a,
                                     const std::vector<std::vector<int>>& b) {
  std::vector<int> turn_of(*std::max_element(a.begin(), a.end()) + 1, -1);
  int turns = 0;
  for (; turns < int(a.size()) && turn_of[a[turns]] < 0; ++turns) turn_of[a[turns]] = turns;
  std::vector<Cells> stairs(turns);
  for (int r = b.size(); r--;)
    for (int c = b[r].size(); c--;)
      if (b[r][c] < int(turn_of.size()) && turn_of[b[r][c]] >= 0) {
        Cells& steps = stairs[turn_of[b[r][c]]];
        if (steps.empty() || c > steps.back().c) steps.push_back({r, c});
      }
  for (Cells& steps : stairs) std::reverse(steps.begin(), steps.end());
  return stairs;
}

class Search {
 public:
  Search(const char* name, std::vector<Cells> all, int n, int m) : stairs(all), n(n), m(m) {
    char rule[20], scope[20];
    if (sscanf(name, "keeps-%d-%19[a-z]-of-%19[a-z]-from-%d", &most, rule, scope, &from) != 4) abort();
    score = rules.at(rule);
    by_position = std::string(scope) == "position";
    by_winners = std::string(scope) == "winners";
    for (int turn = from; turn < int(stairs.size()) && !by_position && !by_winners; ++turn)
      stairs[turn] = kept(stairs[turn], {-1, -1});
    known.resize(stairs.size());
  }

  bool first_player_wins() { return by_winners ? has_winning_opening() : wins(0, {-1, -1}); }

 private:
  bool has_winning_opening() const {
    Cells replies;
    for (int turn = stairs.size(); turn--;) {
      Cells winning;
      std::sort(replies.begin(), replies.end(), [](Cell x, Cell y) { return x.r < y.r; });
      auto reply = replies.begin();  // Of the replies below a move, the first is furthest right.
      for (Cell move : stairs[turn]) {
        while (reply != replies.end() && reply->r <= move.r) ++reply;
        if (reply == replies.end() || reply->c <= move.c) winning.push_back(move);
      }
      replies = turn >= from ? kept(winning, {-1, -1}) : winning;
    }
    return !replies.empty();
  }

  bool wins(int turn, Cell last) {
    if (turn == int(stairs.size())) return false;
    auto [entry, is_new] = known[turn].emplace(last.r, false);  // A staircase has one cell a row.
    if (!is_new) return entry->second;
    Cells moves;
    for (Cell cell : stairs[turn])
      if (cell.r > last.r && cell.c > last.c) moves.push_back(cell);
    for (Cell cell : by_position && turn >= from ? kept(moves, last) : moves)
      if (!wins(turn + 1, cell)) return entry->second = true;
    return false;
  }

  Cells kept(const Cells& moves, Cell last) const {
    int count = moves.size();
    if (count <= most) return moves;
    std::vector<std::pair<int64_t, int>> ranked;
    for (int at = 0; at < count; ++at)
      ranked.emplace_back(score({at, count, most, moves[at].r, moves[at].c, n, m, last}), at);
    std::nth_element(ranked.begin(), ranked.begin() + most, ranked.end());
    Cells chosen;
    for (int at = 0; at < most; ++at) chosen.push_back(moves[ranked[at].second]);
    return chosen;
  }

  std::vector<Cells> stairs;
  std::vector<std::map<int, bool>> known;
  int n, m, most, from;
  int64_t (*score)(const Move&);
  bool by_position, by_winners;
};

}  // namespace pruning
