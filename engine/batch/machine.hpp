// What this process may use of the machine.
#pragma once

namespace mblab {

// The least of SLURM_CPUS_PER_TASK, the affinity mask and the cgroup's quota.
int thread_budget();

// In bytes: the least of the physical memory, the cgroup's limit and the process's own limits.
double memory_budget();

// With OMP_PROC_BIND or OMP_PLACES set, OpenMP pins the main thread to one place before `main`,
// and TBB's threads would inherit that. Call this before TBB starts.
void undo_openmp_pinning();

// Lets one game reuse the memory of the last. By default it goes back to the kernel, and faulting
// it in again takes a fifth of a long game's time.
void keep_freed_memory();

}  // namespace mblab
