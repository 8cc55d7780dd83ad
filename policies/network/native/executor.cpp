#include "policies/network/executor.hpp"

#include "policies/network/native/pass.hpp"

namespace palestra {
namespace {

class NativeExecutor final : public Executor {
 public:
  explicit NativeExecutor(std::shared_ptr<native::Parameters> parameters)
      : parameters_(std::move(parameters)), pass_(*parameters_) {}

  void load(std::span<const float> weights) override { parameters_->load(weights); }

  Logits forward(const BatchView& rows, std::vector<float>& values) override {
    pass_.forward(rows);
    values.resize(rows.size());
    for (int row = 0; row < std::ssize(values); ++row)
      values[row] = (pass_.value(row) + pass_.correction(row)) * parameters_->value_scale;
    return logits_in(pass_.head(), pass_.head().columns() - 1);
  }

  Logits target_logits(const TargetedRows& targeted) override {
    pass_.forward_targets(targeted);
    return logits_in(pass_.targets(), pass_.targets().columns());
  }

  Logits advantages() override {
    if (parameters_->advantage_head.weight.rows() == 0) return {};
    pass_.forward_advantages();
    return logits_in(pass_.advantages(), pass_.advantages().columns());
  }

  Logits components() override { return logits_in(pass_.components(), pass_.components().columns()); }
  Logits states() override { return logits_in(pass_.states(), pass_.states().columns()); }
  int state_size() const override { return parameters_->graph.state_size(); }

  bool exponentiate(const Logits& logits, std::span<const std::uint8_t> masks) const override {
    const auto masked_exp = parameters_->kernels.masked_exp;
    if (masked_exp == nullptr) return false;
    masked_exp({logits.first, static_cast<std::ptrdiff_t>(logits.stride)}, {logits.width, masks});
    return true;
  }

  std::unique_ptr<Executor> fork() const override { return std::make_unique<NativeExecutor>(parameters_); }

 private:
  static Logits logits_in(native::Matrix& matrix, std::size_t width) {
    return {matrix.start(0), width, static_cast<std::size_t>(matrix.stride())};
  }

  std::shared_ptr<native::Parameters> parameters_;
  native::Pass pass_;
};

}  // namespace

std::unique_ptr<Executor> native_executor(const native::Kernels& kernels, const Graph& graph, const Encoding& encoding,
                                          std::span<const float> weights) {
  if (!graph.fits(encoding)) throw std::invalid_argument("the network does not fit the game");
  auto parameters = std::make_shared<native::Parameters>(kernels, graph, encoding);
  parameters->load(weights);
  return std::make_unique<NativeExecutor>(std::move(parameters));
}

std::unique_ptr<Executor> portable_executor(const Graph& graph, const Encoding& encoding,
                                            std::span<const float> weights) {
  return native_executor(native::portable_kernels(), graph, encoding, weights);
}

}  // namespace palestra
