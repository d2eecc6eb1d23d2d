@tool
extends RefCounted
# An actor's place in a fight. What it keeps outlasts the native actor, so that health and the like
# survive a change of shapes, of parent or of world.

const Clip := preload("clip.gd")
const Director := preload("director.gd")
const Fight := preload("fight.gd")
const Kind := preload("kind.gd")
const Playhead := preload("playhead.gd")
const Switch := preload("switch.gd")
# Times the scale that an actor joined with. Less may be a squash and stretch.
const OUTGROWN := 2.0

var actor: RiposteActor
var key := ""  # The native actor's. Empty while there is none.
var kind: Kind
var playhead := Playhead.new()
var director := Director.new()
var jumped := false

var _fight: Fight
var _kept := {}  # The settings that change in play. Empty until it first joins.
var _state := {}  # As of the last step. Empty until it is asked for.
var _switches: Array[Switch] = []
var _disabled: Array[bool] = []  # For each hurtbox node, as the native actor has it.
var _scale := 1.0  # The native actor's, which is fixed.
var _outgrown := false
var _aim := Vector2.INF
var _modified: Skeleton3D  # One with modifiers, whose work shows only during skeleton_updated.


func _init(owner: RiposteActor) -> void:
	actor = owner


static func key_of(other: RiposteActor) -> String:
	return other._member.key if other != null else ""


func enter(fight: Fight) -> void:
	if _fight == null:
		_fight = fight
		_fight.invite(self)


func leave() -> void:
	if _fight != null:
		despawn()
		_fight.dismiss(self)
		_fight = null


func mark_stale() -> void:
	if _fight != null:
		_fight.invite(self)


func has_joined() -> bool:
	return not key.is_empty()


func has_had_world() -> bool:
	return _fight != null or not _kept.is_empty()


func is_rescaled() -> bool:
	return absf(actor.global_basis.y.length() - _scale) > 0.001 * _scale


func has_open_window() -> bool:
	return _switches.any(func(switch: Switch) -> bool: return switch.is_open())


func join() -> bool:
	if _fight != null:
		_fight.admit()
	return has_joined()


func ask(method: StringName, arguments: Array) -> Variant:
	return _fight.ask(method, [key] + arguments, actor)


func command(method: StringName, arguments: Array) -> bool:
	if not join():
		var why := "there is no RiposteWorld" if _fight == null else "it could not join its world"
		push_error("%s cannot %s: %s" % [actor.name, method, why])
		return false
	return ask(method, arguments) != null


func state(field: StringName, otherwise: Variant) -> Variant:
	if join() and _state.is_empty():
		_state = ask(&"state", [])
	var value: Variant = _state.get(field) if has_joined() else _kept.get(field)
	return value if value != null else otherwise


func forget_state() -> void:
	_state = {}


func lock_target() -> RiposteActor:
	var target: String = state(&"lock_target", "")
	return _fight.actor_of(target) if not target.is_empty() else null


func equip(slot: StringName, weapon: StringName) -> bool:
	if not command(&"equip", [slot, weapon]):
		return false
	var weapons: Dictionary = _kept.weapons
	weapons[slot] = weapon
	if weapon.is_empty():
		weapons.erase(slot)
	return true


func set_stance(stance: StringName) -> bool:
	if not command(&"set_stance", [stance]):
		return false
	_kept.stance = stance
	return true


func add_tag(tag: StringName) -> bool:
	if not command(&"add_tag", [tag]):
		return false
	var tags: Array = _kept.tags
	tags.append(String(tag))
	return true


func remove_tag(tag: StringName) -> bool:
	if not command(&"remove_tag", [tag]):
		return false
	var tags: Array = _kept.tags
	tags.erase(String(tag))
	return true


func spawn(new_key: String, new_kind: Kind) -> bool:
	if _kept.is_empty():
		_kept = {"stance": "default", "weapons": actor.weapons.duplicate(), "tags": Array(actor.starting_tags)}
		if actor.starting_health > 0.0:
			_kept.health = actor.starting_health
		if actor.starting_stamina > 0.0:
			_kept.stamina = actor.starting_stamina
	_scale = actor.global_basis.y.length()
	_outgrown = false
	var settings := _kept.merged({
		"at": actor.global_position, "yaw": rad_to_deg(_yaw()), "scale": _scale,
		"prop": actor.prop, "layer": actor.layer, "view_delay": actor.view_delay,
	})
	if actor.team != 0:
		settings.team = actor.team
	var skeleton := actor.skeleton if is_instance_valid(actor.skeleton) else null
	if _fight.ask(&"spawn", [new_key, new_kind.name, skeleton, settings], actor) == null:
		return false
	key = new_key
	_aim = Vector2.INF
	_disabled.clear()
	_switches.clear()
	adopt(new_kind)
	_send_aim(_yaw())
	return true


# Takes the nodes of a kind that is described like the native actor's.
func adopt(new_kind: Kind) -> void:
	kind = new_kind
	_disabled.resize(kind.hurtboxes.size())
	var switches: Array[Switch] = []
	for part in kind.switches:
		var known := _switches.find_custom(func(old: Switch) -> bool: return old.part == part)
		switches.append(_switches.pop_at(known) if known >= 0 else Switch.new(part))
	for gone in _switches:
		ask(&"close", [str(gone.get_instance_id()), 0.0])
	_switches = switches
	_watch_modifiers(actor.skeleton if is_instance_valid(actor.skeleton) else null)


# Switches off a part that is leaving. The kind stays, since a new one would need a new world.
func drop(part: RipostePart) -> void:
	if not has_joined():
		mark_stale()
		return
	kind.switches.erase(part)
	var hurtbox := kind.hurtboxes.find(part as RiposteHurtbox) if part is RiposteHurtbox else -1
	if hurtbox >= 0:
		kind.hurtboxes[hurtbox] = null
	adopt(kind)


func despawn() -> void:
	if not has_joined():
		return
	var last: Dictionary = ask(&"state", [])
	for field: String in ["health", "shield", "stamina", "dead"]:
		_kept[field] = last[field]
	ask(&"remove", [])
	_fight.retire(key)
	key = ""
	_state = {}
	_watch_modifiers(null)
	director.thaw()
	director = Director.new()


# Describes the end of a tick of `delta` seconds.
func send(delta: float) -> void:
	var native := _fight.native
	var mixer := actor.animation if is_instance_valid(actor.animation) else null
	var yaw := _yaw()
	if not _outgrown and actor.global_basis.y.length() > OUTGROWN * _scale:
		_outgrown = true
		push_warning("%s has grown, but its shapes keep their size until refresh() is called." % actor.get_path())
	playhead.advance(mixer, delta)
	_check(native.place(key, delta, actor.global_position, rad_to_deg(yaw), jumped))
	if _modified == null:
		native.capture(key)
	var clip := _clip_key(mixer)
	_check(native.pose(key, delta, _mounts(yaw), jumped, clip, playhead.from, playhead.to, playhead.begins))
	jumped = false
	_send_aim(yaw)
	for order in director.follow(actor, playhead, delta):
		var method: StringName = order[0]
		var arguments: Array = order[1]
		if ask(method, arguments) == null:
			director = Director.new()
			break
	for switch in _switches:
		var open := switch.is_open()
		for seconds in switch.advance(playhead, mixer, delta):
			open = not open
			var window := str(switch.get_instance_id())
			if open:
				ask(&"open", [window, seconds, switch.part.call(&"_window")])
			else:
				ask(&"close", [window, seconds])
	for i in _disabled.size():
		if _disabled[i] != (kind.hurtboxes[i] == null or kind.hurtboxes[i].disabled):
			_disabled[i] = not _disabled[i]
			ask(&"enable_hurtbox", [kind.description.hurtboxes[i].name, not _disabled[i]])


func _check(answer: Variant) -> void:
	if answer == null:
		_fight.complain(actor)


# Radians, as Riposte counts them: 0 faces +Z.
func _yaw() -> float:
	var front := actor.global_basis.z * (1.0 if actor.use_model_front else -1.0)
	return atan2(front.x, front.z)


func _send_aim(yaw: float) -> void:
	var aim := Vector2(yaw, 0.0)
	if is_instance_valid(actor.aim) and actor.aim.is_inside_tree():
		var line := -actor.aim.global_basis.z.normalized()
		aim = Vector2(atan2(line.x, line.z), asin(line.y))
	if aim != _aim:
		_aim = aim
		ask(&"aim", [rad_to_deg(aim.x), clampf(rad_to_deg(aim.y), -90.0, 90.0)])


# A native actor only stands and turns. The roots take up any tilt, and Godot's other forward.
func _mounts(yaw: float) -> Array:
	var upright := Transform3D(Basis(Vector3.UP, yaw) * _scale, actor.global_position).affine_inverse()
	var transforms := []
	for i in kind.mounts.size():
		if not is_instance_valid(kind.mounts[i]) or not kind.mounts[i].is_inside_tree():
			transforms.append(null)
		elif i < kind.roots:
			transforms.append(Kind.split(upright * kind.mounts[i].global_transform))
		else:
			transforms.append(Kind.split(kind.mounts[i].transform))
	return transforms


func _clip_key(mixer: AnimationMixer) -> String:
	if not actor.exact_arcs or playhead.animation == null or not is_instance_valid(actor.skeleton):
		return ""
	var clip := str(playhead.animation.get_instance_id())
	if _fight.is_new_clip(kind.name + clip, playhead.animation):
		var description := Clip.describe(playhead.animation, actor.skeleton, mixer)
		_fight.ask(&"add_clip", [kind.name, clip, description], actor)
	return clip


func _watch_modifiers(skeleton: Skeleton3D) -> void:
	if is_instance_valid(_modified):
		_modified.skeleton_updated.disconnect(_capture)
	_modified = null
	if skeleton == null:
		return
	skeleton.set_meta(RiposteActor._READER, actor.get_instance_id())
	if skeleton.get_children().any(func(child: Node) -> bool: return child is SkeletonModifier3D):
		_modified = skeleton
		_modified.skeleton_updated.connect(_capture)


func _capture() -> void:
	_fight.native.capture(key)
