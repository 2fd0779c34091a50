// Compiles a function for several processors. The best version is chosen when the program starts,
// and all must give the same results.
#pragma once

#if defined(__x86_64__)
#define MBLAB_VECTOR_VERSIONS __attribute__((target_clones("avx2", "default")))
#else
#define MBLAB_VECTOR_VERSIONS
#endif
