/* Right. It maps its input, and so never moves the file's offset. */
#include <stdio.h>
#include <sys/mman.h>
#include <sys/stat.h>

static const char *text;
static int a[1500], b[1500][1500], least[1501], turn_of[2250001];

static int number(void) {
    int value = 0;
    while (*text >= '0') value = value * 10 + (*text++ - '0');
    text++;
    return value;
}

int main(void) {
    struct stat input;
    fstat(0, &input);
    text = mmap(NULL, input.st_size, PROT_READ, MAP_PRIVATE, 0, 0);
    for (int cases = number(); cases--;) {
        int l = number(), n = number(), m = number();
        for (int k = 0; k < l; k++) a[k] = number();
        for (int at = 0; at < n * m; at++) b[at / m][at % m] = number();
        for (int k = 0; k < l && !turn_of[a[k]]; k++) turn_of[a[k]] = k + 1;
        for (int c = 0; c <= m; c++) least[c] = l + 2;
        for (int r = n - 1; r >= 0; r--)
            for (int c = 0; c < m; c++) {
                int turn = turn_of[b[r][c]];
                if (turn && turn + 2 <= least[c + 1])
                    for (int left = c; left >= 0 && least[left] > turn; left--) least[left] = turn;
            }
        puts(least[0] == 1 ? "T" : "N");
        for (int k = 0; k < l; k++) turn_of[a[k]] = 0;
    }
    return 0;
}
