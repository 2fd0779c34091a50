#include "game/outside/process.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <csignal>
#include <cstring>
#include <fstream>

#include "core/errors.hpp"
#include "core/stopwatch.hpp"
#include "core/text.hpp"
#include "core/words.hpp"
#include "game/outside/keeper.hpp"

namespace mblab::outside {
namespace {

// The machine's fault, so no forfeit.
void check_call(int error) {
  if (error == 0) return;
  throw InputError(fmt::format("cannot start a process for a player: {}. Try fewer --threads",
                               std::generic_category().message(error)));
}

void connect(Descriptor& reader, Descriptor& writer, bool both_ways) {
  std::array<int, 2> ends{};
  const int result = both_ways ? socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data())
                               : pipe2(ends.data(), O_CLOEXEC);
  check_call(result == 0 ? 0 : errno);
  reader.reset(ends[0]);
  writer.reset(ends[1]);
}

pid_t spawn_keeper(std::vector<std::string> command, int input, int output, int errors,
                   int socket) {
  command.insert(command.begin(), {"player-keeper", keeper_flag});
  std::vector<char*> argv;
  argv.reserve(command.size() + 1);
  for (std::string& word : command) argv.push_back(word.data());
  argv.push_back(nullptr);

  posix_spawn_file_actions_t files;
  posix_spawn_file_actions_init(&files);
  posix_spawn_file_actions_adddup2(&files, input, STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&files, output, STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&files, errors, STDERR_FILENO);
  posix_spawn_file_actions_adddup2(&files, socket, keeper_socket);
  // In a session of its own, out of the reach of Ctrl-C, and ignoring no signal that mblab does.
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  sigset_t all;
  sigfillset(&all);
  posix_spawnattr_setsigdefault(&attributes, &all);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSID | POSIX_SPAWN_SETSIGDEF);
  pid_t keeper = 0;
  const int error =
      posix_spawn(&keeper, "/proc/self/exe", &files, &attributes, argv.data(), environ);
  posix_spawn_file_actions_destroy(&files);
  posix_spawnattr_destroy(&attributes);
  check_call(error);
  return keeper;
}

// How many processes Linux has killed for lack of memory, in any cgroup or in the whole machine.
std::int64_t oom_kills() {
  std::ifstream counters("/proc/vmstat");
  std::string name;
  for (std::int64_t count = 0; counters >> name >> count;) {
    if (name == "oom_kill") return count;
  }
  return 0;
}

// Those that users, schedulers and limits send. A program's own errors raise others.
bool comes_from_outside(int signal) {
  constexpr std::array signals{SIGKILL, SIGTERM, SIGINT,  SIGHUP,
                               SIGQUIT, SIGUSR1, SIGUSR2, SIGXCPU};
  return std::ranges::count(signals, signal) > 0;
}

}  // namespace

void Descriptor::reset(int number) {
  if (number_ >= 0) close(number_);
  number_ = number;
}

Process::Process(const std::vector<std::string>& command, std::string trace_name,
                 CrashReports& reports)
    : trace_name_(std::move(trace_name)), diagnostics_(reports), earlier_oom_kills_(oom_kills()) {
  Descriptor output_writer;
  Descriptor errors_writer;
  Descriptor keepers_end;
  connect(input_reader_, input_, false);
  connect(output_, output_writer, false);
  connect(errors_, errors_writer, false);
  connect(socket_, keepers_end, true);
  fcntl(input_, F_SETFL, O_NONBLOCK);
  fcntl(errors_, F_SETFL, O_NONBLOCK);
  keeper_ = spawn_keeper(command, input_reader_, output_writer, errors_writer, keepers_end);
  tree_ = ProcessTree(keeper_);
}

Process::~Process() {
  socket_.reset();
  while (waitpid(keeper_, nullptr, 0) < 0 && errno == EINTR) {
  }
  read_errors();
  diagnostics_.release();
}

void Process::dismiss() {
  input_.reset();
  ends_within(0.25);
}

void Process::send(std::string_view lines, Limits limits) {
  trace('<', lines);
  deadline_ = Deadline(limits.time);
  max_bytes_ = bytes_left_ = limits.bytes;
  has_given_up_ = false;
  while (!lines.empty()) {
    const ssize_t count = write(input_, lines.data(), lines.size());
    if (count > 0) lines.remove_prefix(count);
    if (!lines.empty()) wait_in_answer(input_, POLLOUT);
  }
}

std::string Process::read_line() {
  std::size_t end = unread_.find('\n');
  while (end == std::string::npos && unread_.size() < bytes_left_) {
    wait_in_answer(output_, POLLIN);
    std::array<char, 1 << 14> piece;
    const ssize_t count = read(output_, piece.data(), piece.size());
    if (count <= 0) report_crash(how_it_ended());
    unread_.append(piece.data(), count);
    end = unread_.find('\n', unread_.size() - count);
  }
  if (end >= bytes_left_) {
    throw Fault(Fault::long_answer, fmt::format("gave an answer longer than {} bytes", max_bytes_));
  }
  bytes_left_ -= end + 1;
  std::string line = unread_.substr(0, end + 1);
  unread_.erase(0, end + 1);
  has_given_up_ = trimmed(line) == "crash";
  if (!has_given_up_) diagnostics_.release();
  trace('>', line);
  if (has_given_up_) report_crash({Fault::crash, "crashed"});
  line.pop_back();
  return line;
}

std::optional<Fault> Process::wait_for(int file, short event, Deadline& deadline) {
  for (;;) {
    // What the program does after its answer is not charged, however late mblab comes to look.
    if (std::optional<Fault> late = deadline.check(tree_)) {
      return is_ready(file, event, 0) ? std::nullopt : late;
    }
    const Stopwatch watch;
    diagnostics_.show_if_overdue();
    const bool may_go_on = is_ready(file, event, deadline.step());
    deadline.add_wait(watch.seconds());
    if (may_go_on) return {};
    // A reader learns of the program's end from the end of its output, having read all of that.
    if (event == POLLOUT && is_ready(socket_, POLLIN, 0)) return {};
  }
}

void Process::wait_in_answer(int file, short event) {
  if (const std::optional<Fault> late = wait_for(file, event, deadline_)) throw Fault(*late);
  if (event == POLLOUT && is_ready(socket_, POLLIN, 0)) report_crash(how_it_ended());
}

// It also returns early to read standard error, since a program must never have to wait for that.
bool Process::is_ready(int file, short event, double seconds) {
  std::array<pollfd, 2> events{{{file, event, 0}, {errors_, POLLIN, 0}}};
  poll(events.data(), events.size(), static_cast<int>(std::ceil(seconds * 1000)));
  if (events[1].revents != 0) read_errors();
  return events[0].revents != 0;
}

void Process::read_errors() {
  std::array<char, 1 << 16> piece;  // as much as a pipe holds
  const ssize_t count = read(errors_, piece.data(), piece.size());
  if (count > 0) diagnostics_.add(std::string_view(piece.data(), count));
  if (count == 0) errors_.reset();
}

void Process::trace(char direction, std::string_view lines) const {
  while (!trace_name_.empty() && !lines.empty()) {
    fmt::print(stderr, "{} {} {}\n", trace_name_, direction, take_line(lines));
  }
}

bool Process::ends_within(double seconds) {
  Deadline deadline({.processor = seconds, .sleep = seconds, .patience = 30 * seconds});
  return !wait_for(socket_, POLLIN, deadline);
}

Fault Process::how_it_ended() {
  if (!ends_within(1)) return {Fault::crash, "closed its output"};
  int status = 0;
  if (read(socket_, &status, sizeof status) <= 0) {
    return {Fault::crash, "ended because its keeper was killed", Fault::killer};
  }
  if (status < 0) {
    return {Fault::crash, "cannot be run: " + std::generic_category().message(-status)};
  }
  // A shell passes on its child's death by a signal as 128 plus that signal.
  const int signal = WIFSIGNALED(status) ? WTERMSIG(status) : WEXITSTATUS(status) - 128;
  if (signal == SIGKILL && oom_kills() > earlier_oom_kills_) {
    return {Fault::crash, "was killed while memory was short", Fault::machine};
  }
  return {Fault::crash,
          WIFSIGNALED(status)
              ? fmt::format("was ended by signal {} ({})", signal, strsignal(signal))
              : fmt::format("exited with status {}", WEXITSTATUS(status)),
          comes_from_outside(signal) ? Fault::killer : Fault::program};
}

void Process::report_crash(const Fault& how) {
  read_errors();
  const std::string last_line = diagnostics_.report_crash();
  const std::string last_words = last_line.empty() ? "" : ", after saying: " + last_line;
  throw Fault(Fault::crash, how.what() + last_words, how.suspect);
}

}  // namespace mblab::outside
