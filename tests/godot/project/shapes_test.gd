extends Suite
# Hitbox and hurtbox nodes with no combat file, view_delay, and debug drawing.

var world: RiposteWorld
var attacker := Turnstile.new()
var ball := Turnstile.ball()
var core: RiposteHurtbox = ball.get_child(0)
var hits: Array[RiposteEvent]


func _stage() -> void:
	world = add_world()
	hits = record(world.hit)
	add_child(attacker)
	add_child(ball)


func _swing() -> void:
	_stage()
	attacker.swing()
	await seconds(1.0)


func test_a_hit_has_its_time_place_and_effects() -> void:
	attacker.blade.damage = 12.0
	attacker.blade.knockback = 3.0
	attacker.blade.lift = 2.0
	core.multiplier = 1.5
	var landed := record(attacker.hit_landed)
	var taken := record(ball.hit_taken)
	await _swing()
	check_equal(hits.size(), 1)
	check_equal([landed, taken], [hits, hits])
	var hit := hits[0]
	check_equal([hit.actor, hit.target, hit.hitboxes, hit.hurtbox, hit.weapon], [attacker, ball, &"Blade", &"Core", &""])
	check_near(hit.time, Turnstile.CONTACT, Turnstile.MARGIN)
	var normal := Vector3(-sqrt(1.0 - 0.3 * 0.3), 0.0, -0.3)
	check_close(hit.normal, normal, 0.01)
	check_close(hit.point, Vector3(0.0, Turnstile.HEIGHT, 1.0) + 0.25 * normal, 0.003)
	check_close(hit.launch, Vector3(0.0, 2.0, 3.0), 0.001)
	check_equal([hit.damage, ball.get_health()], [18.0, 82.0])


func test_a_box_is_met_at_its_corner() -> void:
	core.shape = RiposteHurtbox.Shape.BOX
	core.size = Vector3(0.4, 0.4, 0.4)
	await _swing()
	var corner := Vector2(0.8, 0.2)
	check_near(hits[0].time, 0.5 - (corner.angle() + asin(0.05 / corner.length())) / PI, 0.001)


func test_shapes_follow_their_actors_scale() -> void:
	ball.scale = Vector3.ONE * 2.0
	core.position.y /= 2.0
	await _swing()
	check_near(hits[0].time, 0.5 - asin(0.55) / PI, 0.001)


func test_an_actor_faces_minus_z_unless_told() -> void:
	attacker.use_model_front = false
	attacker.blade.knockback = 3.0
	await _swing()
	check_near(hits[0].time, Turnstile.CONTACT, Turnstile.MARGIN)
	check_close(hits[0].launch, Vector3(0.0, 0.0, -3.0), 0.001)


func test_a_disabled_hurtbox_is_hit_as_it_comes_on() -> void:
	core.disabled = true
	_stage()
	attacker.swing()
	await seconds(0.5)
	check_equal(hits.size(), 0)
	core.disabled = false
	await ticks(2)
	check_near(hits[0].time, 0.5, Turnstile.MARGIN)


func test_a_blade_hits_again_after_its_delay() -> void:
	attacker.blade.policy = RiposteHitbox.Policy.REHIT_AFTER_DELAY
	attacker.blade.rehit = 0.15 # The blade is inside for 0.194 s.
	await _swing()
	check_equal(hits.size(), 2)
	check_near(hits[1].time, Turnstile.CONTACT + 0.15, Turnstile.MARGIN)


func test_a_teammate_takes_no_damage() -> void:
	attacker.team = 1
	ball.team = 1
	await _swing()
	check_equal([hits.size(), ball.get_health()], [1, 100.0])


func test_a_killing_blow() -> void:
	attacker.blade.damage = 100.0
	var deaths := record(ball.died)
	await _swing()
	check_equal([deaths[0].target, ball.is_dead()], [attacker, true])
	ball.revive(30.0)
	ball.set_shield(5.0)
	ball.hurt(8.0)
	ball.heal(1.0)
	await ticks(1)
	check_equal([ball.is_dead(), ball.get_health(), ball.get_shield()], [false, 28.0, 0.0])


func test_a_game_can_keep_health_itself() -> void:
	_stage()
	world.apply_health = false
	attacker.swing()
	await seconds(1.0)
	check_equal([hits[0].damage, ball.get_health()], [10.0, 100.0])


func test_a_cut_is_not_swept() -> void:
	_stage()
	attacker.blade.active = true
	ball.position = Vector3(-1.0, 0.0, 2.0)
	await ticks(2)
	ball.position.z = -2.0
	ball.cut()
	await ticks(2)
	check_equal(hits.size(), 0)
	ball.position.z = 2.0
	await ticks(2)
	check_equal(hits.size(), 1)


func test_resetting_interpolation_is_a_cut() -> void:
	get_tree().physics_interpolation = true
	_stage()
	attacker.blade.active = true
	ball.position = Vector3(-1.0, 0.0, 2.0)
	await ticks(2)
	ball.position.z = -2.0
	ball.reset_physics_interpolation()
	await ticks(2)
	check_equal(hits.size(), 0)
	get_tree().physics_interpolation = false


func test_a_forgotten_hit_lands_again() -> void:
	attacker.hit_landed.connect(attacker.forget, CONNECT_ONE_SHOT)
	await _swing()
	check_equal([hits.size(), hits[1].swing], [2, hits[0].swing])


func _swing_as_the_ball_leaves() -> void:
	_stage()
	attacker.swing()
	await seconds(0.3)
	ball.position.z = 5.0
	await seconds(0.7)


func test_a_ball_that_has_left_is_missed() -> void:
	await _swing_as_the_ball_leaves()
	check_equal(hits.size(), 0)


func test_view_delay_meets_it_where_it_was() -> void:
	attacker.view_delay = 0.2
	await _swing_as_the_ball_leaves()
	check_near(hits[0].time, Turnstile.CONTACT, Turnstile.MARGIN)


func test_view_delay_can_change_in_play() -> void:
	_stage()
	await ticks(6)
	attacker.view_delay = 0.2
	attacker.swing()
	await seconds(0.3)
	ball.position.z = 5.0
	await seconds(0.7)
	check_near(hits[0].time, 0.1 + Turnstile.CONTACT, Turnstile.MARGIN)


func test_debug_drawing_shows_each_shape_where_it_is() -> void:
	_stage()
	world.debug_draw = true
	attacker.swing()
	await seconds(0.25)
	var drawn := (world.get_child(0, true) as MultiMeshInstance3D).multimesh
	var blade_centre := Vector3(-0.95 * sqrt(0.5), Turnstile.HEIGHT, 0.95 * sqrt(0.5))
	check(_has_capsule(drawn, blade_centre, 0.05, 0.5), "the blade is drawn")
	check(_has_capsule(drawn, Vector3(0.0, Turnstile.HEIGHT, 1.0), 0.25, 0.0), "the ball is drawn")
	world.debug_draw = false
	await ticks(1)
	check(not _has_capsule(drawn, Vector3(0.0, Turnstile.HEIGHT, 1.0), 0.25, 0.0), "the ball is gone")


# An instance is three rows of a transform, a colour, and the shader's radius and half length.
static func _has_capsule(drawn: MultiMesh, centre: Vector3, radius: float, half_length: float) -> bool:
	for at in range(0, 20 * drawn.visible_instance_count, 20):
		var shape := drawn.buffer.slice(at, at + 20)
		var size_error := Vector2(shape[16] - radius, shape[17] - half_length).length()
		if centre.distance_to(Vector3(shape[3], shape[7], shape[11])) + size_error < 0.002:
			return true
	return false
