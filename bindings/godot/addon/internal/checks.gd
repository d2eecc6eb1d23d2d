@tool
extends RefCounted
# A RiposteActor's configuration warnings.

const CombatFile := preload("combat_file.gd")
const Kind := preload("kind.gd")


static func warnings_of(actor: RiposteActor) -> PackedStringArray:
	var warnings := PackedStringArray()
	var kind := Kind.new(actor)
	for fault in kind.faults:
		warnings.append("This actor cannot fight: %s." % fault)
	if actor.skeleton == null and not actor.rig.is_empty() and actor.animation != null:
		warnings.append("Set Skeleton, or the rig's shapes will stay at rest.")
	if actor.animation == null and not actor.animation_actions.is_empty():
		warnings.append("Animation Actions need Animation to be set.")
	if actor.animation != null:
		_check_animation(actor, warnings)
	if actor.skeleton != null:
		var modified := actor.skeleton.get_children().any(func(child: Node) -> bool: return child is SkeletonModifier3D)
		if modified and actor.skeleton.modifier_callback_mode_process != Skeleton3D.MODIFIER_CALLBACK_MODE_PROCESS_PHYSICS:
			warnings.append("Set the skeleton's Modifier Callback Mode to Physics, or shapes will not follow its modifiers.")
	var world := actor._find_world() if actor.is_inside_tree() else null
	if world != null:  # A character's own scene has none, and that is no fault.
		_check_against_file(actor, kind, world.combat_file, warnings)
	return warnings


static func _check_animation(actor: RiposteActor, warnings: PackedStringArray) -> void:
	if actor.animation.callback_mode_process == AnimationMixer.ANIMATION_CALLBACK_MODE_PROCESS_IDLE:
		warnings.append("Set the Callback Mode > Process of %s to Physics, or the times of hits will depend on the frame rate." % actor.animation.name)
	for animation_name in actor.animation_actions:
		if not actor.animation.has_animation(animation_name):
			warnings.append("%s has no animation \"%s\"." % [actor.animation.name, animation_name])


static func _check_against_file(actor: RiposteActor, kind: Kind, path: String, warnings: PackedStringArray) -> void:
	var native := RiposteNative.new()
	var names := {}
	if not path.is_empty():
		var file := CombatFile.new(path, native)
		if not file.error.is_empty():
			return  # The world shows it.
		names = file.names
	if kind.faults.is_empty() and native.check({kind.name: kind.description}) == null:
		warnings.append("This actor cannot fight: %s." % native.error())
	var used := {"weapons": actor.weapons.values(), "actions": actor.animation_actions.values()}
	for list: String in used:
		var defined: Array = names.get(list, [])
		for wanted: String in used[list]:
			if not defined.any(func(found: String) -> bool: return found.nocasecmp_to(wanted) == 0):
				warnings.append("The world's combat file has no \"%s\" among its %s." % [wanted, list])
