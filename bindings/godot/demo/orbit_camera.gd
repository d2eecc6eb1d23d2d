extends Node3D
## Follows a fighter from behind, keeps its lock in view, and shakes as its blows land.

const MOUSE_TURN := 0.004 # Radians a pixel.
const STICK_TURN := 3.0 # Radians a second.
const EAGERNESS := 8.0 # The inverse of the seconds by which it lags.
const LOCK_OFFSET := 0.8 # Radians to one side, so that the fighter does not hide its target.

## Whom it follows.
@export var fighter: Fighter
## Whose clock the shakes are on.
@export var world: RiposteWorld

var _shake: RiposteEvent

@onready var _arm: SpringArm3D = $Arm
@onready var _camera: Camera3D = $Arm/Mount/Camera


func _ready() -> void:
	fighter.actor.shook.connect(func(event: RiposteEvent) -> void: _shake = event)


func _physics_process(delta: float) -> void:
	var share := 1.0 - exp(-EAGERNESS * delta)
	var focus := fighter.global_position
	if fighter.actor.get_lock_target() == null:
		rotation.y -= Input.get_axis(&"look_left", &"look_right") * STICK_TURN * delta
	else:
		var way := (fighter.actor.get_lock_point() - focus).slide(Vector3.UP)
		var offset := LOCK_OFFSET / maxf(1.0, way.length() / 2.0)
		rotation.y = lerp_angle(rotation.y, atan2(-way.x, -way.z) + offset, share)
		focus += (way / 2.0).limit_length(0.7)
	global_position = global_position.lerp(focus, share)
	if _shake != null:
		_camera.transform = world.get_shake(_shake.shake, world.get_time() - _shake.time)


func _unhandled_input(event: InputEvent) -> void:
	var motion := event as InputEventMouseMotion
	if motion != null and Input.mouse_mode == Input.MOUSE_MODE_CAPTURED:
		rotation.y -= motion.screen_relative.x * MOUSE_TURN
		_arm.rotation.x = clampf(_arm.rotation.x - motion.screen_relative.y * MOUSE_TURN, -1.2, 0.2)
	elif event is InputEventMouseButton:
		Input.mouse_mode = Input.MOUSE_MODE_CAPTURED
	elif event.is_action_pressed(&"ui_cancel"):
		Input.mouse_mode = Input.MOUSE_MODE_VISIBLE
