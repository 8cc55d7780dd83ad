class_name PalestraOpponent
extends Node
## A Palestra player. Give [method ask] a view, and it answers with a move.

## A question got no move. [param message] names the cause.
signal failed(message: String)

enum Backend {
	LIBRARY,  ## Inside the game, with no network.
	SERVER,  ## Over HTTP, from [code]palestra serve[/code].
}

@export var backend := Backend.LIBRARY
@export var game := "truco"
## "champion", one of the game's bots, or a name that the server was given.
@export var player := "champion"
## A name, or a number from 0 to 1 such as "0.35". A bot has no levels: leave it at "expert".
## At "adaptive", call [method match_ended] after each match.
@export_custom(PROPERTY_HINT_ENUM_SUGGESTION, "easy,normal,hard,expert,adaptive") var level := "expert"
## A bot has no styles: leave it at "none".
@export_enum("none", "bold", "cautious", "bluffer") var style := "none"
## Any number but 0 makes the moves repeatable, and the same with either back end.
@export var random_seed := 0:
	set(value):
		random_seed = value
		if value != 0:
			_random.seed = value

@export_group("Library")
## A policy to play in place of [member player].
@export_file("*.safetensors") var policy_file := ""

@export_group("Server")
@export var server_url := "http://127.0.0.1:8080"
@export var token := ""
@export var timeout_seconds := 5.0

## What the level "adaptive" has learnt of the person. Keep it in their saved game, and set it again on loading.
var adaptation := {}

var _random := RandomNumberGenerator.new()
var _library: RefCounted
var _opened_as := []


## Call it with [code]await[/code]. On failure it emits [signal failed] and gives "".
func ask(view: Dictionary) -> String:
	var request := {"seed": _random.randi(), "view": _with_integers(view)}
	if level != "expert":
		request["level"] = level
	if style != "none":
		request["style"] = style
	var sent := adaptation.duplicate(true)
	if level == "adaptive":
		request["adaptation"] = sent
	var reply: Dictionary
	if backend == Backend.SERVER:
		reply = await _ask_server(request)
	else:
		reply = _ask_library(request)
	if reply.get("move") is String:
		# A result that was added meanwhile is kept for the next question.
		if reply.get("adaptation") is Dictionary and adaptation == sent:
			adaptation = reply["adaptation"]
		return reply["move"]
	fail(str(reply.get("error", "the reply holds no move")))
	return ""


## Tells the level "adaptive" the person's result: "win", "loss" or "draw". At any other level it does nothing.
func match_ended(result: String) -> void:
	if result not in ["win", "loss", "draw"]:
		fail('the result must be "win", "loss" or "draw", not "%s"' % result)
	elif level == "adaptive":
		adaptation["results"] = adaptation.get("results", []) + [result]


## Reports a failure through [signal failed] or, if nothing listens to that, as an error.
func fail(message: String) -> void:
	if failed.get_connections().is_empty():
		push_error("Palestra: " + message)
	failed.emit(message)


func _ask_library(request: Dictionary) -> Dictionary:
	var wanted := [game, player, policy_file]
	if _opened_as != wanted:
		_opened_as = []
		var opening := _open_library()
		if opening.has("error"):
			return opening
		_opened_as = wanted
	var reply: Dictionary = _library.call("ask", JSON.stringify(request, "", false, true))
	return reply if reply.has("error") else JSON.parse_string(reply["answer"])


# The class is named only in text, so that this script also loads where there is no extension.
func _open_library() -> Dictionary:
	if not ClassDB.class_exists("PalestraLibrary"):
		return {"error": "the extension is not loaded: addons/palestra/bin needs a build for " + OS.get_name()}
	_library = ClassDB.instantiate("PalestraLibrary")
	if policy_file.is_empty():
		return _library.call("open", game, player, "expert")
	var file := FileAccess.get_file_as_bytes(policy_file)
	if file.is_empty():
		return {"error": "the policy file %s is missing or empty" % policy_file}
	return _library.call("open_policy", file, "expert")


func _ask_server(question: Dictionary) -> Dictionary:
	if not is_inside_tree():
		return {"error": "the node must be in the scene tree to reach a server"}
	var body := question.merged({"game": game, "player": player})
	var headers := PackedStringArray(["Content-Type: application/json"])
	if not token.is_empty():
		headers.append("Authorization: Bearer " + token)

	# One each, so that questions may overlap. A game that is paused still gets its answer.
	var request := HTTPRequest.new()
	request.timeout = timeout_seconds
	request.max_redirects = 0
	request.process_mode = Node.PROCESS_MODE_ALWAYS
	add_child(request)
	var url := server_url.trim_suffix("/") + "/v1/act"
	var outcome := [HTTPRequest.RESULT_REQUEST_FAILED]
	if request.request(url, headers, HTTPClient.METHOD_POST, JSON.stringify(body, "", false, true)) == OK:
		outcome = await request.request_completed
	request.queue_free()

	if outcome[0] == HTTPRequest.RESULT_TIMEOUT:
		return {"error": "%s did not answer within %s seconds" % [url, timeout_seconds]}
	if outcome[0] != HTTPRequest.RESULT_SUCCESS:
		return {"error": "cannot reach %s (HTTPRequest result %d)" % [url, outcome[0]]}
	var json := JSON.new()
	if json.parse(outcome[3].get_string_from_utf8()) != OK or not json.data is Dictionary:
		return {"error": "%s answered %d, and not with a JSON object" % [url, outcome[1]]}
	return json.data


# Godot reads every number in JSON as a float, and would write a score of 3 back as 3.0.
static func _with_integers(value: Variant) -> Variant:
	if value is float and value == float(int(value)):
		return int(value)
	if value is Array:
		return Array(value).map(_with_integers)
	if value is Dictionary:
		var copy := {}
		for key: Variant in value:
			copy[key] = _with_integers(value[key])
		return copy
	return value
