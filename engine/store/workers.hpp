// Threads that do the work on each game, for one thread that alone handles the files.
#pragma once

#include <tbb/global_control.h>
#include <tbb/task_arena.h>

#include <deque>
#include <functional>
#include <future>

namespace mblab {

class Workers {
 public:
  using Sequel = std::function<void()>;

  explicit Workers(int threads)
      : limit_(tbb::global_control::max_allowed_parallelism, threads + 1), arena_(threads, 0) {}
  ~Workers() {
    for (const std::future<Sequel>& job : jobs_) job.wait();
  }

  // A worker does the job. What it returns or throws then happens on the caller's thread, in the
  // order of the jobs, during a later call of `start` or `finish`.
  void start(std::function<Sequel()> job) {
    if (std::ssize(jobs_) == 4 * arena_.max_concurrency()) finish_oldest();
    const auto task = std::make_shared<std::packaged_task<Sequel()>>(std::move(job));
    std::future<Sequel> sequel = task->get_future();
    arena_.enqueue([task] { (*task)(); });
    jobs_.push_back(std::move(sequel));
  }
  void finish() {
    while (!jobs_.empty()) finish_oldest();
  }

 private:
  void finish_oldest() {
    std::future<Sequel> job = std::move(jobs_.front());
    jobs_.pop_front();
    job.get()();
  }

  tbb::global_control limit_;
  tbb::task_arena arena_;
  std::deque<std::future<Sequel>> jobs_;
};

}  // namespace mblab
