@tool
@icon("icons/window.svg")
class_name RiposteWindow
extends RipostePart
## A guard, i-frames, armour, or a row of the combat file, that counts while it is [member active].
##
## Its transform does not matter. Its other properties are read each time that it opens.

enum Kind {
	DAMAGE, ## The row [member hitboxes] hits.
	IFRAMES, ## Blows are dodged.
	PARRY, ## Blows from within [member arc] do nothing, and their swing ends.
	BLOCK, ## Blows from within [member arc] lose [member absorb] of their damage.
	ARMOR, ## Damage does not interrupt.
}

const _USED_BY: Dictionary[String, Array] = {
	"hitboxes": [Kind.DAMAGE, Kind.PARRY, Kind.BLOCK],
	"slot": [Kind.DAMAGE, Kind.PARRY, Kind.BLOCK],
	"damage_row": [Kind.DAMAGE],
	"multiplier": [Kind.DAMAGE],
	"group": [Kind.DAMAGE],
	"rank": [Kind.DAMAGE],
	"arc": [Kind.PARRY, Kind.BLOCK],
	"absorb": [Kind.BLOCK],
}

## Key this in an animation, or set it from a script. The keys of the animation that the actor
## follows count at their exact times, between ticks too.
@export var active := false:
	set(value):
		_openings += int(value and not active)
		active = value
## What it does.
@export var kind := Kind.IFRAMES:
	set(value):
		kind = value
		notify_property_list_changed()
		update_configuration_warnings()
## A row of the held weapon, or the name of a [RiposteHitbox]. A guard that has one counts only
## where that is touched first, as a shield does.
@export var hitboxes: StringName:
	set(value):
		hitboxes = value
		update_configuration_warnings()
## The slot whose weapon has the rows.
@export var slot := &"right"
## The weapon's row of damage. Empty: the one named like [member hitboxes].
@export var damage_row: StringName
## Multiplies the damage.
@export_range(0.0, 5.0, 0.01, "or_greater") var multiplier := 1.0
## As [member RiposteHitbox.group].
@export_range(0, 3, 1, "or_greater") var group := 0
## As [member RiposteHitbox.rank].
@export_range(0, 5, 1, "or_greater") var rank := 0
## The whole angle that it guards, about the actor's facing.
@export_range(1.0, 360.0, 1.0, "degrees") var arc := 180.0
## The share of the damage that a block takes away.
@export_range(0.0, 1.0, 0.01) var absorb := 1.0

var _openings := 0


func _validate_property(property: Dictionary) -> void:
	var property_name: String = property.name
	if _USED_BY.has(property_name) and kind not in _USED_BY[property_name]:
		property.usage = PROPERTY_USAGE_NO_EDITOR


func _get_configuration_warnings() -> PackedStringArray:
	var warnings := super()
	if kind == Kind.DAMAGE and hitboxes.is_empty():
		warnings.append("A damage window needs Hitboxes: a weapon's row, or a RiposteHitbox's name.")
	return warnings


func _window() -> Dictionary:
	return {
		"kind": kind, "hitboxes": hitboxes, "slot": slot, "damage_row": damage_row,
		"multiplier": multiplier, "group": group, "rank": rank, "arc": arc, "absorb": absorb,
	}
