extends RefCounted
# Turns the `active` of a RiposteHitbox or RiposteWindow into the times at which it opens and closes.

const Clip := preload("clip.gd")
const Playhead := preload("playhead.gd")
# Seconds between a closing and an opening that coincide, which would otherwise be one swing.
const GAP := 0.00001

var part: RipostePart

var _open := false
var _openings: int
var _animation: Animation
var _track := -1  # Of _animation, on the part's `active`.
var _edges := PackedFloat64Array()


func _init(switched: RipostePart) -> void:
	part = switched
	_openings = part.get(&"_openings")


func is_open() -> bool:
	return _open


# Seconds into the tick at which it changes, in order. The last leaves it as is_open() says.
func advance(playhead: Playhead, mixer: AnimationMixer, delta: float) -> PackedFloat64Array:
	_edges = PackedFloat64Array()
	var playing := null if playhead.finished else playhead.animation
	var begins := playing != _animation or playhead.begins
	if begins:
		if _track >= 0 and _open:  # Godot leaves a property as it is when an animation is cut short.
			_switch(false, 0.0)
			part.set(&"active", false)
			_openings = part.get(&"_openings")
		_animation = playing
		_track = _find_track(mixer)
	var openings: int = part.get(&"_openings")
	if _track >= 0:
		_follow_track(playhead, begins, delta)
	else:
		var active: bool = part.get(&"active")
		if openings != _openings:
			_switch(false, 0.0)
			_switch(true, 0.0)
		_switch(active, delta if openings != _openings else 0.0)
	_openings = openings
	return _edges


func _find_track(mixer: AnimationMixer) -> int:
	if _animation == null or mixer == null:
		return -1
	for track in _animation.get_track_count():
		var path := _animation.track_get_path(track)
		if _animation.track_get_type(track) != Animation.TYPE_VALUE or not _animation.track_is_enabled(track):
			continue
		if path.get_concatenated_subnames() == &"active" and Clip.target_of(path, mixer) == part:
			return track
	return -1


func _follow_track(playhead: Playhead, begins: bool, delta: float) -> void:
	if begins or playhead.to < playhead.from:
		_switch(_keyed_at(playhead.from), 0.0)
	for lap: float in [0.0, _animation.length]:
		for key in _animation.track_get_key_count(_track):
			var time := _animation.track_get_key_time(_track, key) + lap
			var passed := time > playhead.from and time <= playhead.to
			if passed and (lap == 0.0 or playhead.to > lap):
				_switch(_value_of(key), delta * inverse_lerp(playhead.from, playhead.to, time))


func _keyed_at(seconds: float) -> bool:
	var keyed := false
	for key in _animation.track_get_key_count(_track):
		if _animation.track_get_key_time(_track, key) <= seconds:
			keyed = _value_of(key)
	return keyed


func _value_of(key: int) -> bool:
	return type_convert(_animation.track_get_key_value(_track, key), TYPE_BOOL)


func _switch(open: bool, seconds: float) -> void:
	if open != _open:
		_open = open
		_edges.append(seconds if _edges.is_empty() else maxf(seconds, _edges[-1] + GAP))
