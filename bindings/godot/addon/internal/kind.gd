@tool
extends RefCounted
# An actor's skeleton and shape nodes, described for native/kinds.cpp. Actors that are alike have
# one name, and share a rig. It works outside the tree too, for RiposteWorld.actor_scenes.

# No node or imported bone has a colon in its name, so these cannot clash with the game's.
const PREFIX := "riposte:"

var name: String
var description := {}
var mounts: Array[Node3D] = []  # Whose transforms are read each tick. The first is the actor.
var roots := 1  # How many of those have no mount above them.
var switches: Array[RipostePart] = []
var hurtboxes: Array[RiposteHurtbox] = []  # Null for one that has left.
var bone_names := {}  # The skeleton's, by the name of a bone that was made for a shape.
var faults := PackedStringArray()

var _actor: RiposteActor
var _bones: Array[Dictionary] = []
var _places := {}  # In _bones, by mount.
var _first_skeleton_bone := 0


func _init(actor: RiposteActor) -> void:
	_actor = actor
	description = {"rig": String(actor.rig), "bones": _bones, "hitboxes": [], "hurtboxes": []}
	if actor.rig.is_empty():
		description.body = {
			"radius": actor.body_radius, "height": actor.body_height, "eye": 0.9 * actor.body_height,
		}
	_add_mount(actor, -1)
	if is_instance_valid(actor.skeleton):
		_add_skeleton(actor.skeleton)
		_collect(actor.skeleton)
	_collect(actor)
	name = PREFIX + str(description).md5_text()


# A transform as the native side takes it; null for one that has collapsed.
static func split(transform: Transform3D) -> Variant:
	if transform.basis.determinant() == 0.0 or not transform.is_finite():
		return null
	return [transform.basis.get_rotation_quaternion(), transform.origin, transform.basis.get_scale()]


func _add_mount(node: Node3D, parent: int) -> int:
	_places[node] = _bones.size()
	_bones.append({"name": PREFIX + str(_bones.size()), "source": "node", "parent": parent})
	mounts.append(node)
	return _bones.size() - 1


func _add_skeleton(skeleton: Skeleton3D) -> void:
	var mount := _add_mount(skeleton, -1)
	roots += 1
	_first_skeleton_bone = _bones.size()
	for bone in skeleton.get_bone_count():
		var parent := skeleton.get_bone_parent(bone)
		_bones.append({
			"name": skeleton.get_bone_name(bone), "source": "skeleton",
			"parent": mount if parent < 0 else _first_skeleton_bone + parent,
		})


func _collect(node: Node) -> void:
	for child in node.get_children():
		if child is RiposteActor or child == _actor.skeleton:
			continue
		if child is RiposteWindow:
			switches.append(child)
		elif child is RiposteHitbox:
			switches.append(child)
			_add_shape(child as RipostePart, "hitboxes")
		elif child is RiposteHurtbox:
			hurtboxes.append(child)
			_add_shape(child as RipostePart, "hurtboxes")
		_collect(child)


func _add_shape(part: RipostePart, list: String) -> void:
	var size_scale := _in_scene(part).basis.y.length() / _in_scene(_actor).basis.y.length()
	var shape: Dictionary = part.call(&"_describe", snappedf(size_scale, 0.001))
	shape.bone = _bones[_bone_for(part)].name
	var shapes: Array = description[list]
	if shapes.any(func(other: Dictionary) -> bool: return other.name == shape.name):
		faults.append("two of its %s are named \"%s\"" % [list, shape.name])
	shapes.append(shape)


# Under an attachment, a bone that is fixed to the skeleton's. Elsewhere, one for each node.
func _bone_for(node: Node3D) -> int:
	if _places.has(node):
		return _places[node]
	var offset := Transform3D.IDENTITY
	var above := node
	while above != null and not _places.has(above):
		if above is BoneAttachment3D and above.get_parent() == _actor.skeleton:
			return _add_fixed_bone(above as BoneAttachment3D, offset)
		offset = above.transform * offset
		above = above.get_parent() as Node3D
	var parent := node.get_parent() as Node3D
	if parent == null or node.top_level:
		faults.append("\"%s\" does not inherit its transform from the actor" % node.name)
		return 0
	return _add_mount(node, _bone_for(parent))


func _add_fixed_bone(attachment: BoneAttachment3D, offset: Transform3D) -> int:
	var bone := _actor.skeleton.find_bone(attachment.bone_name)
	if bone < 0:
		faults.append("the skeleton has no bone \"%s\" for %s" % [attachment.bone_name, attachment.name])
	var bone_name := PREFIX + str(_bones.size())
	bone_names[bone_name] = attachment.bone_name
	_bones.append({
		"name": bone_name, "source": "fixed", "parent": _first_skeleton_bone + bone,
		"rest": split(offset),
	})
	return _bones.size() - 1


# Like global_transform, but outside the tree too, and with bones at rest.
static func _in_scene(node: Node3D) -> Transform3D:
	var local := node.transform
	var parent := node.get_parent() as Node3D
	if node is BoneAttachment3D and parent is Skeleton3D:
		var bone := (parent as Skeleton3D).find_bone((node as BoneAttachment3D).bone_name)
		if bone >= 0:
			local = (parent as Skeleton3D).get_bone_global_rest(bone)
	return _in_scene(parent) * local if parent != null else local
