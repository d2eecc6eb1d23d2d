@tool
extends RefCounted
# Which animation showed over a tick, and from where to where.

# A player that moves more than this many ticks' worth in one has been made to seek.
const MOST_TICKS := 2.5
# Seconds of rounding in a position.
const SLACK := 0.001

var animation: Animation
var from := 0.0  # Seconds.
var to := 0.0  # Past either end of a looping animation if it wrapped.
var begins := false  # Something else showed before `from`.
var finished := false  # It was at its end all through the tick.
var left_at := -1.0  # The end of the animation before, if a state machine has just played it out.

var _position := 0.0
var _direction := 1.0
var _told := false
var _next: Animation
var _next_position := 0.0
var _fade := 0.0  # Seconds of the longest cross-fade that a state machine is in.


func tell(playing: Animation, seconds: float) -> void:
	_told = is_finite(seconds)
	_next = playing
	_next_position = seconds


func advance(mixer: AnimationMixer, delta: float) -> void:
	var player := mixer as AnimationPlayer if not _told else null
	left_at = -1.0
	if not _told:
		_read(mixer)
		# A transition "at end" is taken early by its fade, so the last position never shows.
		if mixer is AnimationTree and animation != null and _next != animation:
			if animation.loop_mode == Animation.LOOP_NONE and _position + delta + _fade > animation.length - SLACK:
				left_at = animation.length
	_told = false
	var speed := player.get_playing_speed() if player != null else 1.0
	if speed != 0.0:
		_direction = signf(speed)
	begins = _next != animation
	animation = _next
	if animation == null:
		return
	from = _position
	_position = clampf(_next_position, 0.0, animation.length)
	to = _position
	if not begins and animation.loop_mode != Animation.LOOP_PINGPONG:
		if animation.loop_mode == Animation.LOOP_LINEAR and (from - to) * _direction > animation.length / 2.0:
			to += animation.length * _direction
		var moved := (to - from) * _direction
		begins = moved < 0.0
		if player != null and speed != 0.0 and _is_ticked(player):
			begins = begins or moved > MOST_TICKS * absf(speed) * delta
	if begins:
		to = _position
		from = clampf(to - speed * delta, 0.0, animation.length)
	finished = from == to and to == animation.length and animation.loop_mode == Animation.LOOP_NONE


static func _is_ticked(mixer: AnimationMixer) -> bool:
	return mixer.callback_mode_process == AnimationMixer.ANIMATION_CALLBACK_MODE_PROCESS_PHYSICS


func _read(mixer: AnimationMixer) -> void:
	_next = null
	_fade = 0.0
	if mixer == null or not mixer.active:
		return
	if mixer is AnimationTree:
		_read_node(mixer as AnimationTree, (mixer as AnimationTree).tree_root, "parameters/")
		return
	var player := mixer as AnimationPlayer
	if player != null and player.is_animation_active() and player.has_animation(player.assigned_animation):
		_next = player.get_animation(player.assigned_animation)
		_next_position = player.current_animation_position


# Follows state machines down to the animation of their present state.
func _read_node(tree: AnimationTree, node: AnimationNode, parameters: String) -> void:
	if node is AnimationNodeStateMachine:
		var machine := node as AnimationNodeStateMachine
		var playback: AnimationNodeStateMachinePlayback = tree.get(parameters + "playback")
		var state := playback.get_current_node() if playback != null else &""
		if playback != null and not playback.get_fading_from_node().is_empty():
			_fade = maxf(_fade, playback.get_fading_length())
		if machine.has_node(state):
			_read_node(tree, machine.get_node(state), parameters + state + "/")
		return
	var leaf := node as AnimationNodeAnimation
	if leaf == null or leaf.use_custom_timeline or not tree.has_animation(leaf.animation):
		return
	if leaf.play_mode == AnimationNodeAnimation.PLAY_MODE_FORWARD:
		_next = tree.get_animation(leaf.animation)
		_next_position = tree.get(parameters + "current_position")
