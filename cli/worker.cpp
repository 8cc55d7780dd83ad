#include "actors/machine.hpp"
#include "actors/training.hpp"
#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/stop_signals.hpp"

namespace palestra::cli {

int worker_command(const WorkerArguments& arguments, const Context& context) {
  const StopSignals signals;
  Console console;
  work(wire::Endpoint::parse(arguments.connect), arguments.workers.value_or(usable_cpus()), context.catalogue,
       console.log(), signals.token());
  return 0;
}

}  // namespace palestra::cli
