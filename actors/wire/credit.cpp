#include "actors/wire/credit.hpp"

namespace palestra::wire {

bool CreditLedger::spend(const std::string& process, Clock::time_point now) {
  Account& account = accounts_.at(process);
  if (account.held == 0) return false;
  --account.held;
  account.due = now + patience;
  return true;
}

std::map<std::string, int> CreditLedger::grant(std::int64_t parcels_wanted, Clock::time_point now) {
  for (const auto& [process, account] : accounts_) parcels_wanted -= now < account.due ? account.held : 0;

  std::map<std::string, int> granted;
  auto next = accounts_.upper_bound(last_served_);
  for (std::size_t passed_over = 0; parcels_wanted > 0 && passed_over < accounts_.size(); ++next) {
    if (next == accounts_.end()) next = accounts_.begin();
    auto& [process, account] = *next;
    if (account.held == account.limit) {
      ++passed_over;
      continue;
    }
    if (account.held++ == 0) account.due = now + patience;
    parcels_wanted -= now < account.due ? 1 : 0;
    ++granted[process];
    last_served_ = process;
    passed_over = 0;
  }
  return granted;
}

}  // namespace palestra::wire
