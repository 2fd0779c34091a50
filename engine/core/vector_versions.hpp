// Compiles a function for several processors. The best version is chosen when the program starts,
// and all must give the same results.
#pragma once

// The choice comes before ThreadSanitizer has started, and would crash it.
#if defined(__x86_64__) && !defined(__SANITIZE_THREAD__)
#define MBLAB_VECTOR_VERSIONS __attribute__((target_clones("avx2", "default")))
#else
#define MBLAB_VECTOR_VERSIONS
#endif
