@tool
class_name Suite
extends Node3D
# The base of every suite: checks, and time. A check that fails pushes an error, which fails the run.

var checks := 0


class ErrorLog extends Logger:
	var messages := PackedStringArray()

	func _log_error(
			_function: String, _file: String, _line: int, code: String, rationale: String,
			_editor_notify: bool, _type: int, _backtraces: Array[ScriptBacktrace]
	) -> void:
		messages.append(code + rationale)


func check(holds: bool, what: String) -> void:
	checks += 1
	if not holds:
		push_error("expected that " + what)


func check_equal(actual: Variant, expected: Variant) -> void:
	var equal: bool = actual == expected
	check(equal, "%s is %s" % [actual, expected])


func check_near(actual: float, expected: float, margin: float) -> void:
	check(absf(actual - expected) <= margin, "%s is within %s of %s" % [actual, margin, expected])


func check_close(actual: Vector3, expected: Vector3, margin: float) -> void:
	check(actual.distance_to(expected) <= margin, "%s is within %s of %s" % [actual, margin, expected])


# That `action`, and the tick after it, push exactly one error or warning, which has `text` in it.
func expect_error(text: String, action: Callable) -> void:
	var errors := ErrorLog.new()
	OS.add_logger(errors)
	printerr("expecting an error")
	action.call()
	await ticks(1)
	printerr("expecting no more")
	OS.remove_logger(errors)
	check(errors.messages.size() == 1 and text in errors.messages[0], "%s is one error with %s" % [errors.messages, text])


# Returns as a tick begins, before any node has run in it.
func ticks(count: int) -> void:
	for tick in count:
		await get_tree().physics_frame


func seconds(duration: float) -> void:
	await ticks(roundi(duration * Engine.physics_ticks_per_second))


func set_tick_rate(rate: int) -> void:
	Engine.physics_ticks_per_second = rate
	await get_tree().process_frame
	await ticks(1)


# A list that fills with the events of a signal.
static func record(emitter: Signal) -> Array[RiposteEvent]:
	var events: Array[RiposteEvent] = []
	emitter.connect(func(event: RiposteEvent) -> void: events.append(event))
	return events


func add_world(combat_file := "") -> RiposteWorld:
	var world := RiposteWorld.new()
	world.combat_file = combat_file
	add_child(world)
	return world
