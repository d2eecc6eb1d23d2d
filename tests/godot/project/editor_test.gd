@tool
extends Suite
# Run inside the editor: shapes that can be seen, and configuration warnings.


func _check_warns(node: Node, text: String) -> void:
	var warnings: PackedStringArray = node.call(&"_get_configuration_warnings")
	check(text in "\n".join(warnings), "%s has \"%s\"" % [warnings, text])


func _check_content(node: Node) -> void:
	check_equal(node.call(&"_get_configuration_warnings"), PackedStringArray())


func test_shapes_show_as_they_are_edited() -> void:
	check(Engine.is_editor_hint(), "this is the editor")
	var hitbox := RiposteHitbox.new()
	var hurtbox := RiposteHurtbox.new()
	add_child(hitbox)
	add_child(hurtbox)
	hitbox.radius = 0.1
	hitbox.height = 1.5
	hurtbox.shape = RiposteHurtbox.Shape.BOX
	hurtbox.size = Vector3(1.0, 2.0, 3.0)
	check_close((hitbox.get_child(0, true) as MeshInstance3D).get_aabb().size, Vector3(0.2, 1.5, 0.2), 0.005)
	check_close((hurtbox.get_child(0, true) as MeshInstance3D).get_aabb().size, hurtbox.size, 0.001)


func test_a_sound_scene_has_no_warning() -> void:
	var world := add_world(Puppet.COMBAT)
	var puppet := Puppet.new()
	var ball := Turnstile.ball()
	add_child(puppet)
	add_child(ball)
	for node: Node in [world, puppet, ball, ball.get_child(0)]:
		_check_content(node)


func test_the_playable_project_has_none() -> void:
	var arena := (load("res://arena.tscn") as PackedScene).instantiate()
	add_child(arena)
	for path: NodePath in [^"RiposteWorld", ^"Player/RiposteActor", ^"Dummy/RiposteActor"]:
		_check_content(arena.get_node(path))


func test_a_world_warns_of_its_file() -> void:
	_check_warns(add_world("res://absent.toml"), "res://absent.toml")


func test_an_actor_warns_of_names_that_mean_nothing() -> void:
	add_world(Puppet.COMBAT)
	var puppet := Puppet.new()
	add_child(puppet)
	puppet.rig = &"ogre"
	puppet.weapons = {&"right": &"spoon"}
	puppet.animation_actions = {&"waltz": &"twirl"}
	for text: String in ["\"ogre\"", "\"spoon\"", "\"waltz\"", "\"twirl\""]:
		_check_warns(puppet, text)


func test_an_actor_warns_of_animation_outside_the_physics_tick() -> void:
	var puppet := Puppet.new()
	add_child(puppet)
	puppet.player.callback_mode_process = AnimationMixer.ANIMATION_CALLBACK_MODE_PROCESS_IDLE
	_check_warns(puppet, "to Physics")


func test_a_shape_warns_of_its_place() -> void:
	var hitbox := RiposteHitbox.new()
	add_child(hitbox)
	_check_warns(hitbox, "under a RiposteActor")
	hitbox.scale = Vector3(1.0, 2.0, 1.0)
	_check_warns(hitbox, "unevenly")


func test_a_shape_finds_the_actor_of_its_skeleton() -> void:
	var skeleton := Skeleton3D.new()
	var hurtbox := RiposteHurtbox.new()
	var actor := RiposteActor.new()
	actor.skeleton = skeleton
	skeleton.add_child(hurtbox)
	add_child(skeleton)
	add_child(actor)
	_check_content(hurtbox)


# The nodes of this suite whose warnings the editor is told to read again.
func _renewed_by(change: Callable) -> Array[Node]:
	var renewed: Array[Node] = []
	var note := func(node: Node) -> void: renewed.append(node)
	var edited := get_tree().edited_scene_root
	get_tree().edited_scene_root = self # No other scene's warnings are announced.
	get_tree().node_configuration_warning_changed.connect(note)
	change.call()
	get_tree().node_configuration_warning_changed.disconnect(note)
	get_tree().edited_scene_root = edited
	return renewed


func test_setting_the_skeleton_renews_the_warnings_of_its_shapes() -> void:
	var skeleton := Skeleton3D.new()
	var hurtbox := RiposteHurtbox.new()
	var actor := RiposteActor.new()
	skeleton.add_child(hurtbox)
	add_child(skeleton)
	add_child(actor)
	for value: Skeleton3D in [skeleton, null]:
		check(hurtbox in _renewed_by(actor.set.bind(&"skeleton", value)), "the hurtbox's are renewed")


func test_editing_a_callback_mode_renews_an_actors() -> void:
	var actor := RiposteActor.new()
	add_child(actor)
	var edit := EditorInterface.get_inspector().property_edited.emit.bind("callback_mode_process")
	check(actor in _renewed_by(edit), "the actor's are renewed")


# An AnimationTree writes its tracks in every frame, and the editor shows warnings only after a lull.
func test_writing_the_same_value_redraws_nothing() -> void:
	var hitbox := RiposteHitbox.new()
	var hurtbox := RiposteHurtbox.new()
	for part: RipostePart in [hitbox, hurtbox]:
		add_child(part)
		var preview: MeshInstance3D = part.get_child(0, true)
		var mesh := preview.mesh
		for property: StringName in [&"active" if part == hitbox else &"disabled", &"radius", &"height"]:
			part.set(property, part.get(property))
		check(preview.mesh == mesh, "the shape is not drawn again")
