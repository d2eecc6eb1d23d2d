@tool
@icon("icons/world.svg")
class_name RiposteWorld
extends Node3D
## Runs the fight between the [RiposteActor]s of its [World3D].
##
## At the end of each physics tick it reads every actor's place and pose, sweeps their shapes over
## the tick, and emits what happened. Its own transform does not matter.

## A blow landed. The attacker and the target have signals of their own too.
signal hit(event: RiposteEvent)
## Anything happened, in the order in which it was decided.
signal event_occurred(event: RiposteEvent)

const _CombatFile := preload("internal/combat_file.gd")
const _DebugView := preload("internal/debug_view.gd")
const _Fight := preload("internal/fight.gd")
const _GROUP := &"_riposte_worlds"
const _PLUGIN := "res://addons/riposte/plugin.cfg"

## A TOML file of rigs, weapons and actions. A game whose shapes are all nodes needs none.
## It is read as the first actor joins.
@export_file("*.toml") var combat_file: String:
	set(value):
		combat_file = value
		update_configuration_warnings()
## Scenes with actors that are added later. An actor with a skeleton, rig or shapes that the world
## has not seen makes it start afresh, which ends everyone's actions and locks. These do not.
@export var actor_scenes: Array[PackedScene] = []
## The physics layers whose bodies stop blades and sight. An actor's own body never does.
@export_flags_3d_physics var level_mask := 1
## Draws hitboxes, hurtboxes, guards, the paths of blades, and contacts.
@export var debug_draw := false

@export_group("Effects", "apply_")
## Whether hits take shield and health. They report their damage either way.
@export var apply_health := true
## Whether a damaging hit ends its victim's action and closes its hitboxes.
@export var apply_interrupt := true
## Whether a hit's hit-stop freezes both actors.
@export var apply_hit_stop := true

var _fight: _Fight
var _debug_view: _DebugView


func _notification(what: int) -> void:
	match what:
		NOTIFICATION_ENTER_TREE:
			add_to_group(_GROUP)
			if Engine.is_editor_hint():
				return
			_fight = _Fight.new(self)
			for actor: RiposteActor in get_tree().get_nodes_in_group(RiposteActor._GROUP):
				actor._seek_world()
			set_physics_process_internal(true)
		NOTIFICATION_EXIT_TREE:
			remove_from_group(_GROUP)
			if _fight != null:
				_fight.end()
				_fight = null
		NOTIFICATION_INTERNAL_PHYSICS_PROCESS:
			_fight.queue_tick(get_physics_process_delta_time())


func _get_configuration_warnings() -> PackedStringArray:
	var warnings := PackedStringArray()
	if not combat_file.is_empty():
		var file := _CombatFile.new(combat_file, RiposteNative.new())
		if not file.error.is_empty():
			warnings.append(file.error)
		var plugins: PackedStringArray = ProjectSettings.get_setting("editor_plugins/enabled", [])
		if _PLUGIN not in plugins:
			warnings.append("Enable the Riposte plugin, or exported games will lack the combat file.")
	return warnings


## Seconds that the fight has run for: the clock of [member RiposteEvent.time].
func get_time() -> float:
	return _fight.time if _fight != null else 0.0


## What the shake of a [signal RiposteActor.shook] adds to a camera's own transform, [param seconds]
## after it began. It is the identity once the shake is over.
func get_shake(shake: StringName, seconds: float) -> Transform3D:
	var offset: Variant = _fight.ask(&"shake", [shake, seconds], self) if _fight != null else null
	if offset == null:
		return Transform3D.IDENTITY
	var degrees: Vector3 = offset["degrees"]
	var shift: Vector3 = offset["position"]
	return Transform3D(Basis.from_euler(degrees * PI / 180.0), shift)


func _draw_shapes(buffer: PackedFloat32Array) -> void:
	if _debug_view == null and not buffer.is_empty():
		_debug_view = _DebugView.new()
		add_child(_debug_view, false, INTERNAL_MODE_BACK)
	if _debug_view != null:
		_debug_view.show_shapes(buffer)
