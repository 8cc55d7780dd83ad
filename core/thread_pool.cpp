#include "core/thread_pool.hpp"

#include <algorithm>
#include <atomic>
#include <future>

#include <boost/asio/post.hpp>
#include <boost/asio/thread_pool.hpp>

namespace palestra {

struct ThreadPool::Helpers {
  int count;
  boost::asio::thread_pool threads{static_cast<std::size_t>(count)};
};

void ThreadPool::run(int parts, const std::function<void(int)>& part) {
  if (parts == 1) return part(0);
  if (!helpers_ || helpers_->count < parts - 1) helpers_ = std::make_shared<Helpers>(parts - 1);
  std::vector<std::future<void>> results(parts);
  for (int index = parts - 1; index >= 0; --index) {
    std::packaged_task<void()> task([&part, index] { part(index); });
    results[index] = task.get_future();
    index == 0 ? task() : boost::asio::post(helpers_->threads, [own = std::move(task)]() mutable { own(); });
  }
  for (const auto& result : results) result.wait();  // all, before an exception takes `part` away
  for (auto& result : results) result.get();
}

void run_jobs(std::size_t jobs, int threads, const std::function<void(std::size_t)>& job) {
  std::atomic<std::size_t> next = 0;
  ThreadPool().run(static_cast<int>(std::clamp<std::size_t>(jobs, 1, threads)), [&](int /*thread*/) {
    try {
      for (std::size_t index = next++; index < jobs; index = next++) job(index);
    } catch (...) {
      next = jobs;
      throw;
    }
  });
}

}  // namespace palestra
