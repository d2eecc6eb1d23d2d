extends Suite
# Godot's physics as the level.

var world: RiposteWorld
var attacker := Turnstile.new()
var ball := Turnstile.ball()
var hits := record(attacker.hit_landed)


func _add_wall(at: Vector3, size: Vector3, layers := 1) -> StaticBody3D:
	var box := BoxShape3D.new()
	box.size = size
	var shape := CollisionShape3D.new()
	shape.shape = box
	var wall := StaticBody3D.new()
	wall.position = at
	wall.collision_layer = layers
	wall.add_child(shape)
	add_child(wall)
	return wall


func _add_screen(layers := 1) -> void:
	_add_wall(Vector3(0.0, 1.5, 0.55), Vector3(4.0, 3.0, 0.1), layers)


# Its face is the plane z = 1, on the blade's side of the ball.
func _add_pier() -> StaticBody3D:
	return _add_wall(Vector3(-1.25, 1.5, 1.5), Vector3(1.5, 3.0, 1.0))


func _swing() -> void:
	await ticks(1) # The physics server learns of new bodies as it steps.
	world = add_world(Puppet.COMBAT)
	add_child(attacker)
	if ball.get_parent() == null:
		add_child(ball)
	attacker.swing()
	await seconds(1.0)


func test_a_wall_shields() -> void:
	_add_screen()
	await _swing()
	check_equal(hits.size(), 0)


func test_a_wall_outside_the_mask_does_not() -> void:
	_add_screen(2)
	await _swing()
	check_equal(hits.size(), 1)


func test_a_hitbox_can_pass_through_walls() -> void:
	_add_screen()
	attacker.blade.through_walls = true
	await _swing()
	check_equal(hits.size(), 1)


func test_an_actors_own_body_is_no_wall() -> void:
	ball.position = Vector3.ZERO
	_add_wall(Vector3.BACK, Vector3(0.8, 4.0, 0.8)).add_child(ball)
	await _swing()
	check_equal(hits.size(), 1)


func test_nor_is_a_body_further_above_it() -> void:
	var holder := Node3D.new()
	ball.position = Vector3.ZERO
	holder.add_child(ball)
	_add_wall(Vector3.BACK, Vector3(0.8, 4.0, 0.8)).add_child(holder)
	await _swing()
	check_equal(hits.size(), 1)


func test_nor_is_a_body_on_its_skeleton() -> void:
	ball.skeleton = Skeleton3D.new()
	add_child(ball.skeleton)
	_add_wall(Vector3.BACK, Vector3(0.8, 4.0, 0.8)).reparent(ball.skeleton)
	await _swing()
	check_equal(hits.size(), 1)


func test_nor_is_one_that_it_is_given_later() -> void:
	await _swing()
	attacker.blade.active = false
	await ticks(1)
	_add_wall(Vector3.BACK, Vector3(0.8, 4.0, 0.8)).reparent(ball)
	ball.refresh()
	attacker.turn()
	await ticks(2)
	attacker.blade.active = true
	await seconds(1.0)
	check_equal(hits.size(), 2)


func test_a_blade_rebounds() -> void:
	_add_pier().set_meta(&"surface", "oak")
	attacker.blade.rebounds = true
	var rebounds := record(attacker.rebounded)
	await _swing()
	check_equal([hits.size(), rebounds.size(), rebounds[0].surface], [0, 1, &"oak"])
	# The blade's axis ends 1.45 m out, and touches at z = 0.95. Casts keep within 2 cm of the arc.
	check_near(rebounds[0].time, asin(0.95 / 1.45) / PI, 0.006)
	check_close(rebounds[0].point, Vector3(-sqrt(1.45 * 1.45 - 0.95 * 0.95), Turnstile.HEIGHT, 1.0), 0.03)
	check_close(rebounds[0].normal, Vector3.FORWARD, 0.01)


func test_a_blade_sparks_and_goes_on() -> void:
	_add_pier().name = "Pier"
	attacker.blade.sparks = true
	var sparks := record(attacker.sparked)
	await _swing()
	check_equal([hits.size(), sparks.size(), sparks[0].surface], [1, 1, &"Pier"])


func test_a_wall_hides_from_a_lock() -> void:
	_add_screen()
	ball.starting_tags = ["Foe"]
	await _swing()
	attacker.lock(&"foes")
	await ticks(1)
	check_equal(attacker.get_lock_target(), null)
	world.level_mask = 0
	attacker.lock(&"foes")
	await ticks(1)
	check_equal(attacker.get_lock_target(), ball)
