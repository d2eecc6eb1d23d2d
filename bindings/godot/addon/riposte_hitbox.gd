@tool
@icon("icons/hitbox.svg")
class_name RiposteHitbox
extends RipostePart
## A capsule of a [RiposteActor] that hits while it is [member active]: a blade, a fist, a tail.
##
## It is centred on the node, along its Y axis. The node's name is also a row of hitboxes and of
## damage, which a combat file's action or a [RiposteWindow] can open. While the game runs, changes
## to its shape, damage and rules count from [method RiposteActor.refresh].

## What a swing may do after it has hit.
enum Policy {
	ONCE_PER_TARGET, ## It never hits that target again.
	FIRST_HIT_ONLY, ## It hits nobody else.
	REHIT_AFTER_DELAY, ## It can hit that target again after [member rehit].
	UNLIMITED, ## It can hit that target again after 1/60 s.
}

## Key this in an animation, or set it from a script. Each time that it becomes true is a new swing.
## The keys of the animation that the actor follows count at their exact times, between ticks too.
@export var active := false:
	set(value):
		_openings += int(value and not active)
		active = value
		if active and not _checked and not Engine.is_editor_hint():
			_checked = true
			_check_it_can_hit.call_deferred() # The rest of the scene may be yet to arrive.
		_show_changes()
## The capsule's radius.
@export_range(0.001, 1.0, 0.001, "or_greater", "suffix:m") var radius := 0.05:
	set(value):
		radius = value
		_show_changes()
## The capsule's whole length. At twice the radius or less it is a sphere.
@export_range(0.0, 4.0, 0.001, "or_greater", "suffix:m") var height := 1.0:
	set(value):
		height = value
		_show_changes()

@export_group("Damage")
## Before the hurtbox's multiplier.
@export_range(0.0, 100.0, 0.1, "or_greater") var damage := 10.0
## Along the attacker's facing. It is reported in [member RiposteEvent.launch].
@export_range(0.0, 20.0, 0.1, "or_greater", "suffix:m/s") var knockback := 0.0
## Upward. It is reported in [member RiposteEvent.launch].
@export_range(0.0, 20.0, 0.1, "or_greater", "suffix:m/s") var lift := 0.0
## How long both actors freeze.
@export_range(0.0, 0.5, 0.001, "or_greater", "suffix:s") var hit_stop := 0.0
## Whether a block stops it.
@export var blockable := true
## Whether a parry stops it.
@export var parryable := true

@export_group("Rules")
## What a swing may do after it has hit.
@export var policy := Policy.ONCE_PER_TARGET
## The delay of [constant REHIT_AFTER_DELAY].
@export_range(0.001, 2.0, 0.001, "or_greater", "suffix:s") var rehit := 0.5
## Hitboxes of one group that are active together are one swing, and hit a target once between them.
@export_range(0, 3, 1, "or_greater") var group := 0
## Of a swing's hitboxes that touch at nearly one moment, the lowest rank hits: 0 is the sweetspot.
@export_range(0, 5, 1, "or_greater") var rank := 0
## Whether it ends its swing on another hitbox that clashes.
@export var clashes := false
## Whether it ends its swing on a wall.
@export var rebounds := false
## Whether it reports its first touch of the level.
@export var sparks := false
## Whether it hits those whom the level hides from the attacker.
@export var through_walls := false

var _openings := 0
var _checked := false


func _check_it_can_hit() -> void:
	if not is_inside_tree():
		_checked = false
		return
	var actor := get_actor()
	if actor == null:  # A skeleton learns of its actor only as that joins a world.
		for other: RiposteActor in get_tree().get_nodes_in_group(RiposteActor._GROUP):
			if is_instance_valid(other.skeleton) and other.skeleton.is_ancestor_of(self):
				actor = other
	if actor == null:
		push_warning("%s cannot hit: no RiposteActor is above it, or has its Skeleton3D as Skeleton." % get_path())
	elif not actor._member.has_had_world():
		push_warning("%s cannot hit: there is no RiposteWorld." % get_path())


func _looks() -> Array:
	return [active, radius, height]


func _draw_preview() -> void:
	var color := Color(1.0, 0.15, 0.1) if active else Color(1.0, 0.65, 0.3)
	(_preview as _Preview).show_capsule(radius, height, color)


func _describe(size_scale: float) -> Dictionary:
	return {
		"name": String(name), "radius": radius * size_scale, "height": height * size_scale,
		"damage": damage, "knockback": knockback, "lift": lift, "hit_stop": hit_stop,
		"blockable": blockable, "parryable": parryable, "policy": policy, "rehit": rehit,
		"clashes": clashes, "rebounds": rebounds, "sparks": sparks, "through_walls": through_walls,
	}


func _window() -> Dictionary:
	return {
		"kind": RiposteWindow.Kind.DAMAGE, "hitboxes": name, "slot": "right",
		"group": group, "rank": rank, "multiplier": 1.0,
	}
