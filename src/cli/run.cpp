#include <algorithm>
#include <condition_variable>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <exception>
#include <filesystem>
#include <future>
#include <mutex>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <system_error>
#include <thread>
#include <vector>

#include <fmt/format.h>

#include <opgate/compiler/run.hpp>

#include "commands.hpp"
#include "console.hpp"
#include "io/platform.hpp"
#include "io/real_numbers.hpp"
#include "io/staged_file.hpp"
#include "io/tensor_file.hpp"
#include "progress.hpp"

namespace opgate::cli {
namespace {

/// Opening it anew would empty a file that it is redirected to.
bool is_standard_output(const std::string& path) { return path == "-" || path == "/dev/stdout"; }

/// The later result would replace the earlier. A stream, such as /dev/null, takes one after the other.
void require_distinct(std::span<const std::optional<std::string>> paths) {
  namespace fs = std::filesystem;
  std::set<fs::path> places;
  for (const std::optional<std::string>& path : paths) {
    std::error_code unknown;
    if (!path || is_standard_output(*path) || io::platform::is_stream(*path)) continue;
    const fs::path place = fs::weakly_canonical(fs::absolute(io::platform::native(*path), unknown), unknown);
    if (unknown || places.insert(place).second) continue;
    throw Error(ErrorCode::invalid, fmt::format("--output names the file {} twice; each result needs its own", *path));
  }
}

/// The files of --output. They appear all together, or not at all.
class OutputFiles {
 public:
  OutputFiles(const RunArguments& arguments, const std::vector<Port>& ports)
      : ports_(&ports),
        paths_(io::paths_by_port(arguments.outputs, ports, "--output")),
        files_(ports.size()),
        dequantize_(arguments.dequantize) {
    require_distinct(paths_);
  }

  void append(const std::vector<Runner::Bytes>& results, const io::Batch& batch) {
    for (const bool to_stream : {false, true}) {
      for (std::size_t i = 0; i < results.size(); ++i) {
        if (paths_[i] && is_standard_output(*paths_[i]) == to_stream) append(i, results[i], batch);
      }
    }
  }

  void commit() {
    for (const auto step : {&io::StagedFile::close, &io::StagedFile::commit}) {
      for (std::optional<io::StagedFile>& file : files_) {
        if (file) ((*file).*step)();
      }
    }
  }

 private:
  void append(std::size_t index, std::span<const std::byte> result, const io::Batch& batch) {
    const Port& port = (*ports_)[index];
    const std::string& path = *paths_[index];
    const bool as_reals = dequantize_ && io::is_quantized(port);
    const Runner::Bytes reals = as_reals ? io::dequantize(port, result) : Runner::Bytes{};
    if (as_reals) result = reals;
    if (is_standard_output(path)) {
      if (!result.empty()) print({reinterpret_cast<const char*>(result.data()), result.size()});
      return;
    }
    if (!files_[index]) {
      const std::string header =
          path.ends_with(".npy")
              ? io::npy::write_header(as_reals ? DataType::float32 : port.type, batch.shape_for(port))
              : "";
      files_[index].emplace(path).append(std::as_bytes(std::span{header}));
    }
    files_[index]->append(result);
  }

  const std::vector<Port>* ports_;
  std::vector<std::optional<std::string>> paths_;
  std::deque<std::optional<io::StagedFile>> files_;
  bool dequantize_;
};

/// Shares a batch out among threads. They read and write one at a time, and in the batch's order.
class BatchRun {
 public:
  BatchRun(io::InputFiles& inputs, OutputFiles& outputs, bool keep_state)
      : inputs_(&inputs), outputs_(&outputs), batch_(inputs.batch()), keep_state_(keep_state) {}

  void run(Runner& runner, std::int64_t threads) {
    std::deque<Runner> forks;
    while (std::ssize(forks) + 1 < std::min(keep_state_ ? 1 : threads, batch_.count)) forks.push_back(runner.fork());
    std::vector<std::future<void>> helpers;
    helpers.reserve(forks.size());
    for (Runner& fork : forks) helpers.push_back(std::async(std::launch::async, [this, &fork] { work(fork); }));
    work(runner);
    helpers.clear();
    if (failure_) std::rethrow_exception(failure_);
  }

 private:
  void work(Runner& runner) {
    std::unique_lock lock{mutex_};
    while (!failure_ && read_ < batch_.count) {
      const std::int64_t index = read_++;
      try {
        const io::InputFiles::Values values = inputs_->next();
        lock.unlock();
        const std::vector<Runner::Bytes> results = evaluate(runner, values, index);
        wait_for_turn(lock, index);
        if (!failure_) outputs_->append(results, batch_);
      } catch (...) {
        wait_for_turn(lock, index);
        if (!failure_) failure_ = std::current_exception();
      }
      ++written_;
      progress_.advance();
      turn_.notify_all();
    }
  }

  void wait_for_turn(std::unique_lock<std::mutex>& lock, std::int64_t index) {
    if (!lock.owns_lock()) lock.lock();
    turn_.wait(lock, [&] { return written_ == index; });
  }

  std::vector<Runner::Bytes> evaluate(Runner& runner, const io::InputFiles::Values& values, std::int64_t index) const {
    if (!keep_state_ && index > 0) runner.reset();
    try {
      return runner.run(std::vector<std::span<const std::byte>>{values.begin(), values.end()});
    } catch (const Error& error) {
      throw batch_.count > 1 ? error.within(fmt::format("input {} of the batch", index)) : error;
    }
  }

  io::InputFiles* inputs_;
  OutputFiles* outputs_;
  io::Batch batch_;
  bool keep_state_;
  Progress progress_{batch_.count};
  std::mutex mutex_;
  std::condition_variable turn_;
  std::int64_t read_ = 0;
  std::int64_t written_ = 0;
  std::exception_ptr failure_;
};

}  // namespace

int run_command(const RunArguments& arguments) {
  Runner runner = load_runner(arguments.program, arguments.segment);
  OutputFiles outputs{arguments, runner.outputs()};
  io::InputFiles inputs{arguments.inputs.words, runner.inputs(), {arguments.inputs.batch, arguments.inputs.quantize}};
  BatchRun{inputs, outputs, arguments.keep_state}.run(
      runner, arguments.threads > 0 ? arguments.threads : std::thread::hardware_concurrency());
  outputs.commit();
  return exit_done;
}

}  // namespace opgate::cli
