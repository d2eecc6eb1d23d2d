@tool
extends MeshInstance3D
# A shape node as the editor shows it. It has no owner, so it is never saved.

var _material := ShaderMaterial.new()


func _init() -> void:
	_material.shader = preload("preview.gdshader")
	material_override = _material
	cast_shadow = SHADOW_CASTING_SETTING_OFF


func show_capsule(radius: float, height: float, color: Color) -> void:
	var capsule := CapsuleMesh.new()
	capsule.radial_segments = 24
	capsule.radius = maxf(radius, 0.001)
	capsule.height = maxf(height, 2.0 * capsule.radius)
	_show(capsule, color)


func show_box(size: Vector3, color: Color) -> void:
	var box := BoxMesh.new()
	box.size = size
	_show(box, color)


func _show(shape: Mesh, color: Color) -> void:
	mesh = shape
	_material.set_shader_parameter(&"color", color)
