extends MultiMeshInstance3D
# Draws a world's debug shapes, all of which are capsules, in one call.

const FLOATS_PER_SHAPE := 20
# Metres. The shader moves vertices, so Godot cannot work out the bounds.
const REACH := 1.0e6


func _init() -> void:
	var material := ShaderMaterial.new()
	material.shader = preload("debug_shapes.gdshader")
	var capsule := CapsuleMesh.new()
	capsule.radius = 1.0
	capsule.height = 4.0
	capsule.radial_segments = 24
	capsule.rings = 4
	capsule.material = material
	multimesh = MultiMesh.new()
	multimesh.transform_format = MultiMesh.TRANSFORM_3D
	multimesh.use_colors = true
	multimesh.use_custom_data = true
	multimesh.mesh = capsule
	custom_aabb = AABB(-Vector3.ONE * REACH, Vector3.ONE * 2.0 * REACH)
	top_level = true
	cast_shadow = SHADOW_CASTING_SETTING_OFF
	physics_interpolation_mode = PHYSICS_INTERPOLATION_MODE_OFF


func show_shapes(buffer: PackedFloat32Array) -> void:
	@warning_ignore("integer_division")
	var count := buffer.size() / FLOATS_PER_SHAPE
	if count > multimesh.instance_count:
		multimesh.instance_count = nearest_po2(count)
	multimesh.visible_instance_count = count
	if count > 0:
		buffer.resize(multimesh.instance_count * FLOATS_PER_SHAPE)
		multimesh.buffer = buffer
