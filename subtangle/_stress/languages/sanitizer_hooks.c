/* Linked into the sanitized build of a solution, as C or as C++. It adds to the sanitizers' log,
 * which sanitizer_log.py reads. It includes no header, as some compilers lack the sanitizers' own.
 */
#ifdef __cplusplus
extern "C" {
#endif

typedef __SIZE_TYPE__ Size;
typedef void OnAllocation(const volatile void *block, Size size);
typedef void OnRelease(const volatile void *block);

char *getenv(const char *name);
void *malloc(Size size);
void free(void *block);
int __sanitizer_install_malloc_and_free_hooks(OnAllocation *, OnRelease *);
int __asan_address_is_poisoned(const volatile void *address);
int __sanitizer_get_ownership(const volatile void *block);
Size __sanitizer_get_allocated_size(const volatile void *block);
void __sanitizer_report_error_summary(const char *line); /* It writes any line to the log. */

/* Someone who runs the build by hand sets no log, and should see only the sanitizers' own words. */
static int has_log(void) {
    const char *options = getenv("ASAN_OPTIONS");
    return options && __builtin_strstr(options, "log_path=");
}

/* ---- The peak of what is allocated. Windows counts that for the plain build. ---- */

#ifndef _WIN32
enum { BYTES_BETWEEN_LINES = 1 << 18 };
static long long allocated, next_to_log;

static long long count(long long change) {
    return __atomic_add_fetch(&allocated, change, __ATOMIC_RELAXED);
}

/* A block that is freed twice has no size, and asking for it would hide the true report. */
static Size size_of(const volatile void *block) {
    return __sanitizer_get_ownership(block) ? __sanitizer_get_allocated_size(block) : 0;
}

/* Each new peak is logged at once, since a solution may end by _exit, or be stopped. */
static void on_allocation(const volatile void *block, Size size) {
    long long now = count((long long)size);
    (void)block;
    if (now >= __atomic_load_n(&next_to_log, __ATOMIC_RELAXED)) {
        char line[40];
        __atomic_store_n(&next_to_log, now + BYTES_BETWEEN_LINES, __ATOMIC_RELAXED);
        __builtin_snprintf(line, sizeof line, "allocated: %lld", now);
        __sanitizer_report_error_summary(line);
    }
}

static void on_release(const volatile void *block) { count(-(long long)size_of(block)); }

/* The sanitizer's realloc always moves the block, and so does this one. But the judge's shrinks a
 * block where it is, so then the two copies do not count together. */
void *realloc(void *block, Size size) {
    Size before = block ? size_of(block) : 0;
    long long twice = size <= before ? (long long)size : 0;
    void *moved = 0;
    count(-twice);
    if (size || !block) moved = malloc(size);
    /* malloc(0) gets one byte, which newer sanitizers forbid to read. */
    if (moved && before && !__asan_address_is_poisoned(block))
        __builtin_memcpy(moved, block, size < before ? size : before);
    free(block);
    count(twice);
    return moved;
}

#ifdef __APPLE__
__attribute__((constructor)) /* macOS has no priorities, and starts the first file first. */
#else
__attribute__((constructor(101))) /* the earliest, so that global vectors are counted too */
#endif
static void start_counting(void) {
    if (has_log() && __sanitizer_install_malloc_and_free_hooks(on_allocation, on_release))
        __sanitizer_report_error_summary("allocated: 0");
}
#endif

/* ---- Limits that a solution sets on itself ---- */

/* The sanitizer has reserved terabytes of addresses, so under a limit on those nothing more could
 * be mapped. The plain build has already run with the limit, so here it is ignored. */
#ifdef __linux__
enum { LIMIT_ON_DATA = 2, LIMIT_ON_ADDRESSES = 9 };
int prlimit(int process, int resource, const void *wanted, void *before);

int setrlimit(int resource, const void *wanted) {
    if (resource == LIMIT_ON_DATA || resource == LIMIT_ON_ADDRESSES) return 0;
    return prlimit(0, resource, wanted, 0);
}
#endif

/* ---- UBSan's reports ---- */

/* GCC's UBSan is a library of its own. Beside AddressSanitizer it ignores log_path and writes to
 * standard error, which the solution may have redirected. So its report is copied to the log. */
#if !defined(__clang__) && __GNUC__ >= 9
void __ubsan_get_current_report_data(const char **kind, const char **message, const char **file,
                                     unsigned *line, unsigned *column, char **address);
void __sanitizer_print_stack_trace(void);
void __ubsan_on_report(void);

void __ubsan_on_report(void) {
    const char *kind, *message, *file;
    unsigned line, column;
    char *address, report[5000];
    if (!has_log()) return;
    __ubsan_get_current_report_data(&kind, &message, &file, &line, &column, &address);
    /* This copy of the message starts with a capital, which the usual report does not. */
    __builtin_snprintf(report, sizeof report, "%s:%u:%u: runtime error: %c%s", file, line, column,
                       message[0] | ('a' - 'A'), message + 1);
    __sanitizer_report_error_summary(report);
    __sanitizer_print_stack_trace();
}
#endif

#ifdef __cplusplus
}
#endif
