extends CanvasLayer
## Shows health, stamina, the lock, and what the last blow did.

const FADE := 1.5 # Seconds.
const MARK_HEIGHT := 2.0 # Metres above the target's feet.

@export var player: Fighter
@export var dummy: Fighter
@export var world: RiposteWorld

@onready var _health: ProgressBar = $Health
@onready var _stamina: ProgressBar = $Stamina
@onready var _dummy_health: ProgressBar = $DummyHealth
@onready var _news: Label = $News
@onready var _lock_mark: Polygon2D = $LockMark


func _ready() -> void:
	world.event_occurred.connect(_on_event)


func _process(delta: float) -> void:
	_health.ratio = player.actor.get_health() / player.actor.starting_health
	_stamina.ratio = player.actor.get_stamina() / player.actor.starting_stamina
	_dummy_health.ratio = dummy.actor.get_health() / dummy.actor.starting_health
	_news.modulate.a = move_toward(_news.modulate.a, 0.0, delta / FADE)
	var target := player.actor.get_lock_target()
	_lock_mark.visible = target != null
	if target != null:
		var above := target.global_position + Vector3.UP * MARK_HEIGHT
		_lock_mark.position = get_viewport().get_camera_3d().unproject_position(above)


func _unhandled_input(event: InputEvent) -> void:
	if event.is_action_pressed(&"debug_draw"):
		world.debug_draw = not world.debug_draw


func _on_event(event: RiposteEvent) -> void:
	if event.kind == &"hit":
		_announce("%d to the %s" % [event.damage, event.hurtbox.get_basename().replace("_", " ")])
	elif event.kind in [&"parried", &"blocked", &"dodged"]:
		_announce(event.kind.capitalize())


func _announce(text: String) -> void:
	_news.text = text
	_news.modulate.a = 1.0
