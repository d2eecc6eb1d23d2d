class_name Melee
extends RefCounted
# One fight, staged both for `riposte run` and in Godot: a jogging hero attacks among runners.

const DURATION := 1.2 # Seconds.
const START := 0.2 # Seconds: a whole number of ticks at every rate that is tried.
const HERO_VELOCITY := Vector3(0.0, 0.0, 2.0)
const BLADE_RADIUS := 0.03 # Metres, as in fighter.toml.
# Each runner's place, yaw in degrees, and speed along its facing in m/s.
const RUNNERS: Dictionary[String, Array] = {
	"ada": [Vector3(-3.0, 0.0, 1.6), 90.0, 4.0],
	"bo": [Vector3(0.9, 0.0, 4.7), 180.0, 5.0],
	"cy": [Vector3(2.7, 0.0, 2.2), -90.0, 5.0],
	"di": [Vector3(-2.4, 0.0, 3.1), 90.0, 4.0],
	"ed": [Vector3(-2.1, 0.0, -1.0), 0.0, 4.0],
}


# Seconds at which `riposte run` says that the action hits each target.
static func run_reference(action: String, blade_radius := BLADE_RADIUS) -> Dictionary[String, float]:
	var scene := PackedStringArray([
		"format = 1",
		"include = ['%s']" % ProjectSettings.globalize_path("res://fighter.toml"),
		"duration = %s" % DURATION,
		"script = [{ t = %s, actor = 'hero', start = '%s' }]" % [START, action],
		"weapon.gauge.base = 'sword'",
		"weapon.gauge.hitboxes.blade.strike = [{ offset = [0, 0.1, 0], length = 0.9, radius = %s }]" % blade_radius,
		"actor.hero = { rig = 'fighter', weapons.right = 'gauge', kinematic = true, velocity = %s }" % _toml(HERO_VELOCITY),
	])
	for key in RUNNERS:
		var at: Vector3 = RUNNERS[key][0]
		scene.append("actor.%s = { rig = 'fighter', kinematic = true, at = %s, yaw = %s, velocity = %s }" % [
			key, _toml(at), RUNNERS[key][1], _toml(_velocity_of(key))])
	var path := ProjectSettings.globalize_path("user://melee-%d.toml" % OS.get_process_id())
	FileAccess.open(path, FileAccess.WRITE).store_string("\n".join(scene))
	var output: Array[String] = []
	if OS.execute(OS.get_environment("RIPOSTE"), ["run", path, "--json"], output, true) != 0:
		push_error("riposte run failed: %s" % [output])
		return {}
	var times: Dictionary[String, float] = {}
	for line in output[0].split("\n", false):
		var event: Dictionary = JSON.parse_string(line)
		if event.event == "hit":
			times[event.target] = event.t
	return times


# Adds everyone to `stage`, and returns the hero.
static func populate(stage: Node) -> Puppet:
	for key in RUNNERS:
		var runner := Puppet.new()
		var yaw: float = RUNNERS[key][1]
		runner.name = key
		runner.position = RUNNERS[key][0]
		runner.rotation_degrees.y = yaw
		runner.velocity = _velocity_of(key)
		stage.add_child(runner)
		runner.play(&"run")
	var hero := Puppet.new()
	hero.velocity = HERO_VELOCITY
	stage.add_child(hero)
	hero.play(&"run")
	return hero


# The most seconds by which any hit is off; INF unless each target was hit once and no other was.
static func worst_error(hits: Array[RiposteEvent], expected: Dictionary[String, float]) -> float:
	var left := expected.duplicate()
	var worst := 0.0
	for hit in hits:
		var time: float = left.get(hit.target.name, INF)
		worst = maxf(worst, absf(hit.time - time))
		left.erase(hit.target.name)
	return worst if left.is_empty() and not hits.is_empty() else INF


static func _velocity_of(key: String) -> Vector3:
	var yaw: float = RUNNERS[key][1]
	var speed: float = RUNNERS[key][2]
	return Vector3.BACK.rotated(Vector3.UP, deg_to_rad(yaw)) * speed


static func _toml(vector: Vector3) -> String:
	return "[%f, %f, %f]" % [vector.x, vector.y, vector.z]
