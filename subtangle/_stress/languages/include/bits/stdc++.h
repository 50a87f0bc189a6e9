// What <bits/stdc++.h> gives on the judge, for any compiler.
#if __has_include_next(<bits/stdc++.h>)
#include_next <bits/stdc++.h>
#else  // It is GCC's own. These headers, and those that they must include, stand in for it.
#include <algorithm>
#include <array>
#include <atomic>
#include <bitset>
#include <cctype>
#include <cerrno>
#include <cfenv>
#include <cfloat>
#include <chrono>
#include <cinttypes>
#include <climits>
#include <clocale>
#include <cmath>
#include <complex>
#include <condition_variable>
#include <csetjmp>
#include <csignal>
#include <cstdarg>
#include <cstddef>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <ctime>
#include <cwchar>
#include <cwctype>
#include <deque>
#include <exception>
#include <forward_list>
#include <fstream>
#include <functional>
#include <future>
#include <iomanip>
#include <iostream>
#include <iterator>
#include <limits>
#include <list>
#include <locale>
#include <map>
#include <memory>
#include <mutex>
#include <new>
#include <numeric>
#include <queue>
#include <random>
#include <ratio>
#include <regex>
#include <set>
#include <sstream>
#include <stack>
#include <stdexcept>
#include <string>
#include <system_error>
#include <thread>
#include <tuple>
#include <type_traits>
#include <typeindex>
#include <typeinfo>
#include <unordered_map>
#include <unordered_set>
#include <utility>
#include <valarray>
#include <vector>
#if __cplusplus >= 201703L
#include <any>
#include <charconv>
#include <optional>
#include <string_view>
#include <variant>
#endif
#if __cplusplus >= 202002L
#include <bit>
#include <concepts>
#include <numbers>
#include <ranges>
#include <span>
#endif
#if __has_include(<format>)
#include <format>
#endif
#if __has_include(<print>)
#include <print>
#endif
#if __has_include(<memory_resource>)
#include <memory_resource>
#endif
#endif

// GCC leaves this one out from version 16 on.
#include <cassert>

// Most contest templates use these two, which only GCC's library offers.
#if !defined(__GLIBCXX__) && !defined(__gcd)
#define __gcd gcd_as_in_gcc  // libc++ has a function of that name, which refuses signed numbers.
namespace std {
template <class T> constexpr T __gcd(T a, T b) { return b != 0 ? __gcd(b, T(a % b)) : a; }
template <class T> constexpr T __lg(T n) { return n != 0 ? 63 - __builtin_clzll(n) : -1; }
}
#endif
