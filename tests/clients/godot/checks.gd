extends SceneTree
## Checks of the add-on that need Godot. test_godot.py runs this, and fails on any error in the output.

const HUMAN := PalestraTruco.HUMAN
const BOT := PalestraTruco.BOT
const CARDS := [{"numero": 7, "palo": "oro"}, {"numero": 6, "palo": "OROS"}, {"numero": 1, "palo": "Espada"}]
const VIEW := {"seat": 1, "mano": 0, "scores": [3, 7], "hand": ["6b", "5b", "2o"], "moves": ["0:4c"]}

enum Palo { COPA, ORO, BASTO, ESPADA }


class Carta:
	var numero: int
	var palo: Palo

	func _init(its_numero: int, its_palo: Palo) -> void:
		numero = its_numero
		palo = its_palo


## Gives the moves that it is told to, once the real library has accepted the view.
class Scripted:
	extends PalestraOpponent
	var answers := []
	var views := []

	func ask(view: Dictionary) -> String:
		views.append(view.duplicate(true))
		await super(view)
		return answers.pop_front()


var _opponent: Scripted
var _truco: PalestraTruco


func _initialize() -> void:
	for method in get_method_list():
		if method.name.begins_with("check_"):
			_opponent = Scripted.new()
			_truco = PalestraTruco.new(_opponent, {}, Palo)
			await call(method.name)
			_opponent.free()
			print("ran ", method.name)
	quit()


func expect(actual: Variant, wanted: Variant) -> void:
	if actual != wanted:
		push_error("got %s, and wanted %s" % [actual, wanted])


func failures_of(opponent: PalestraOpponent) -> Array:
	var messages := []
	opponent.failed.connect(messages.append)
	return messages


func check_the_questions_of_a_turn_share_one_decision() -> void:
	_opponent.answers = ["6o"]
	_truco.dealt(CARDS, BOT, 2, 9)
	expect(await _truco.call_envido(), "")
	expect(await _truco.call_truco(), "")
	expect(await _truco.should_fold(), false)
	expect(await _truco.choose_card(), CARDS[1])
	expect(_opponent.views, [{"rules": {}, "seat": 1, "mano": 1, "scores": [2, 9], "hand": ["7o", "6o", "1e"], "moves": []}])


func check_a_fold_is_told() -> void:
	_opponent.answers = ["mazo"]
	_truco.dealt(CARDS, BOT, 0, 0)
	expect(await _truco.should_fold(), true)
	expect(await _truco.choose_card(), CARDS[0])


func check_cards_may_be_objects_with_an_enum_of_suits() -> void:
	var cards := [Carta.new(1, Palo.ESPADA), Carta.new(12, Palo.COPA), Carta.new(3, Palo.BASTO)]
	_opponent.answers = ["12c"]
	_truco.dealt(cards, HUMAN, 0, 0)
	_truco.played(HUMAN, Carta.new(4, Palo.ORO))
	expect(await _truco.choose_card(), cards[1])
	expect([_opponent.views[0].hand, _opponent.views[0].moves], [["1e", "12c", "3b"], ["0:4o"]])


func check_a_losing_pie_keeps_its_envido_secret() -> void:
	_opponent.answers = ["1e"]
	_truco.dealt(CARDS, BOT, 0, 0)
	_truco.said(BOT, "envido")
	_truco.said(HUMAN, "quiero")
	_truco.envido_compared(27, 33)
	_truco.scored(0, 2)
	await _truco.choose_card()
	expect(_opponent.views[0].envido, [null, 33])


func check_the_bot_may_play_before_its_truco_is_answered() -> void:
	_opponent.answers = ["truco", "6o", "quiero", "7o"]
	_truco.dealt(CARDS, BOT, 0, 0)
	_truco.said(BOT, await _truco.call_truco())
	_truco.played(BOT, await _truco.choose_card())
	_truco.said(HUMAN, "retruco")
	_truco.said(BOT, await _truco.answer_truco())
	_truco.played(HUMAN, {"numero": 4, "palo": "copa"})
	expect(await _truco.choose_card(), CARDS[0])
	expect(_opponent.views[1].moves, ["1:truco", "0:quiero"])
	expect(_opponent.views[3].moves, ["1:truco", "0:retruco", "1:quiero", "1:6o", "0:4c"])


func check_calls_that_the_game_never_makes_still_end_in_a_card() -> void:
	_opponent.answers = ["falta_envido", "truco", "1e"]
	_truco.dealt(CARDS, BOT, 3, 14)
	expect(await _truco.choose_card(), CARDS[2])
	expect(_opponent.views[2].moves, ["1:falta_envido", "0:no_quiero", "1:truco", "0:quiero"])


func check_envido_answers_a_truco_only_where_the_game_allows_it() -> void:
	_opponent.answers = ["envido", "retruco"]
	_truco.dealt(CARDS, HUMAN, 0, 0)
	_truco.said(HUMAN, "truco")
	expect(await _truco.answer_truco(), "retruco")
	_truco.envido_answers_truco = true
	expect(await _truco.answer_truco(), "envido")


func check_two_flores_are_bet_on() -> void:
	_opponent.answers = ["contraflor", "4o"]
	_truco.rules = {"flor": true}
	_truco.dealt([CARDS[0], CARDS[1], {"numero": 4, "palo": "oro"}], HUMAN, 0, 0)
	_truco.flor_declared(HUMAN)
	_truco.flor_declared(BOT)
	_truco.said(BOT, await _truco.answer_flor())
	_truco.said(HUMAN, "quiero")
	_truco.flores_compared(BOT)
	_truco.scored(0, 6)
	_truco.played(HUMAN, {"numero": 4, "palo": "copa"})
	await _truco.choose_card()
	expect(_opponent.views[1].moves, ["1:contraflor", "0:quiero", "0:4c"])


func check_bad_events_are_named_and_the_match_can_go_on() -> void:
	var opponent := PalestraOpponent.new()
	var failures := failures_of(opponent)
	var truco := PalestraTruco.new(opponent)
	truco.dealt(CARDS, HUMAN, 0, 0)
	truco.played(HUMAN, CARDS[0])
	expect(await truco.choose_card(), CARDS[0])
	expect(await truco.answer_truco(), "no_quiero")
	expect(failures, ["the card 7o appears twice"])
	truco.played(HUMAN, {"numero": 4, "palo": 2})
	expect("enum of suits" in failures[1], true)
	truco.played(HUMAN, "4c")
	expect("is not a card" in failures[2], true)
	opponent.free()


func check_the_node_follows_its_properties_and_names_what_is_wrong() -> void:
	var opponent := PalestraOpponent.new()
	var failures := failures_of(opponent)
	opponent.player = "bully"
	expect(await opponent.ask(JSON.parse_string(JSON.stringify(VIEW))), "real_envido")
	opponent.player = "ñandú"
	expect(await opponent.ask(VIEW), "")
	opponent.policy_file = "res://missing.safetensors"
	expect(await opponent.ask(VIEW), "")
	opponent.policy_file = "res://project.godot"
	expect(await opponent.ask(VIEW), "")
	opponent.policy_file = "res://truco.safetensors"
	expect((await opponent.ask(VIEW)).is_empty(), false)
	expect([failures.size(), "'ñandú'" in failures[0], "missing" in failures[1]], [3, true, true])
	opponent.free()


func check_the_extension_serves_typed_code() -> void:
	var library := PalestraLibrary.new()
	expect(library.act(JSON.stringify(VIEW), 1).has("error"), true)
	expect(library.open_policy(PackedByteArray(), "easy").has("error"), true)
	expect(library.open("truco", "bully", "expert").has("error"), false)
	expect(library.act(JSON.stringify(VIEW), 1), {"move": "real_envido"})


func check_a_style_changes_the_moves_and_a_bot_has_none() -> void:
	var calls := {}
	for style: String in ["bold", "cautious"]:
		var opponent := PalestraOpponent.new()
		opponent.style = style
		opponent.random_seed = 1
		calls[style] = 0
		for question in 200:
			calls[style] += int("envido" in await opponent.ask(VIEW.merged({"hand": ["10b", "4b", "2o"]}, true)))
		opponent.free()
	expect(calls["bold"] > calls["cautious"] + 20, true)
	var failures := failures_of(_opponent)
	_opponent.answers = [""]
	_opponent.player = "bully"
	_opponent.style = "bold"
	await _opponent.ask(VIEW)
	expect(failures, ["'bully' is a bot, and only a policy has styles"])


func check_the_adaptive_level_follows_the_results_that_it_is_told() -> void:
	var opponent := PalestraOpponent.new()
	var failures := failures_of(opponent)
	opponent.level = "adaptive"
	await opponent.ask(VIEW)
	var first: float = opponent.adaptation["level"]
	opponent.match_ended("loss")
	opponent.match_ended("lost")
	for question in 2:
		await opponent.ask(VIEW)
	expect([opponent.adaptation["level"] < first, int(opponent.adaptation["matches"]), failures.size()], [true, 1, 1])
	opponent.adaptation = {"level": 7}
	expect(await opponent.ask(VIEW), "")
	expect("from -1 to 1" in failures[1], true)
	opponent.free()
