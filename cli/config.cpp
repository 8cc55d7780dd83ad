#include <iostream>

#include <nlohmann/json.hpp>

#include "cli/commands.hpp"
#include "learner/run/run_request.hpp"

namespace palestra::cli {

int config_command(const ConfigArguments& arguments, const Context& context) {
  const TrainConfig config = arguments.request(context.catalogue).new_run(context.catalogue);
  std::cout << (context.json ? to_line(settings_to_json(config.settings)) + '\n' : to_config_file(config));
  return 0;
}

}  // namespace palestra::cli
