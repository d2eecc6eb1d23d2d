@tool
class_name Turnstile
extends RiposteActor
# An attacker whose hits can be worked out on paper. Its blade, 0.05 m in radius, reaches 1.5 m out
# at a height of 1.2 m, and turns from -X through +Z to +X in one second.

const HEIGHT := 1.2
# Seconds to the first touch of a ball(): the blade's axis is then 0.05 + 0.25 m from its centre.
const CONTACT := 0.5 - asin(0.3) / PI
# Seconds. 2 mm at 3 m/s, the speed at which the two close.
const MARGIN := 0.0007

var pivot := Node3D.new()
var blade := RiposteHitbox.new()
var player := AnimationPlayer.new()
var sweep := Animation.new()


func _init() -> void:
	name = "Turnstile"
	use_model_front = true
	pivot.name = "Pivot"
	pivot.position.y = HEIGHT
	pivot.rotation.y = -PI / 2.0
	add_child(pivot)
	blade.name = "Blade"
	blade.transform = Transform3D(Basis(Vector3.RIGHT, PI / 2.0), Vector3(0.0, 0.0, 0.95))
	blade.height = 1.1
	pivot.add_child(blade)

	var track := sweep.add_track(Animation.TYPE_ROTATION_3D)
	sweep.track_set_path(track, ^"Pivot")
	for time: float in [0.0, 0.5, 1.0]:
		sweep.rotation_track_insert_key(track, time, Quaternion(Vector3.UP, PI * (time - 0.5)))
	var library := AnimationLibrary.new()
	library.add_animation(&"sweep", sweep)
	player.add_animation_library(&"", library)
	player.callback_mode_process = AnimationMixer.ANIMATION_CALLBACK_MODE_PROCESS_PHYSICS
	add_child(player)
	animation = player


# A target 1 m along +Z that faces the turnstile, and whose one hurtbox is a sphere of 0.25 m.
static func ball() -> RiposteActor:
	var actor := RiposteActor.new()
	actor.name = "Ball"
	actor.position.z = 1.0
	actor.starting_health = 100.0
	var hurtbox := RiposteHurtbox.new()
	hurtbox.name = "Core"
	hurtbox.radius = 0.25
	hurtbox.height = 0.0
	hurtbox.position.y = HEIGHT
	actor.add_child(hurtbox)
	return actor


# Keys the blade on from `from` to `to`.
func key_window(from: float, to: float) -> void:
	var track := sweep.add_track(Animation.TYPE_VALUE)
	sweep.track_set_path(track, ^"Pivot/Blade:active")
	sweep.value_track_set_update_mode(track, Animation.UPDATE_DISCRETE)
	sweep.track_insert_key(track, 0.0, false)
	sweep.track_insert_key(track, from, true)
	sweep.track_insert_key(track, to, false)


func turn() -> void:
	player.play(&"sweep")
	player.advance(0.0) # Otherwise the player spends its first tick at 0.


func swing() -> void:
	blade.active = true
	turn()
