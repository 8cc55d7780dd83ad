#include "server/bot_memory_store.hpp"

#include "core/error.hpp"
#include "policies/memory_file.hpp"
#include "server/names.hpp"

namespace palestra::server {

struct SharedMemory {
  MemoryOwner owner;
  std::unique_ptr<Player> bot;
  std::optional<MemoryFileLock> file_lock;
  std::optional<NameIndex> names;
  // Playing and saving only read the memory, so each has a mutex of its own. Learning takes both, `saving` first.
  std::mutex saving;
  std::mutex playing;
  bool unsaved = false;  ///< Under `saving`.
};

namespace {

/// The file of that many fits its limit, however long they play.
constexpr std::size_t max_people = 10'000;

std::string file_name_of(const OfferedPlayer& bot) { return concat(bot.game().full_name(), '-', bot.name(), ".json"); }

/// A bot at one table, whose memory is in use at others, on other threads.
class SharedMemoryPlayer final : public Player {
 public:
  explicit SharedMemoryPlayer(SharedMemory& shared) : shared_(shared), twin_(shared.bot->twin()) {}
  SharedMemoryPlayer(const SharedMemoryPlayer&) = delete;
  SharedMemoryPlayer& operator=(const SharedMemoryPlayer&) = delete;
  ~SharedMemoryPlayer() override {
    for (const std::string& person : people_) shared_.names->release(person);
  }

  void play(VectorEnv& env, std::span<const Turn> turns) override {
    const std::scoped_lock lock(shared_.playing);
    twin_->play(env, turns);
  }

  Json explain(const VectorEnv& env, const Turn& turn) const override {
    const std::scoped_lock lock(shared_.playing);
    return twin_->explain(env, turn);
  }

  void answer(std::span<Question> questions) const override { twin_->answer(questions); }
  Memory* memory() override { return twin_->memory(); }

  void begin_game(int env_id, std::span<const std::string> names) override {
    std::vector<std::string> spellings(names.begin(), names.end());
    for (std::string& name : spellings) {
      if (!name.empty()) name = people_.emplace_back(shared_.names->reserve(name));
    }
    twin_->begin_game(env_id, spellings);
  }

  void end_game(int env_id, const Record& record) override {
    const std::scoped_lock saving(shared_.saving);
    const std::scoped_lock playing(shared_.playing);
    twin_->end_game(env_id, record);
    for (const std::string& person : people_) shared_.names->add(person);
    shared_.unsaved = true;
  }

 private:
  SharedMemory& shared_;
  std::unique_ptr<Player> twin_;
  std::vector<std::string> people_;  ///< As the memory spells them.
};

}  // namespace

BotMemoryStore::BotMemoryStore(const ServerContext& context, const FolderLock* folder) : folder_(folder) {
  for (const auto& registered : context.players.all()) {
    const Contestant& contestant = registered->contestant();
    auto bot = contestant.policy ? nullptr : contestant.make_bot(registered->game());
    if (!bot || bot->memory() == nullptr) continue;
    auto& memory = dynamic_cast<ProfileMemory&>(*bot->memory());
    const std::string name = file_name_of(*registered);
    SharedMemory& shared = *(by_file_name_[name] = std::make_unique<SharedMemory>());
    shared.owner = {registered->game().name, contestant.bot};
    shared.bot = std::move(bot);
    if (folder != nullptr) {
      const std::filesystem::path file = folder->path() / name;
      expect(shared.file_lock.emplace(file).held(), "another process is using ", file.string());
      if (exists(file)) load_memory(file, shared.owner, memory);
    }
    shared.names.emplace(memory);
  }
}

BotMemoryStore::~BotMemoryStore() = default;

std::shared_ptr<Player> BotMemoryStore::seat(const OfferedPlayer& registered) {
  const auto found = by_file_name_.find(file_name_of(registered));
  return found == by_file_name_.end() ? nullptr : std::make_shared<SharedMemoryPlayer>(*found->second);
}

void BotMemoryStore::expect_room_for(const OfferedPlayer& registered, const std::string& person) const {
  const auto found = by_file_name_.find(file_name_of(registered));
  if (found == by_file_name_.end() || person.empty()) return;
  const NameIndex& names = *found->second->names;
  if (names.size() < max_people || names.find(person)) return;
  throw RequestError(
      429, "memory_full",
      concat(quote(registered.name()), " has learnt of ", max_people, " people; sit down without a name"));
}

void BotMemoryStore::save() {
  if (folder_ == nullptr) return;
  for (const auto& [name, shared] : by_file_name_) {
    const std::scoped_lock lock(shared->saving);
    if (!shared->unsaved) continue;
    save_memory(folder_->path() / name, shared->owner, *shared->bot->memory(), *shared->file_lock);
    shared->unsaved = false;
  }
}

}  // namespace palestra::server
