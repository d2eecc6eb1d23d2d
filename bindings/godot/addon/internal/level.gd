extends RefCounted
# Answers the native world's casts from Godot's physics. Null is a miss.

# Metres. cast_motion stops just short of a touch, so the contact is looked for this much further.
const MARGIN := 0.01

var _space: PhysicsDirectSpaceState3D
var _ray := PhysicsRayQueryParameters3D.new()
var _sweep := PhysicsShapeQueryParameters3D.new()
var _capsule := CapsuleShape3D.new()


func _init() -> void:
	_sweep.shape = _capsule


func prepare(space: PhysicsDirectSpaceState3D, mask: int) -> void:
	_space = space if mask != 0 else null
	_ray.collision_mask = mask
	_sweep.collision_mask = mask


func exclude(bodies: Array[RID]) -> void:
	_ray.exclude = bodies
	_sweep.exclude = bodies


func cast_ray(from: Vector3, to: Vector3) -> Variant:
	if _space == null or from.is_equal_approx(to):
		return null
	_ray.from = from
	_ray.to = to
	var touch := _space.intersect_ray(_ray)
	if touch.is_empty():
		return null
	var point: Vector3 = touch.position
	return _answer(minf(from.distance_to(point) / from.distance_to(to), 1.0), point, touch)


func cast_capsule(a: Vector3, b: Vector3, radius: float, travel: Vector3) -> Variant:
	if _space == null or travel.is_zero_approx():
		return null
	_capsule.radius = maxf(radius, 0.001)
	_capsule.height = a.distance_to(b) + 2.0 * _capsule.radius
	var turn := Basis() if a.is_equal_approx(b) else Basis(Quaternion(Vector3.UP, a.direction_to(b)))
	var centre := (a + b) / 2.0
	_sweep.transform = Transform3D(turn, centre)
	_sweep.motion = travel
	_sweep.margin = 0.0
	var fractions := _space.cast_motion(_sweep)
	if fractions.is_empty() or fractions[0] >= 1.0:
		return null
	_sweep.transform = Transform3D(turn, centre + travel * fractions[1])
	_sweep.motion = Vector3.ZERO
	_sweep.margin = MARGIN
	var touch := _space.get_rest_info(_sweep)
	if touch.is_empty():
		return null
	var point: Vector3 = touch.point
	return _answer(fractions[1], point, touch)


static func _answer(fraction: float, point: Vector3, touch: Dictionary) -> Dictionary:
	var id: int = touch.collider_id
	var collider := instance_from_id(id) as Node
	var surface := str(collider.get_meta(&"surface", collider.name)) if collider != null else ""
	return {"fraction": fraction, "point": point, "normal": touch.normal, "surface": surface}
