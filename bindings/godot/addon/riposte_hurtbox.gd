@tool
@icon("icons/hurtbox.svg")
class_name RiposteHurtbox
extends RipostePart
## A part of a [RiposteActor] that can be hit.
##
## Hits give the node's name as [member RiposteEvent.hurtbox]. While the game runs, changes other
## than to [member disabled] count from [method RiposteActor.refresh].

enum Shape {
	CAPSULE, ## Centred on the node, along its Y axis.
	BOX, ## Centred on the node.
}

## Which sizes count.
@export var shape := Shape.CAPSULE:
	set(value):
		shape = value
		notify_property_list_changed()
		_show_changes()
## The capsule's radius.
@export_range(0.001, 2.0, 0.001, "or_greater", "suffix:m") var radius := 0.2:
	set(value):
		radius = value
		_show_changes()
## The capsule's whole length. At twice the radius or less it is a sphere.
@export_range(0.0, 4.0, 0.001, "or_greater", "suffix:m") var height := 0.6:
	set(value):
		height = value
		_show_changes()
## The box's whole size.
@export_custom(PROPERTY_HINT_NONE, "suffix:m") var size := Vector3(0.5, 0.5, 0.5):
	set(value):
		size = value
		_show_changes()
## Multiplies the damage of hits here.
@export_range(0.0, 5.0, 0.01, "or_greater") var multiplier := 1.0
## Of the hurtboxes that a swing meets at nearly one moment, the lowest rank is hit.
@export_range(0, 5, 1, "or_greater") var rank := 0
## While true, blades pass through.
@export var disabled := false:
	set(value):
		disabled = value
		_show_changes()


func _validate_property(property: Dictionary) -> void:
	var unused: Array = ["size"] if shape == Shape.CAPSULE else ["radius", "height"]
	if property.name in unused:
		property.usage = PROPERTY_USAGE_NO_EDITOR


func _looks() -> Array:
	return [disabled, shape, radius, height, size]


func _draw_preview() -> void:
	var color := Color.GRAY if disabled else Color(0.25, 0.9, 0.4)
	if shape == Shape.BOX:
		(_preview as _Preview).show_box(size, color)
	else:
		(_preview as _Preview).show_capsule(radius, height, color)


func _describe(size_scale: float) -> Dictionary:
	var description := {"name": String(name), "multiplier": multiplier, "rank": rank}
	if shape == Shape.BOX:
		description.half_size = size * size_scale / 2.0
	else:
		description.radius = radius * size_scale
		description.height = height * size_scale
	return description
