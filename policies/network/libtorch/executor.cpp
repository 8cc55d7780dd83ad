#include <future>
#include <mutex>

#include <ATen/ops/cat.h>
#include <c10/core/InferenceMode.h>

#include "policies/network/backend.hpp"
#include "policies/network/libtorch/network.hpp"

namespace palestra {
namespace {

/// A network that threads may share. Whichever finds it free makes one pass for all that are waiting.
class SharedNetwork {
 public:
  struct Answer {
    Network::Output output;  ///< Its features and tokens, on the device.
    at::Tensor head;         ///< [rows, choices + 1], on the host: the choices' logits, then the critic's best value
    at::Tensor states;       ///< On the host.
  };

  SharedNetwork(Backend backend, const Graph& graph, const Encoding& encoding, std::span<const float> weights)
      : device_(backend), network_(graph, encoding, weights, device_) {}

  Answer forward(const BatchView& rows) {
    std::future<Answer> answer;
    {
      const std::scoped_lock lock(queue_mutex_);
      waiting_.rows.push_back(rows);
      answer = waiting_.answers.emplace_back().get_future();
    }
    const std::scoped_lock lock(network_mutex_);
    if (answer.wait_for(std::chrono::seconds(0)) != std::future_status::ready) serve(take_waiting());
    return answer.get();
  }

  at::Tensor target_logits(const Network::Output& output, const TargetedRows& targeted) const {
    const c10::InferenceMode no_gradients;
    const auto on_device = device_.enter();
    at::Tensor targeted_rows = stage_targets(targeted, device_);
    device_.upload({&targeted_rows});
    return network_.target_logits(output, targeted_rows).cpu();
  }

  at::Tensor head(at::Tensor (Network::*which)(const at::Tensor&) const, const at::Tensor& features) const {
    const c10::InferenceMode no_gradients;
    const auto on_device = device_.enter();
    return (network_.*which)(features).cpu();
  }

 private:
  struct Requests {
    std::vector<BatchView> rows;
    std::vector<std::promise<Answer>> answers;
  };

  Requests take_waiting() {
    const std::scoped_lock lock(queue_mutex_);
    return std::exchange(waiting_, {});
  }

  /// If it throws, the other threads find their promises broken.
  void serve(Requests requests) const {
    const c10::InferenceMode no_gradients;
    const auto on_device = device_.enter();
    Inputs inputs(requests.rows, device_);
    device_.upload(inputs.tensors());
    const Network::Output output = network_.forward(inputs);
    const at::Tensor head = at::cat({output.head.slice(1, 0, -1), output.values().unsqueeze(1)}, 1).cpu();
    const at::Tensor states = output.states.defined() ? output.states.cpu() : at::Tensor();
    for (std::int64_t i = 0, first = 0; i < std::ssize(requests.rows); ++i) {
      const std::int64_t count = std::ssize(requests.rows[i]);
      const auto own = [&](const at::Tensor& all) { return all.defined() ? all.narrow(0, first, count) : all; };
      requests.answers[i].set_value(
          {{.features = own(output.features), .tokens = own(output.tokens)}, own(head), own(states)});
      first += count;
    }
  }

  Device device_;
  Network network_;
  std::mutex network_mutex_;
  std::mutex queue_mutex_;
  Requests waiting_;
};

class TorchExecutor final : public Executor {
 public:
  TorchExecutor(Backend backend, bool shared, Graph graph, Encoding encoding, std::span<const float> weights)
      : backend_(backend), shared_(shared), graph_(std::move(graph)), encoding_(std::move(encoding)) {
    load(weights);
  }

  void load(std::span<const float> weights) override {
    const auto make = [&] { return std::make_shared<SharedNetwork>(backend_, graph_, encoding_, weights); };
    if (!shared_) {
      network_ = make();
      return;
    }
    // A process plays one game. Rows with hidden bytes, such as an exploiter's, cannot share a pass with rows without.
    static std::mutex mutex;
    static std::map<std::pair<std::uint64_t, int>, std::weak_ptr<SharedNetwork>> networks;
    const std::scoped_lock lock(mutex);
    std::erase_if(networks, [](const auto& entry) { return entry.second.expired(); });
    std::weak_ptr<SharedNetwork>& known = networks[{digest_of(weights), encoding_.hidden_width()}];
    network_ = known.lock();
    if (!network_) known = network_ = make();
  }

  Logits forward(const BatchView& rows, std::vector<float>& values) override {
    answer_ = network_->forward(rows);
    const Logits head = logits_in(answer_.head);
    values.resize(rows.size());
    for (std::size_t row = 0; row < values.size(); ++row) values[row] = head[row].back();
    return {head.first, head.width - 1, head.stride};
  }

  Logits target_logits(const TargetedRows& targeted) override {
    targets_ = network_->target_logits(answer_.output, targeted);
    return logits_in(targets_);
  }

  Logits advantages() override {
    if (!graph_.heads.advantages) return {};
    advantages_ = network_->head(&Network::advantages, answer_.output.features);
    return logits_in(advantages_);
  }

  Logits components() override {
    if (graph_.heads.components == 0) return {};
    components_ = network_->head(&Network::components, answer_.output.features);
    return logits_in(components_);
  }

  Logits states() override { return answer_.states.defined() ? logits_in(answer_.states) : Logits{}; }
  int state_size() const override { return graph_.state_size(); }

  std::unique_ptr<Executor> fork() const override { return std::make_unique<TorchExecutor>(*this); }

 private:
  static Logits logits_in(const at::Tensor& matrix) {
    const auto width = static_cast<std::size_t>(matrix.size(1));
    return {matrix.data_ptr<float>(), width, width};
  }

  Backend backend_;
  bool shared_;
  Graph graph_;
  Encoding encoding_;
  std::shared_ptr<SharedNetwork> network_;
  SharedNetwork::Answer answer_;
  at::Tensor targets_;
  at::Tensor advantages_;
  at::Tensor components_;
};

}  // namespace

std::unique_ptr<Executor> torch_executor(Backend backend, bool shared, const Graph& graph, const Encoding& encoding,
                                         std::span<const float> weights) {
  return std::make_unique<TorchExecutor>(backend, shared, graph, encoding, weights);
}

}  // namespace palestra
