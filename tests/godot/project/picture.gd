extends SceneTree
# Renders the playable project in mid-combo, to the PNG file that is its argument.


func _initialize() -> void:
	var arena := (load("res://arena.tscn") as PackedScene).instantiate()
	var actor: RiposteActor = arena.get_node(^"Player/RiposteActor")
	RenderingServer.render_loop_enabled = false
	root.add_child(arena)
	await physics_frame
	actor.lock(&"foes")
	await create_timer(1.8).timeout
	for cut in 2:
		actor.press(&"attack")
		await actor.hit_landed
	await create_timer(0.13).timeout # Through the hit-stop, and a little further.
	paused = true
	RenderingServer.render_loop_enabled = true
	for frame in 2:
		await RenderingServer.frame_post_draw
	quit(root.get_texture().get_image().save_png(OS.get_cmdline_user_args()[0]))
