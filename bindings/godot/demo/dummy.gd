extends Fighter
## Walks up to its foe and goes through its moves in turn, with a pause before each.

const MOVES: Array[StringName] = [&"slow_chop", &"slow_cut", &"parry"]
const PACE := 0.55 # Of the player's speed.

## Whom it fights.
@export var foe: Fighter
## Seconds for which it stands within reach before each move.
@export var pause := 0.8

var _waited := 0.0
var _moves_made := 0


func _physics_process(delta: float) -> void:
	walk = Vector3.ZERO
	if not actor.is_dead() and not foe.actor.is_dead() and actor.get_action().is_empty():
		_think(delta)
	super(delta)


func _think(delta: float) -> void:
	if actor.get_lock_target() == null:
		actor.lock(&"foes")
	var way := foe.global_position - global_position
	if way.length() > REACH:
		walk = way.normalized() * PACE
		return
	_waited += delta
	if _waited >= pause:
		_waited = 0.0
		actor.start(MOVES[_moves_made % MOVES.size()])
		_moves_made += 1
