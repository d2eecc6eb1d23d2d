extends Suite
# Nodes that come, go and move in mid-swing. Any error from Godot fails these too.

var world := RiposteWorld.new()
var attacker := Turnstile.new()
var ball := Turnstile.ball()
var hits := record(world.hit)


func _begin_swing() -> void:
	add_child(attacker) # Before the world, which must find them.
	add_child(ball)
	add_child(world)
	attacker.swing()
	await seconds(0.2)


func test_a_handler_may_free_the_target() -> void:
	attacker.hit_landed.connect(func(hit: RiposteEvent) -> void: hit.target.free())
	await _begin_swing()
	await seconds(0.8)
	check_equal([hits.size(), hits[0].target], [1, null])


func test_a_handler_may_free_the_attacker_and_the_world() -> void:
	ball.hit_taken.connect(func(hit: RiposteEvent) -> void:
		hit.actor.free()
		world.free())
	await _begin_swing()
	await seconds(0.8)
	check_equal([is_instance_valid(world), ball.get_health()], [false, 90.0])


func test_a_freed_blade_hits_nobody() -> void:
	await _begin_swing()
	attacker.blade.free()
	await seconds(0.8)
	check_equal(hits.size(), 0)


func test_a_freed_hurtbox_is_not_hit() -> void:
	await _begin_swing()
	ball.get_child(0).queue_free()
	await seconds(0.8)
	check_equal(hits.size(), 0)


func test_a_hurtbox_can_leave_and_come_back() -> void:
	await _begin_swing()
	var core := ball.get_child(0)
	ball.remove_child(core)
	await seconds(0.3)
	ball.add_child(core)
	await seconds(0.5)
	check_near(hits[0].time, 0.5, Turnstile.MARGIN)


func test_a_model_may_be_freed_under_its_actor() -> void:
	world.combat_file = Puppet.COMBAT
	var puppet := Puppet.new()
	puppet.position.z = -5.0
	add_child(puppet)
	await _begin_swing()
	puppet.start(&"slash")
	await seconds(0.3)
	puppet.get_child(0).free()
	await seconds(0.5)
	check_equal(hits.size(), 1)


func test_health_outlasts_a_change_of_parent() -> void:
	await _begin_swing()
	await seconds(0.8)
	var holder := Node3D.new()
	add_child(holder)
	ball.reparent(holder)
	await ticks(2)
	check_equal(ball.get_health(), 90.0)


static func _scene_of_a_new_kind() -> PackedScene:
	var actor := RiposteActor.new()
	actor.position.z = -5.0
	var scene := PackedScene.new()
	scene.pack(actor)
	actor.free()
	return scene


func test_a_listed_kind_of_actor_arrives_unnoticed() -> void:
	var scene := _scene_of_a_new_kind()
	world.actor_scenes = [scene]
	await _begin_swing()
	await seconds(0.25) # The blade has hit, and is still inside.
	add_child(scene.instantiate())
	await seconds(0.5)
	check_equal(hits.size(), 1)


func test_an_unlisted_kind_warns_that_it_disturbs_a_swing() -> void:
	await _begin_swing()
	await expect_error("actor_scenes", add_child.bind(_scene_of_a_new_kind().instantiate()))
	await seconds(0.8)
	check_near(hits[0].time, Turnstile.CONTACT, Turnstile.MARGIN)


func test_a_paused_tree_stops_the_fight() -> void:
	await _begin_swing()
	get_tree().paused = true
	await seconds(0.5)
	get_tree().paused = false
	await seconds(0.8)
	check_near(hits[0].time, Turnstile.CONTACT, Turnstile.MARGIN)
