class_name Fighter
extends CharacterBody3D
## A body that walks, slides and falls as its [RiposteActor] says. It faces +Z, as its model does.
##
## The actor plays each action's clip by itself, so this plays only the idle and the run.

const RUN_SPEED := 4.0 # m/s.
const TURN_SPEED := 12.0 # Radians a second.
const BRAKING := 30.0 # m/s², of lunges and knockback.
const STAMINA_RECOVERY := 35.0 # A second, between actions.
const REACH := 1.7 # Metres between two fighters at which every blow lands.
const BLEND := 0.15 # Seconds.
const SECONDS_DEAD := 3.0

## The colour of its clothes.
@export var cloth := Color(0.2, 0.4, 0.75)

## Where it wants to walk, as a share of [constant RUN_SPEED].
var walk := Vector3.ZERO

var _slide := Vector3.ZERO # m/s.
var _dodge_direction := Vector3.ZERO

@onready var actor: RiposteActor = $RiposteActor
@onready var _model: Node3D = $Model
@onready var _animation: AnimationPlayer = $Model/AnimationPlayer


func _ready() -> void:
	var dye := StandardMaterial3D.new()
	dye.albedo_color = cloth
	($Model/Skeleton3D/mesh as MeshInstance3D).set_surface_override_material(0, dye)
	for clip: StringName in [&"idle", &"run"]:
		_animation.get_animation(clip).loop_mode = Animation.LOOP_LINEAR
	actor.action_started.connect(_on_action_started)
	actor.lunged.connect(_on_lunged)
	actor.hit_taken.connect(func(hit: RiposteEvent) -> void: _slide = hit.launch)
	actor.attack_parried.connect(_on_attack_parried)
	actor.died.connect(_on_died)


func _physics_process(delta: float) -> void:
	if actor.is_frozen():
		return
	var walking := Vector3.ZERO
	if not actor.is_dead():
		_turn(delta)
		if not actor.has_tag(&"Lock.Move"):
			walking = walk * RUN_SPEED
	if actor.get_action() == &"dodge":
		walking = _dodge_direction * _animation.get_root_motion_position().length() / delta
	elif actor.get_action().is_empty():
		_animation.play(&"idle" if walking.is_zero_approx() else &"run", BLEND)
		var missing := actor.starting_stamina - actor.get_stamina()
		actor.restore_stamina(clampf(missing, 0.0, STAMINA_RECOVERY * delta))
	velocity = walking + _slide + Vector3.UP * velocity.y + get_gravity() * delta
	_slide = _slide.move_toward(Vector3.ZERO, BRAKING * delta)
	move_and_slide()


func _turn(delta: float) -> void:
	var heading := walk
	if actor.get_lock_target() != null:
		heading = actor.get_lock_point() - global_position
	if not heading.is_zero_approx() and not actor.has_tag(&"Lock.Turn"):
		rotation.y = rotate_toward(rotation.y, atan2(heading.x, heading.z), TURN_SPEED * delta)


func _on_action_started(event: RiposteEvent) -> void:
	if event.action == &"dodge":
		_dodge_direction = -global_basis.z if walk.is_zero_approx() else walk.normalized()


func _on_lunged(lunge: RiposteEvent) -> void:
	var speed := lunge.speed
	if lunge.target != null: # Stop where the blade bites, and not inside its arc.
		var room := global_position.distance_to(lunge.target.global_position) - REACH
		speed = minf(speed, sqrt(2.0 * BRAKING * maxf(room, 0.0)))
	_slide = lunge.direction * speed
	rotation.y = atan2(lunge.direction.x, lunge.direction.z)


func _on_attack_parried(_event: RiposteEvent) -> void:
	actor.start(&"stagger")
	_slide = -global_basis.z * RUN_SPEED


func _on_died(_event: RiposteEvent) -> void:
	var fall := create_tween().set_process_mode(Tween.TWEEN_PROCESS_PHYSICS)
	fall.tween_property(_model, ^"rotation:x", -1.45, 0.5).set_trans(Tween.TRANS_QUAD)
	fall.tween_interval(SECONDS_DEAD)
	fall.tween_property(_model, ^"rotation:x", 0.0, 0.4)
	fall.tween_callback(actor.revive.bind(actor.starting_health))
