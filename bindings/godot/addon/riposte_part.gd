@tool
@abstract
class_name RipostePart
extends Node3D
## The base of [RiposteHitbox], [RiposteHurtbox] and [RiposteWindow].
##
## A part belongs to the [RiposteActor] above it, or to the one whose skeleton is above it. Under a
## [BoneAttachment3D] it follows that bone; anywhere else it follows its own transform.

const _Preview := preload("internal/preview.gd")

var _preview: MeshInstance3D
var _shown := []


func _notification(what: int) -> void:
	if what == NOTIFICATION_ENTER_TREE:
		_show_changes()
		update_configuration_warnings()
		if get_actor() != null:
			get_actor().refresh()
	elif what == NOTIFICATION_EXIT_TREE and get_actor() != null:
		get_actor()._member.drop(self)


func _get_configuration_warnings() -> PackedStringArray:
	var warnings := PackedStringArray()
	if get_actor() == null:
		warnings.append("Put this under a RiposteActor, or under a Skeleton3D that is set as one's Skeleton.")
	var attachment := get_parent() as BoneAttachment3D
	var skeleton := attachment.get_parent() as Skeleton3D if attachment != null else null
	if skeleton != null and skeleton.find_bone(attachment.bone_name) < 0:
		warnings.append("The BoneAttachment3D above names no bone of its skeleton.")
	if not is_equal_approx(scale.x, scale.y) or not is_equal_approx(scale.x, scale.z):
		warnings.append("A shape cannot be scaled unevenly. Change its size instead.")
	return warnings


## The actor that this belongs to, or null.
func get_actor() -> RiposteActor:
	var above := get_parent()
	while above != null:
		if above is RiposteActor:
			return above
		if above is Skeleton3D and RiposteActor._reader_of(above as Skeleton3D) != null:
			return RiposteActor._reader_of(above as Skeleton3D)
		above = above.get_parent()
	return null


func _show_changes() -> void:
	if not Engine.is_editor_hint() or not is_inside_tree():
		return
	# An AnimationTree writes its tracks in every frame, and the editor shows warnings only after a lull.
	if _looks() == _shown:
		return
	_shown = _looks()
	if _preview == null:
		_preview = _Preview.new()
		add_child(_preview, false, INTERNAL_MODE_BACK)
	_draw_preview()
	update_configuration_warnings()


# The values that _draw_preview goes by.
func _looks() -> Array:
	return []


func _draw_preview() -> void:
	pass
