@tool
extends RefCounted
# Makes RiposteEvents, and sends each to its signals.

const Kind := preload("kind.gd")
const OF_ACTOR: Dictionary[StringName, StringName] = {
	&"started": &"action_started", &"ended": &"action_ended", &"refused": &"action_refused",
	&"hit": &"hit_landed", &"blocked": &"attack_blocked", &"parried": &"attack_parried",
	&"dodged": &"attack_dodged", &"clash": &"clashed", &"rebound": &"rebounded",
	&"spark": &"sparked", &"died": &"died", &"lunge": &"lunged", &"shake": &"shook",
	&"target_started": &"lock_started", &"target_stopped": &"lock_stopped",
	&"target_failed": &"lock_failed",
}
const OF_TARGET: Dictionary[StringName, StringName] = {
	&"hit": &"hit_taken", &"blocked": &"blocked", &"parried": &"parried", &"dodged": &"dodged",
}


static func from_report(report: Dictionary, actor: RiposteActor, target: RiposteActor) -> RiposteEvent:
	var event := RiposteEvent.new()
	for field: String in report:
		event.set(field, report[field])
	event.actor = actor
	event.target = target
	if event.weapon.begins_with(Kind.PREFIX):
		event.weapon = &""
	if event.bone.begins_with(Kind.PREFIX):
		event.bone = target._member.kind.bone_names.get(String(event.bone), "") if target != null else ""
	return event


static func emit(event: RiposteEvent, world: RiposteWorld) -> void:
	if event.kind == &"warning":
		push_warning("%s: %s" % [event.actor.name if is_instance_valid(event.actor) else world.name, event.message])
	_forget_the_freed(event)
	if event.actor != null and OF_ACTOR.has(event.kind):
		event.actor.emit_signal(OF_ACTOR[event.kind], event)
	_forget_the_freed(event)
	if event.target != null and OF_TARGET.has(event.kind):
		event.target.emit_signal(OF_TARGET[event.kind], event)
	_forget_the_freed(event)
	if is_instance_valid(world) and event.kind == &"hit":
		world.hit.emit(event)
	_forget_the_freed(event)
	if is_instance_valid(world):
		world.event_occurred.emit(event)


static func _forget_the_freed(event: RiposteEvent) -> void:
	if not is_instance_valid(event.actor):
		event.actor = null
	if not is_instance_valid(event.target):
		event.target = null
