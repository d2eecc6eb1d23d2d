extends RefCounted
# An Animation's bone tracks, described for native/poser.cpp.

const PROPERTIES: Dictionary[int, int] = {
	Animation.TYPE_POSITION_3D: 0, Animation.TYPE_ROTATION_3D: 1, Animation.TYPE_SCALE_3D: 2,
}
# Samples a second of a track that does not go evenly from key to key.
const CURVE_RATE := 240.0
# Seconds. Keys closer than this would be one in a float.
const LEAST_GAP := 0.0001


static func describe(animation: Animation, skeleton: Skeleton3D, mixer: AnimationMixer) -> Dictionary:
	var tracks: Array[Dictionary] = []
	for track in animation.get_track_count():
		var path := animation.track_get_path(track)
		if not PROPERTIES.has(animation.track_get_type(track)) or not animation.track_is_enabled(track):
			continue
		if path.get_subname_count() != 1 or animation.track_get_key_count(track) == 0:
			continue
		if mixer != null and (path == mixer.root_motion_track or target_of(path, mixer) != skeleton):
			continue
		var bone := skeleton.find_bone(path.get_subname(0))
		if bone >= 0:
			var times := _times(animation, track)
			tracks.append({
				"bone": bone, "property": PROPERTIES[animation.track_get_type(track)],
				"times": times, "values": _values(animation, track, times, skeleton.motion_scale),
			})
	var loop := animation.length if animation.loop_mode == Animation.LOOP_LINEAR else 0.0
	return {"name": "clip", "loop": loop, "tracks": tracks}


static func target_of(path: NodePath, mixer: AnimationMixer) -> Node:
	var root := mixer.get_node_or_null(mixer.root_node)
	return root.get_node_or_null(path) if root != null else null


static func _times(animation: Animation, track: int) -> PackedFloat32Array:
	var wanted := PackedFloat32Array([animation.length])
	var even := animation.track_get_interpolation_type(track) == Animation.INTERPOLATION_LINEAR
	for key in animation.track_get_key_count(track):
		wanted.append(clampf(animation.track_get_key_time(track, key), 0.0, animation.length))
		even = even and animation.track_get_key_transition(track, key) == 1.0
	if not even:
		for sample in int(animation.length * CURVE_RATE):
			wanted.append(sample / CURVE_RATE)
	wanted.sort()
	var times := PackedFloat32Array([0.0])
	for time in wanted:
		if time >= times[-1] + LEAST_GAP:
			times.append(time)
	return times


static func _values(
		animation: Animation, track: int, times: PackedFloat32Array, motion_scale: float
) -> PackedFloat32Array:
	var values := PackedFloat32Array()
	for time in times:
		match animation.track_get_type(track):
			Animation.TYPE_ROTATION_3D:
				var turn := animation.rotation_track_interpolate(track, time)
				values.append_array([turn.x, turn.y, turn.z, turn.w])
			Animation.TYPE_POSITION_3D:
				var place := animation.position_track_interpolate(track, time) * motion_scale
				values.append_array([place.x, place.y, place.z])
			Animation.TYPE_SCALE_3D:
				var size := animation.scale_track_interpolate(track, time)
				values.append_array([size.x, size.y, size.z])
	return values
