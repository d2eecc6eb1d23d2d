extends Suite
# Plays the playable project with its own keys. Figures are those of its combat.toml.

var arena := (load("res://arena.tscn") as PackedScene).instantiate()
var player: Fighter = arena.get_node(^"Player")
var dummy: Fighter = arena.get_node(^"Dummy")


func _tap(key: Key) -> void:
	for pressed: bool in [true, false]:
		_set_key(key, pressed)
		await ticks(1)


static func _set_key(key: Key, pressed: bool) -> void:
	var event := InputEventKey.new()
	event.physical_keycode = key
	event.pressed = pressed
	Input.parse_input_event(event)


# Locks on, and waits until the dummy's chop is 0.15 s of its own clock from going live.
func _await_the_chop() -> void:
	add_child(arena)
	await _tap(KEY_Q)
	for tick in 600:
		if dummy.actor.get_action() == &"slow_chop" and dummy.actor.get_action_time() > 0.33:
			return
		await ticks(1)
	check(false, "the dummy attacks")


func test_the_player_runs_away_from_the_camera() -> void:
	add_child(arena)
	_set_key(KEY_W, true)
	await seconds(0.5)
	_set_key(KEY_W, false)
	check_close(player.position, Vector3(0.0, 0.0, 3.0 - 0.5 * Fighter.RUN_SPEED), 0.1)
	await ticks(1)


func test_a_lock_keeps_the_player_facing_the_dummy() -> void:
	add_child(arena)
	await _tap(KEY_Q)
	_set_key(KEY_D, true)
	await seconds(0.6)
	_set_key(KEY_D, false)
	check_equal(player.actor.get_lock_target(), dummy.actor)
	check(player.position.x > 1.5, "the player has moved right")
	check_close(player.basis.z, player.position.direction_to(dummy.position), 0.05)
	await _tap(KEY_Q)
	check_equal(player.actor.get_lock_target(), null)


func test_three_presses_land_a_combo() -> void:
	add_child(arena)
	var hits := record(player.actor.hit_landed)
	await _tap(KEY_Q)
	await seconds(1.6)
	for press in 3:
		await _tap(KEY_J)
		await seconds(0.45)
	await seconds(1.0)
	var actions := hits.map(func(hit: RiposteEvent) -> StringName: return hit.action)
	check_equal(actions, [&"first_cut", &"second_cut", &"thrust_home"])
	check(dummy.actor.get_health() <= 100.0 - 10.0 - 10.0 - 20.0, "the dummy is hurt")


func test_the_dummy_fights_back() -> void:
	await _await_the_chop()
	var hits := record(player.actor.hit_taken)
	await seconds(4.0)
	check_equal([hits[0].action, hits[1].action], [&"slow_chop", &"slow_cut"])
	check(player.actor.get_health() <= 100.0 - 20.0 - 10.0, "the player is hurt")


func test_a_parry_staggers_the_dummy() -> void:
	await _await_the_chop()
	await _tap(KEY_K)
	await seconds(0.6)
	check_equal([dummy.actor.get_action(), player.actor.get_health()], [&"stagger", 100.0])


func test_a_dodge_carries_the_player_clear() -> void:
	await _await_the_chop()
	var from := player.position
	await _tap(KEY_SPACE)
	await seconds(0.8)
	check_near(from.distance_to(player.position), 2.0, 0.2)
	check_equal(player.actor.get_health(), 100.0)


func test_the_dead_get_up() -> void:
	add_child(arena)
	dummy.actor.hurt(100.0)
	await seconds(1.0)
	check(dummy.actor.is_dead(), "the dummy is dead")
	await seconds(Fighter.SECONDS_DEAD)
	check_equal(dummy.actor.get_health(), 100.0)
