#include "actors/training.hpp"
#include "cli/commands.hpp"
#include "cli/stop_signals.hpp"
#include "core/error.hpp"
#include "core/machine.hpp"
#include "core/parse.hpp"
#include "policies/outside/outside.hpp"

namespace palestra::cli {

int worker_command(const WorkerArguments& arguments, const Context& context) {
  const StopSignals signals;
  for (const std::string& word : arguments.allowed) {
    if (!OutsideName::parse(word)) {
      throw UsageError(
          concat("--allow takes an environment or a function, such as gymnasium:CartPole-v1, not ", quote(word)));
    }
    allow_outside(context.catalogue, word);
  }
  WorkerLaunch launch;
  launch.workers = arguments.workers.value_or(usable_cpus());
  launch.stop = signals.token();
  launch.learner.endpoint = net::Endpoint::parse(arguments.connect).text;
  if (arguments.keys) launch.learner.keys = net::WorkerKeys::load(*arguments.keys);
  if (arguments.metrics) launch.metrics = net::Address::parse(*arguments.metrics);
  if (arguments.wait) launch.learner.wait = parse_time(*arguments.wait).value();
  work(launch, context.catalogue);
  return 0;
}

}  // namespace palestra::cli
