extends Fighter
## Turns input into walking and into presses, which combat.toml turns into actions.

## Whose -Z is forward on the screen.
@export var view: Node3D


func _physics_process(delta: float) -> void:
	var stick := Input.get_vector(&"move_left", &"move_right", &"move_forward", &"move_back")
	walk = view.global_basis * Vector3(stick.x, 0.0, stick.y)
	actor.aim = view if actor.get_lock_target() == null else null # Locked on, it aims as it faces.
	super(delta)


func _unhandled_input(event: InputEvent) -> void:
	for input: StringName in [&"attack", &"parry", &"dodge"]:
		if event.is_action_pressed(input):
			actor.press(input)
		elif event.is_action_released(input):
			actor.release(input)
	if event.is_action_pressed(&"lock"):
		if actor.get_lock_target() == null:
			actor.lock(&"foes")
		else:
			actor.unlock()
