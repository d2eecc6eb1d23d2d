@tool
extends RefCounted
# Keeps an actor's actions and its animation together, whichever of the two leads.

const Playhead := preload("playhead.gd")
# Seconds by which a player may differ from the action that it plays.
const SLACK := 0.001

var _followed := &""  # The action that runs on the animation's clock.
var _played := &""  # The clip that plays on the action's clock.
var _paused: AnimationPlayer
var _speed_scale := 1.0


# Before the step: the commands, each [method, arguments], by which an action follows the animation.
func follow(actor: RiposteActor, playhead: Playhead, delta: float) -> Array[Array]:
	var commands: Array[Array] = []
	if (playhead.begins or playhead.finished) and not _followed.is_empty():
		if playhead.left_at >= 0.0:
			commands.append([&"seek", [playhead.left_at]])
		commands.append([&"cancel", []])  # One that has reached its end finishes first.
		_followed = &""
	if playhead.begins and playhead.animation != null and is_instance_valid(actor.animation):
		var animation_name := actor.animation.find_animation(playhead.animation)
		if actor.animation_actions.has(animation_name) and animation_name != _played:
			_followed = actor.animation_actions[animation_name]
			commands.append([&"start", [_followed, true]])
			commands.append([&"seek", [playhead.from]])
	if not _followed.is_empty():
		commands.append([&"set_playback", [playhead.to, delta]])
	return commands


# After the step, and before any signal: what it decided about this actor's actions.
func notice(actor: RiposteActor, event: RiposteEvent, native: RiposteNative) -> void:
	var is_followed := event.action.nocasecmp_to(_followed) == 0
	if event.kind != &"started":
		# A restart cancels the action and starts it again.
		if is_followed and not (event.reason == &"cancelled" and actor.get_action() == event.action):
			_followed = &""
		_played = _played if event.kind == &"refused" else &""
		return
	var player := _player_of(actor)
	if is_followed or player == null:
		return
	var action: Dictionary = native.action(event.action)
	var clip: String = action.clip
	if player.has_animation(clip):
		var blend: float = action.blend_in
		var rate: float = action.rate
		player.play(clip, blend, rate)
		player.seek(0.0, true)
		_played = clip
	elif not clip.is_empty():
		push_warning("%s: %s has no animation \"%s\"" % [actor.get_path(), player.name, clip])


# After the step: brings the player to the action's time, and holds it through hit-stop.
func play(actor: RiposteActor) -> void:
	var player := _player_of(actor)
	if player == null or not actor.is_frozen():
		thaw()
	elif _paused == null:
		_paused = player
		_speed_scale = player.speed_scale
		player.speed_scale = 0.0
	if player == null or _played.is_empty() or player.current_animation != _played:
		return
	if absf(player.current_animation_position - actor.get_action_time()) > SLACK:
		player.seek(actor.get_action_time(), true)


func thaw() -> void:
	if is_instance_valid(_paused):
		_paused.speed_scale = _speed_scale
	_paused = null


static func _player_of(actor: RiposteActor) -> AnimationPlayer:
	if not actor.play_actions or not is_instance_valid(actor.animation):
		return null
	return actor.animation as AnimationPlayer
