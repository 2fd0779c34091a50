#pragma once

#include <tbb/global_control.h>
#include <tbb/task_arena.h>

namespace mblab {

// Lets TBB's algorithms inside `work` use so many threads, even if there are fewer cores.
template <class Work>
void with_threads(int threads, const Work& work) {
  const tbb::global_control limit(tbb::global_control::max_allowed_parallelism, threads);
  tbb::task_arena(threads).execute(work);
}

}  // namespace mblab
