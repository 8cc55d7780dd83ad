"""Keeps the manual's references in step with the program, in both directions."""

import re
import tomllib

import pytest
from harness import ROOT

DOCS = ROOT / "docs"
PAGES = sorted([*ROOT.glob("*.md"), *DOCS.glob("*.md"), ROOT / "policies/trained/README.md"])
FLAG = r"(?<![\w-])--[a-z][a-z-]*"
LAYERS = """
from gymnasium import Env, spaces

class Layers(Env):
    observation_space = spaces.Tuple([spaces.Box(0, 1, (4, 4, 1)), spaces.Box(0, 1, (3, 2))])
    action_space = spaces.Discrete(2)

    def reset(self, seed=None, options=None):
        return self.observation_space.sample(), {}

    def step(self, action):
        return self.observation_space.sample(), 0, True, False, {}
"""


def rows(page, header):
    """The cells of each row of the page's tables whose header begins with this."""
    tables = re.findall(rf"^\| {header}.*\n\|-.*\n((?:\|.*\n)+)", (DOCS / page).read_text(), re.MULTILINE)
    return [[cell.strip() for cell in row.split("|")[1:]] for table in tables for row in table.splitlines()]


def in_code(cell):
    return re.findall(r"`([^`]+)`", cell)


def documented(page, header=r"Key \| Default"):
    """Each option, with its default where the page gives one as TOML."""
    options = {}
    for names, default, *_ in rows(page, header):
        values = in_code(default) if re.fullmatch(r"`[^`]+`(, `[^`]+`)*", default) else []
        for index, name in enumerate(in_code(names)):
            options[name] = tomllib.loads(f"value = {values[index]}")["value"] if values else None
    return options


def flattened(table, prefix=""):
    options = {}
    for key, value in table.items():
        options |= flattened(value, f"{prefix}{key}.") if isinstance(value, dict) else {prefix + key: value}
    return options


def defaults(palestra, game, *flags):
    (palestra.folder / "bare.toml").write_text(f'game = "{game}"')
    return palestra.json("config", "bare.toml", "--decisions", 1, *flags)


def assert_agree(manual, program):
    assert set(manual) == set(program)
    stated = {key: value for key, value in manual.items() if value is not None}
    assert stated == {key: program[key] for key in stated}


def test_the_options_of_a_run_and_their_defaults(palestra):
    options = flattened(defaults(palestra, "clash") | {"rules": {"*": None}, "decisions": 0})  # Clash has them all
    assert_agree(documented("configuration.md"), options)


def layer_options(palestra):
    """Those that a game has only with every layer."""
    (palestra.folder / "layers.py").write_text(LAYERS)
    chosen = ("--set", "network.core=gru", "--set", "network.entities=attention")
    options = flattened(defaults(palestra, "python:layers.py:Layers", *chosen))
    return {
        key: options[key] for key in set(options) - set(flattened(defaults(palestra, "clash"))) if "rules" not in key
    }


def test_the_options_of_each_layer_and_their_defaults(palestra):
    assert_agree(documented("configuration.md", r"Layer's key \| Default"), layer_options(palestra))


def test_the_options_and_defaults_of_the_action_value_critic(palestra):
    state, action = (
        flattened(defaults(palestra, "clash", "--set", f"ppo.critic={one}")) for one in ("state", "action")
    )
    changed = {key: value for key, value in action.items() if state.get(key) != value}
    manual = documented("configuration.md", r"Option \| Default")
    for key in ("ppo.critic", "exploiters.learning_rate"):  # the second follows from ppo.learning_rate
        del changed[key]
    assert_agree(manual, changed | {"ppo.bonus.NAME": None})


@pytest.mark.parametrize(("game", "page"), [("truco", "truco"), ("mus", "mus"), ("kuhn", "poker"), ("leduc", "poker")])
def test_the_rules_of_a_card_game_and_their_defaults(palestra, game, page):
    assert_agree(documented(f"{page}.md"), defaults(palestra, game).get("rules", {}))


def test_the_rules_of_truco_in_pairs_and_their_defaults(palestra):
    rules = defaults(palestra, "truco", "--set", "rules.players=4")["rules"]
    assert_agree(documented("truco.md") | documented("truco-pairs.md") | {"players": 4}, rules)


def test_the_rules_of_clash_and_their_defaults(palestra):
    unprinted = ("--set", "rules.cards.giant.buildabot_id=1")  # it has no default, and is printed only if it is given
    rules = defaults(palestra, "clash", *unprinted)["rules"]
    for part, header in [("cards", "Key of a card"), ("towers", "Key of a tower")]:
        listed = {name for names, *_ in rows("clash.md", header) for name in in_code(names)}
        assert listed == {key for each in rules.pop(part).values() for key in each}
    manual = documented("clash.md") | documented("clash.md", "Weight")
    for key in ("rule_set", "rewards.mode"):  # these stand for other options, and so are not printed
        assignment = f"rules.{key}={manual.pop(key)}"
        assert palestra.json("config", "bare.toml", "--decisions", 1, "--set", assignment) == defaults(
            palestra, "clash"
        )
    assert_agree(manual, flattened(rules))


def test_the_ladders_options_for_players_and_their_defaults(palestra):
    rules = defaults(palestra, "clash", "--set", "rules.rule_set=ladder")["rules"]
    for of_the_match in ("rule_set", "match", "elixir", "periods", "decks"):
        del rules[of_the_match]
    assert_agree(documented("ladder-players.md"), flattened(rules))


def commands(palestra, *words):
    """The flags of each command, by its words."""
    text = palestra.run(*words, "--help").stdout
    listed = re.findall(r"^  (\w+) ", text.partition("SUBCOMMANDS:")[2], re.MULTILINE)
    if not listed:
        return {" ".join(words): set(re.findall(rf"^ +(?:-h, +)?({FLAG})", text, re.MULTILINE)) - {"--help", "--json"}}
    return {command: flags for word in listed for command, flags in commands(palestra, *words, word).items()}


def test_the_commands_and_their_flags_in_the_reference_and_in_every_example(palestra):
    accepted = commands(palestra)
    usages = re.findall(
        r"^    palestra ([a-z ]+\b)(.*(?:\n {5,}.*)*)", (DOCS / "commands.md").read_text(), re.MULTILINE
    )
    assert {words.strip(): set(re.findall(FLAG, rest)) for words, rest in usages} == accepted
    for page in PAGES:
        for command, flags in accepted.items():
            for example in re.findall(rf"(?:\./run|palestra|build/dice) {command} [^`#&\n]*", page.read_text()):
                assert set(re.findall(FLAG, example)) <= flags | {"--json"}, f"{page.name}: {example}"


def test_every_option_that_a_page_mentions_exists(palestra):
    options = flattened(defaults(palestra, "clash")) | {"ppo.bonus": None}
    options |= flattened(defaults(palestra, "clash", "--set", "ppo.critic=action"))
    options |= dict.fromkeys(["network.conv", "network.attention", "ppo.sequence"])
    sections = "|".join({key.partition(".")[0] for key in options if "." in key} - {"rules"})
    for page in PAGES:
        assert set(re.findall(rf"(?<![\w/.-])(?:{sections})\.[a-z_]+", page.read_text())) <= set(options), page.name


def test_every_path_in_the_architecture_exists():
    tops = "|".join(folder for folder, *_ in map(in_code, (row[0] for row in rows("architecture.md", "Folder"))))
    paths = re.findall(rf"`((?:{tops}|tests/|deploy/)[\w/.]*)`", (DOCS / "architecture.md").read_text())
    assert len(paths) > 20
    assert [path for path in paths if not (ROOT / path).exists()] == []


def prose(page):
    return re.sub(r"```.*?```", "", page.read_text(), flags=re.DOTALL)


def anchors(page):
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_every_link_leads_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose(page)):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), f"{path}#{anchor}"


def test_the_readme_lists_every_page():
    listed = set(re.findall(r"\(docs/([\w-]+\.md)", (ROOT / "README.md").read_text()))
    assert listed == {page.name for page in DOCS.glob("*.md")}
