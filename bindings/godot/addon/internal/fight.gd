@tool
extends RefCounted
# A RiposteWorld's native world and its members. It is apart from the node so that a signal's
# handler may free the node.

const CombatFile := preload("combat_file.gd")
const Events := preload("events.gd")
const Kind := preload("kind.gd")
const Level := preload("level.gd")
const Member := preload("member.gd")
# Seconds. A step this short lets commands that are waiting take effect.
const INSTANT := 0.000001

var native := RiposteNative.new()
var time := 0.0

var _world: RiposteWorld  # Null once the fight has ended.
var _level := Level.new()
var _members: Array[Member] = []
var _invited: Dictionary[Member, bool] = {}  # Those that are new, or may have changed.
var _by_key: Dictionary[String, Member] = {}
var _retired := PackedStringArray()  # Keys that events may still name.
var _kinds := {}  # Descriptions by name.
var _clips := {}
var _reports: Array = []  # Of steps whose signals are yet to be emitted.
var _serial := 0
var _prepared := false
var _built := false
var _file_is_sound := true
var _bodies_changed := false


func _init(world: RiposteWorld) -> void:
	_world = world


func end() -> void:
	for member: Member in _members.duplicate():
		member.leave()
	_by_key.clear()
	_world = null


func invite(member: Member) -> void:
	if not _invited.has(member) and not member.has_joined() and not _members.has(member):
		_members.append(member)
	_invited[member] = true


func dismiss(member: Member) -> void:
	_members.erase(member)
	_invited.erase(member)
	_bodies_changed = true


func retire(key: String) -> void:
	_retired.append(key)


func actor_of(key: String) -> RiposteActor:
	var member: Member = _by_key.get(key)
	return member.actor if member != null and is_instance_valid(member.actor) else null


# Null, after an error that names `asker`, if the call fails.
func ask(method: StringName, arguments: Array, asker: Node) -> Variant:
	var answer: Variant = native.callv(method, arguments)
	if answer == null:
		complain(asker)
	return answer


func complain(asker: Node) -> void:
	var why: String = native.error()
	if why.ends_with("there are none") and _world != null and _world.combat_file.is_empty():
		why += ", since the RiposteWorld has no combat_file"
	push_error("%s: %s" % [asker.get_path() if asker.is_inside_tree() else NodePath(asker.name), why])


# True once for each clip, and again after its Animation has been edited.
func is_new_clip(clip: String, animation: Animation) -> bool:
	if _clips.has(clip):
		return false
	_clips[clip] = true
	if not animation.changed.is_connected(_forget_clips):
		animation.changed.connect(_forget_clips)
	return true


func _forget_clips() -> void:
	_clips.clear()


# Brings in those who are waiting. A native world's rigs are fixed, so a new kind needs a new one.
func admit() -> void:
	if _invited.is_empty():
		return
	var waiting := _invited.keys()
	_invited.clear()
	_bodies_changed = true
	_prepare()
	if not _file_is_sound:
		return
	var known := _kinds.size()
	var arrivals: Dictionary[Member, Kind] = {}
	for member: Member in waiting:
		var kind := Kind.new(member.actor)
		if member.has_joined() and kind.name == member.kind.name and not member.is_rescaled():
			member.adopt(kind)
		elif _learn(kind, member.actor):
			arrivals[member] = kind
		else:
			member.despawn()
	if arrivals.is_empty():
		return
	var rebuild := not _built or _kinds.size() > known
	if rebuild:
		for member in _members:
			if member.has_joined() and not arrivals.has(member):
				arrivals[member] = member.kind
	_withdraw(arrivals.keys(), rebuild)
	if rebuild and not _build():
		return
	for member: Member in arrivals:
		_serial += 1
		var key := "%s#%d" % [member.actor.name.left(10), _serial]
		if member.spawn(key, arrivals[member]):
			_by_key[key] = member


func _prepare() -> void:
	if _prepared:
		return
	_prepared = true
	if not _world.combat_file.is_empty():
		var file := CombatFile.new(_world.combat_file, native)
		_file_is_sound = file.error.is_empty()
		if not _file_is_sound:
			push_error(file.error)
			return
	for scene in _world.actor_scenes:
		if scene != null:
			var sample := scene.instantiate()
			for node: Node in [sample] + sample.find_children("*", "", true, false):
				if node is RiposteActor:
					_learn(Kind.new(node as RiposteActor), node)
			sample.free()


func _learn(kind: Kind, actor: Node) -> bool:
	if not kind.faults.is_empty():
		push_error("%s: %s" % [actor.name, "; ".join(kind.faults)])
		return false
	if not _kinds.has(kind.name):
		if ask(&"check", [{kind.name: kind.description}], actor) == null:
			return false
		_kinds[kind.name] = kind.description
	return true


# Takes members out as if they had left, so that their actions and locks end with events.
func _withdraw(members: Array, warn: bool) -> void:
	var present := members.filter(func(member: Member) -> bool: return member.has_joined())
	if present.is_empty():
		return
	_step_instant()
	var earlier := _reports.size()
	var windows_open := present.any(func(member: Member) -> bool: return member.has_open_window())
	for member: Member in present:
		member.despawn()
	_step_instant()
	if warn and (windows_open or _reports.size() > earlier):
		push_warning("%s: a new kind of actor ended swings, actions or locks. List its scene in actor_scenes." % _world.get_path())


func _step_instant() -> void:
	_level.prepare(_world.get_world_3d().direct_space_state if Engine.is_in_physics_frame() else null, _world.level_mask)
	_reports.append_array(_step(INSTANT).filter(func(report: Dictionary) -> bool: return report.kind != "warning"))


func _build() -> bool:
	var effects := {
		"health": _world.apply_health, "interrupt": _world.apply_interrupt,
		"hit_stop": _world.apply_hit_stop,
	}
	_built = ask(&"build", [_kinds, _level, effects], _world) != null
	return _built


func _step(delta: float) -> Array:
	var reports: Variant = ask(&"step", [delta], _world)
	time = native.now()
	for member in _members:
		member.forget_state()
	return reports if reports != null else []


# The tick runs after the frame's deferred calls, which are where skeletons run their modifiers and
# animations call their method tracks. Those may be queued after this, so it goes round twice.
func queue_tick(delta: float) -> void:
	_defer_tick.call_deferred(delta)


func _defer_tick(delta: float) -> void:
	_tick.call_deferred(delta)


func _tick(delta: float) -> void:
	if _world == null or delta <= 0.0:
		return
	admit()
	if not _built:
		return
	if _bodies_changed:
		_exclude_bodies()
	for member in _members:
		if member.has_joined():
			member.send(delta)
	_level.prepare(_world.get_world_3d().direct_space_state, _world.level_mask)
	native.set_debug_draw(_world.debug_draw)
	_reports.append_array(_step(delta))
	var shapes: PackedFloat32Array = native.debug_shapes()
	_world._draw_shapes(shapes)
	_announce()


func _exclude_bodies() -> void:
	_bodies_changed = false
	var bodies: Array[RID] = []
	for member in _members:
		var holder := member.actor.get_parent()
		while holder != null and holder is not CollisionObject3D:
			holder = holder.get_parent()
		if holder != null:
			bodies.append((holder as CollisionObject3D).get_rid())
		var below := member.actor.find_children("*", "CollisionObject3D", true, false)
		if is_instance_valid(member.actor.skeleton):  # A ragdoll, or a shield.
			below += member.actor.skeleton.find_children("*", "CollisionObject3D", true, false)
		for body: CollisionObject3D in below:
			bodies.append(body.get_rid())
	_level.exclude(bodies)


func _announce() -> void:
	var events: Array[RiposteEvent] = []
	for report: Dictionary in _reports:
		var actor_key: String = report.actor_key
		var target_key: String = report.target_key
		var event := Events.from_report(report, actor_of(actor_key), actor_of(target_key))
		events.append(event)
		var member: Member = _by_key.get(actor_key)
		if member != null and member.key == actor_key and event.kind in [&"started", &"ended", &"refused"]:
			member.director.notice(member.actor, event, native)
	_reports.clear()
	for key in _retired:
		_by_key.erase(key)
	_retired.clear()
	for member in _members:
		if member.has_joined():
			member.director.play(member.actor)
	for event in events:  # From here on the game runs, and may free anything.
		if _world != null:
			Events.emit(event, _world)
