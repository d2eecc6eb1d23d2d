@tool
class_name Puppet
extends RiposteActor
# The demo's glTF as Godot imports it, on the rig of tests/combat.toml, moving at a steady velocity.

const COMBAT := "res://tests/combat.toml"

var velocity := Vector3.ZERO
var player: AnimationPlayer


func _init() -> void:
	var model := (load("res://fighter.gltf") as PackedScene).instantiate()
	add_child(model)
	player = model.get_node(^"AnimationPlayer")
	player.callback_mode_process = AnimationMixer.ANIMATION_CALLBACK_MODE_PROCESS_PHYSICS
	player.get_animation(&"run").loop_mode = Animation.LOOP_LINEAR
	name = "Puppet"
	skeleton = model.get_node(^"Skeleton3D")
	animation = player
	use_model_front = true
	rig = &"fighter"
	weapons = {&"right": &"sword"}


func _physics_process(delta: float) -> void:
	position += velocity * delta


func play(clip: StringName) -> void:
	player.play(clip)
	player.advance(0.0) # Otherwise the player spends its first tick at 0.
